package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Pattern constrains an MLIR type. It holds when any of its terms does.
type Pattern []Term

// TermKind is the kind of one alternative of a pattern.
type TermKind uint8

// The kinds of terms.
const (
	AnyTerm       TermKind = iota // any
	VoidTerm                      // void: no result
	ScalarTerm                    // i32, f64...
	PointerTerm                   // ptr: an LLVM pointer in any space
	MemrefTerm                    // memref<pattern>
	ParameterTerm                 // $name: that type parameter of the receiver
	DialectTerm                   // mnemonic, or mnemonic<binding, ...>
)

// Term is one alternative of a pattern.
type Term struct {
	Kind TermKind
	// Name is a keyword, a scalar, a receiver's parameter or a mnemonic.
	Name     string
	Elem     Pattern
	Type     *Type
	Bindings []Binding
}

// Binding constrains one parameter of a dialect type. Without a Pattern, it
// must equal the receiver's parameter of the same name.
type Binding struct {
	Name    string
	Pattern Pattern
}

var (
	scalars  = []string{"i1", "i8", "i16", "i32", "i64", "i128", "index", "f16", "f32", "f64", "f128"}
	keywords = map[string]TermKind{"any": AnyTerm, "void": VoidTerm, "ptr": PointerTerm, "memref": MemrefTerm}
)

// IsScalar reports whether a pattern can name a builtin type.
func IsScalar(name string) bool { return slices.Contains(scalars, name) }

// String prints the pattern in the syntax that ParsePattern reads.
func (p Pattern) String() string {
	terms := make([]string, len(p))
	for i, t := range p {
		terms[i] = t.String()
	}
	return strings.Join(terms, " | ")
}

// String prints one alternative.
func (t Term) String() string {
	switch {
	case t.Kind == MemrefTerm:
		return "memref<" + t.Elem.String() + ">"
	case t.Kind == ParameterTerm:
		return "$" + t.Name
	case t.Kind != DialectTerm:
		return t.Name
	case len(t.Bindings) == 0:
		return "!" + t.Name
	}
	bindings := make([]string, len(t.Bindings))
	for i, b := range t.Bindings {
		bindings[i] = b.Name
		if b.Pattern != nil {
			bindings[i] += " = " + b.Pattern.String()
		}
	}
	return "!" + t.Name + "<" + strings.Join(bindings, ", ") + ">"
}

// PatternScope resolves the names in a pattern.
type PatternScope struct {
	Types map[string]*Type // by mnemonic
	// Receiver is nil for a math op and for a function op.
	Receiver *Type
	// Lenient drops an alternative that names something unknown, as long as
	// another is left.
	Lenient bool
}

// ParsePattern reads a pattern such as "memref<$type> | !id<dim>".
func ParsePattern(text string, scope PatternScope) (Pattern, error) {
	p := &patternParser{rest: text}
	pattern := p.pattern()
	if p.err == nil && strings.TrimSpace(p.rest) != "" {
		p.fail(`"|" or the end`)
	}
	if p.err != nil {
		return nil, fmt.Errorf("in %q: %w", text, p.err)
	}
	return scope.resolve(pattern)
}

type patternParser struct {
	rest string
	err  error
}

func (p *patternParser) fail(want string) {
	if p.err == nil {
		p.err = fmt.Errorf("expected %s before %q", want, p.rest)
	}
}

func (p *patternParser) take(token string) (found bool) {
	if p.err == nil {
		p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), token)
	}
	return found
}

func (p *patternParser) expect(token string) {
	if !p.take(token) {
		p.fail(`"` + token + `"`)
	}
}

func (p *patternParser) word() string {
	p.rest = strings.TrimSpace(p.rest)
	end := strings.IndexAny(p.rest+" ", " \t\n<>|,=$!")
	if end == 0 {
		p.fail("a name")
	}
	word := p.rest[:end]
	p.rest = p.rest[end:]
	return word
}

func (p *patternParser) pattern() Pattern {
	pattern := Pattern{p.term()}
	for p.take("|") {
		pattern = append(pattern, p.term())
	}
	return pattern
}

func (p *patternParser) term() Term {
	if p.take("$") {
		return Term{Kind: ParameterTerm, Name: p.word()}
	}
	if p.take("!") {
		t := Term{Kind: DialectTerm, Name: p.word()}
		if p.take("<") {
			t.Bindings = p.bindings()
		}
		return t
	}
	t := Term{Kind: ScalarTerm, Name: p.word()}
	if kind, ok := keywords[t.Name]; ok {
		t.Kind = kind
	} else if p.err == nil && !IsScalar(t.Name) {
		p.err = fmt.Errorf("unknown type %q; use any, void, ptr, memref<...>, $parameter, !mnemonic or one of %s",
			t.Name, strings.Join(scalars, ", "))
	}
	if t.Kind == MemrefTerm {
		p.expect("<")
		t.Elem = p.pattern()
		p.expect(">")
	}
	return t
}

func (p *patternParser) bindings() []Binding {
	var bindings []Binding
	for more := true; more; more = p.take(",") {
		b := Binding{Name: p.word()}
		if p.take("=") {
			b.Pattern = p.pattern()
		}
		bindings = append(bindings, b)
	}
	p.expect(">")
	return bindings
}

func (s PatternScope) resolve(pattern Pattern) (Pattern, error) {
	var kept Pattern
	var err error
	for _, t := range pattern {
		if err = s.resolveTerm(&t); err == nil {
			kept = append(kept, t)
		} else if !s.Lenient {
			return nil, err
		}
	}
	if len(kept) == 0 {
		return nil, err
	}
	return kept, nil
}

func (s PatternScope) resolveTerm(t *Term) (err error) {
	switch t.Kind {
	case MemrefTerm:
		t.Elem, err = s.resolveValue(t.Elem)
	case ParameterTerm:
		if !s.receiverKind(t.Name).IsType() {
			err = fmt.Errorf("the receiver has no type parameter %q", t.Name)
		}
	case DialectTerm:
		if t.Type = s.Types[t.Name]; t.Type == nil {
			return fmt.Errorf("no type has the mnemonic %q", t.Name)
		}
		for i := 0; i < len(t.Bindings) && err == nil; i++ {
			err = s.resolveBinding(t.Type, &t.Bindings[i])
		}
	default:
	}
	return err
}

func (s PatternScope) resolveValue(pattern Pattern) (Pattern, error) {
	if pattern.Has(VoidTerm) {
		return nil, errors.New("void can only be a result")
	}
	return s.resolve(pattern)
}

func (s PatternScope) resolveBinding(def *Type, b *Binding) (err error) {
	i := def.Parameter(b.Name)
	switch {
	case i < 0:
		err = fmt.Errorf("type %q has no parameter %q", def.Mnemonic, b.Name)
	case b.Pattern == nil && s.receiverKind(b.Name) != def.Parameters[i].Kind:
		err = fmt.Errorf("the receiver has no %s parameter %q", def.Parameters[i].Kind, b.Name)
	case b.Pattern != nil && !def.Parameters[i].Kind.IsType():
		err = fmt.Errorf("parameter %q of %q is not a type", b.Name, def.Mnemonic)
	case b.Pattern != nil:
		b.Pattern, err = s.resolveValue(b.Pattern)
	}
	return err
}

func (s PatternScope) receiverKind(name string) Kind {
	if s.Receiver != nil {
		if i := s.Receiver.Parameter(name); i >= 0 {
			return s.Receiver.Parameters[i].Kind
		}
	}
	return ""
}

// Has reports whether an alternative is of the given kind.
func (p Pattern) Has(kind TermKind) bool {
	return slices.ContainsFunc(p, func(t Term) bool { return t.Kind == kind })
}
