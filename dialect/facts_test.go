package dialect

import (
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// facts builds a unit that has only types.
type facts struct{ frontend.Unit }

func newFacts() *facts { return &facts{frontend.Unit{Types: []frontend.Type{{}}}} }

func (f *facts) add(t frontend.Type) frontend.TypeID {
	f.Types = append(f.Types, t)
	return frontend.TypeID(len(f.Types) - 1)
}

var scopeKinds = map[string]frontend.ScopeKind{
	"inline": frontend.InlineNamespace, "class": frontend.ClassScope,
	"function": frontend.FunctionScope, "extern": frontend.LinkageScope,
}

// record adds a class named like "sycl::inline _V1::class outer::name".
func (f *facts) record(name string, args ...frontend.TemplateArg) frontend.TypeID {
	parts := strings.Split(name, "::")
	r := &frontend.Record{Name: parts[len(parts)-1], Args: args}
	for _, part := range parts[:len(parts)-1] {
		e := frontend.Enclosing{Name: part}
		if kind, own, marked := strings.Cut(part, " "); marked {
			e = frontend.Enclosing{Name: own, Kind: scopeKinds[kind]}
		}
		r.Scope = append(r.Scope, e)
	}
	return f.add(frontend.Type{Kind: frontend.Struct, Record: r})
}

func integerArg(n int64) frontend.TemplateArg {
	return frontend.TemplateArg{Kind: frontend.IntegerArg, Value: n}
}

func typeArg(id frontend.TypeID) frontend.TemplateArg {
	return frontend.TemplateArg{Kind: frontend.TypeArg, Type: id}
}

func enumArg(enumerators ...string) frontend.TemplateArg {
	return frontend.TemplateArg{Kind: frontend.EnumArg, Enumerators: enumerators}
}
