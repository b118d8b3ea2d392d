package scan

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Pragmas gathers what the pragmas of some files may leave in force at their end,
// under any conditions, that clang does not save in a precompiled header.
type Pragmas struct {
	// Pushed are the macros that push_macro may have left on their stacks.
	Pushed []string
	// Lost, if set, names a pragma of which it cannot be told whether it is still in force.
	Lost string
}

// lostPragmas change the meaning of later code, and have no stack to ask about. Each
// is matched by its last words, since a macro may supply the rest.
var lostPragmas = map[string]func() *regexp.Regexp{
	"eval_method":      pattern(`\beval_method\s*\(`),
	"include_alias":    pattern(`\binclude_alias\s*\(`),
	"redefine_extname": pattern(`\bredefine_extname\b`),
	"vtordisp":         pattern(`\bvtordisp\s*\(`),
}

func aliasesIncludes(text []byte) bool { return bytes.Contains(text, []byte("include_alias")) }

// push matches a push_macro, and its name if that is written out, in a _Pragma too.
var push = pattern(`\bpush_macro\s*\(\s*(?:\\?"([\w$]+)\\?"\s*\))?`)

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Add takes in a text.
func (p *Pragmas) Add(text []byte) {
	for word, use := range lostPragmas {
		if bytes.Contains(text, []byte(word)) && use().Match(text) {
			p.Lost = max(p.Lost, word)
		}
	}
	if !bytes.Contains(text, []byte("push_macro")) {
		return
	}
	popped := poppedPushes(text)
	for _, match := range push().FindAllSubmatchIndex(text, -1) {
		if slices.ContainsFunc(popped, func(d Directive) bool { return d.Start <= match[0] && match[0] < d.End }) {
			continue
		}
		if match[2] < 0 {
			p.Lost = max(p.Lost, "push_macro")
		} else if name := string(text[match[2]:match[3]]); !slices.Contains(p.Pushed, name) {
			p.Pushed = append(p.Pushed, name)
		}
	}
}

// poppedPushes lists the push_macro directives that have a pop_macro later in the
// same branch, so that clang runs both or neither.
func poppedPushes(text []byte) (popped []Directive) {
	open := [][]Directive{nil} // for the file, and for each conditional that it is in
	for _, d := range Directives(text) {
		last := len(open) - 1
		d.Rest = strings.Join(strings.Fields(d.Rest), "")
		switch {
		case d.nesting() > 0:
			open = append(open, nil)
		case d.nesting() < 0 && last > 0:
			open = open[:last]
		case strings.HasPrefix(d.Name, "el"):
			open[last] = nil
		case d.Name == "pragma" && strings.HasPrefix(d.Rest, `push_macro("`):
			open[last] = append(open[last], d)
		case d.Name == "pragma" && strings.HasPrefix(d.Rest, `pop_macro("`):
			if i := slices.IndexFunc(open[last], func(o Directive) bool { return o.Rest[len("push"):] == d.Rest[len("pop"):] }); i >= 0 {
				popped, open[last] = append(popped, open[last][i]), slices.Delete(open[last], i, i+1)
			}
		}
	}
	return popped
}
