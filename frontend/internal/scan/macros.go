package scan

import (
	"slices"
	"strings"
	"sync"
)

// macros is what is known of the macros of one command. A macro may have any definition
// that a flag or a reachable file gives it, in any order.
type macros struct {
	tree *Tree
	// flags are the -D and -U arguments, as directives.
	flags map[string][]Directive
	// reached are the files that the command may read, and library those of the C library.
	reached, library map[*file]bool
	// skipped are the definitions in those files that are surely not read.
	skipped map[*Directive]bool
	// set holds the macros whose #define has surely been passed.
	set map[string]bool
	// known keeps the answers of definitions, and toolchains those of mayBeToolchains.
	known      map[string][]Directive
	toolchains map[string]bool
	// mayPop is set if a pop_macro may undo any #define.
	mayPop bool
}

func (t *Tree) newMacros(c Command, reached map[*file]bool, skipped map[*Directive]bool) *macros {
	m := &macros{tree: t, flags: map[string][]Directive{}, reached: reached, skipped: skipped, library: t.cLibrary(c.Path.System), set: map[string]bool{}}
	m.known, m.toolchains = map[string][]Directive{}, map[string]bool{}
	for _, arg := range c.MacroArgs {
		d := Directive{Name: "undef", Rest: arg[len("-U"):]}
		if strings.HasPrefix(arg, "-D") {
			name, body, hasBody := strings.Cut(d.Rest, "=")
			if !hasBody {
				body = "1"
			}
			d = Directive{Name: "define", Rest: name + " " + body}
		}
		name := MacroName(d.Rest)
		m.flags[name], m.set[name], m.mayPop = append(m.flags[name], d), true, m.mayPop || strings.Contains(arg, popMacro)
	}
	for f := range reached {
		t.macroIndex.add(f)
		m.mayPop = m.mayPop || f.popsMacros
	}
	return m
}

const popMacro = "pop_macro"

// definitions lists each #define and #undef of a macro that the command may read.
func (m *macros) definitions(macro string) []Directive {
	found, isKnown := m.known[macro]
	if isKnown {
		return found
	}
	found = slices.Clip(m.flags[macro])
	for _, d := range m.tree.macroIndex.of(macro) {
		if m.reached[d.in] && !m.skipped[d.Directive] {
			found = append(found, *d.Directive)
		}
	}
	m.known[macro] = found
	return found
}

func (m *macros) defined(macro string) truth {
	all := m.definitions(macro)
	switch {
	case len(all) == 0 && slices.Contains(alwaysPredefined, macro):
		return always
	case macro == "" || m.mayBeToolchains(macro):
		return maybe
	case !slices.ContainsFunc(all, func(d Directive) bool { return d.Name == "define" }):
		return never
	case m.set[macro] && !m.mayPop && !slices.ContainsFunc(all, func(d Directive) bool { return d.Name == "undef" }):
		return always
	}
	return maybe
}

// mayBeToolchains holds if the compiler or the standard library may define a macro.
func (m *macros) mayBeToolchains(macro string) bool {
	may, isKnown := m.toolchains[macro]
	if !isKnown {
		may = len(m.library) == 0 || mayBeCompilers(macro) ||
			slices.ContainsFunc(m.tree.macroIndex.of(macro), func(d definition) bool { return m.library[d.in] })
		m.toolchains[macro] = may
	}
	return may
}

// cLibrary gives the files that the standard headers lead to in the system's folders.
// Searches pass over those, since they have no SYCL.
func (t *Tree) cLibrary(system []string) map[*file]bool {
	once, _ := t.libraries.LoadOrStore(strings.Join(system, "\x00"), sync.OnceValue(func() map[*file]bool {
		s := t.newSearch(Path{User: system})
		s.passesMacros = true
		for name := range strings.FieldsSeq(standardHeaders + underStandardHeaders) {
			s.inInclude(include{Directive: forcedInclude(name)}, commandLine)
		}
		for f := range s.seen {
			t.macroIndex.add(f)
		}
		return s.seen
	}))
	return once.(func() map[*file]bool)()
}

// macroIndex finds the definitions of a macro in the files that were added to it.
type macroIndex struct {
	mutex  sync.RWMutex
	byName map[string][]definition
}

// definition is a #define or an #undef.
type definition struct {
	*Directive
	in *file
}

func (x *macroIndex) add(f *file) {
	f.indexed.Do(func() {
		x.mutex.Lock()
		defer x.mutex.Unlock()
		if f.guard != "" { // Its value is left out, which makes any use of that unknown.
			x.byName[f.guard] = append(x.byName[f.guard], definition{&Directive{Name: "define", Rest: f.guard}, f})
		}
		for i, d := range f.directives {
			if d.Name == "define" || d.Name == "undef" {
				name := MacroName(d.Rest)
				x.byName[name] = append(x.byName[name], definition{&f.directives[i], f})
			}
		}
	})
}

func (x *macroIndex) of(macro string) []definition {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	return x.byName[macro]
}
