package scan

import (
	"slices"
	"strings"
)

// Lookup is a header's name, as an include or __has_include gives it.
type Lookup struct {
	Name   string
	Quoted bool
	// Next is set if the search may go on past a file of that name, as include_next does.
	Next bool
	// From is the folder of the file that gives the name.
	From string
}

// Lookups gathers the names that some files may have asked clang to search for,
// under any conditions.
type Lookups struct {
	// Headers are the names that were written out.
	Headers []Lookup
	// Embeds are the resources that #embed names.
	Embeds []Lookup
	// ByMacro lists the folders of the files in which a macro names an include.
	ByMacro []string
	// Wrappers are the macros that pass their argument to __has_include. Start it
	// with those of any files that came before.
	Wrappers []string
	// Unsure, if set, is a directive that may look for a file whose name is unknown.
	Unsure string

	// tests are the directives in which __has_include or a wrapper may be used.
	tests []test
}

type test struct {
	Directive
	from string
}

// Add takes in a text that is in a folder. Call Finish after the last.
func (l *Lookups) Add(dir string, text []byte) {
	if aliasesIncludes(text) {
		l.Unsure = "#pragma include_alias\n"
	}
	for _, d := range Directives(text) {
		name, quoted, written := d.Header()
		switch {
		case d.IsInclude() && written:
			l.Headers = append(l.Headers, Lookup{name, quoted, d.Name == "include_next", dir})
		case d.IsInclude():
			l.ByMacro = append(l.ByMacro, dir)
		case d.Name == "embed" && quoted && written:
			l.Embeds = append(l.Embeds, Lookup{name, quoted, false, dir})
		case d.Name == "embed":
			l.Unsure = d.line()
		case d.Name == "if" || d.Name == "elif" || d.Name == "define":
			l.tests = append(l.tests, test{d, dir})
		}
	}
}

// Finish finds the uses of __has_include. A wrapper may be defined in any file,
// and in terms of another, so it goes on until it finds no new one.
func (l *Lookups) Finish() {
	for _, operator := range []string{"__has_include", "__has_include_next", "__has_embed"} {
		l.findUses(operator)
	}
	for i := 0; i < len(l.Wrappers); i++ {
		l.findUses(l.Wrappers[i])
	}
	for _, t := range l.tests {
		if mayPasteOperator(t.Rest) {
			l.Unsure = t.line()
		}
	}
}

// mayPasteOperator holds for text such as "HAS(include, <a.h>)", of which ## can make __has_include.
func mayPasteOperator(text string) bool {
	for _, word := range [...]string{"include", "include_next"} {
		for at := indexWord(text, word, 0); at >= 0; at = indexWord(text, word, at+1) {
			if before := strings.TrimRight(text[:at], " \t"); strings.TrimRight(before, "(,#") != before {
				return true
			}
		}
	}
	return false
}

func (l *Lookups) findUses(operator string) {
	for _, t := range l.tests {
		for at := indexWord(t.Rest, operator, 0); at >= 0; at = indexWord(t.Rest, operator, at+1) {
			isItsDefinition := t.Name == "define" && at == 0
			if !isItsDefinition && !strings.HasSuffix(strings.TrimRight(t.Rest[:at], " \t("), "defined") {
				l.addUse(t, operator, t.Rest[at+len(operator):])
			}
		}
	}
}

func (l *Lookups) addUse(t test, operator, after string) {
	argument, called := strings.CutPrefix(strings.TrimSpace(after), "(")
	name, quoted, written := headerName(strings.TrimSpace(argument))
	argument, _, _ = strings.Cut(argument, ")")
	macro, definition := MacroName(t.Rest), strings.Join(strings.Fields(t.Rest), "")
	hasParameters := strings.HasPrefix(t.Rest, macro+"(")
	switch {
	case operator == "__has_embed":
		l.Unsure = t.line()
	// A quoted name in a macro is looked for beside whichever file uses the macro.
	// A parameter of the macro would be replaced in the name.
	case called && written && (t.Name != "define" || !quoted && !hasParameters):
		l.Headers = append(l.Headers, Lookup{name, quoted, operator != "__has_include", t.from})
	case t.Name == "define" && (definition == macro+operator || called && strings.HasPrefix(definition, macro+"("+strings.TrimSpace(argument)+")")):
		if !slices.Contains(l.Wrappers, macro) {
			l.Wrappers = append(l.Wrappers, macro)
		}
	default:
		l.Unsure = t.line()
	}
}

// indexWord finds a whole word at or after an offset, or gives -1.
func indexWord(text, word string, from int) int {
	for {
		found := strings.Index(text[from:], word)
		if found < 0 {
			return -1
		}
		start := from + found
		from = start + len(word)
		if (start == 0 || !isWordRune(rune(text[start-1]))) && (from == len(text) || !isWordRune(rune(text[from]))) {
			return start
		}
	}
}
