package extract

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Samples are instantiations of the library's class templates. A template has no
// layout, and libclang cannot instantiate one on demand, so a second parse must.
// The arguments are guesses, and a sample that does not compile is left out.
type Samples []spelled

// spelled is a type or a template argument. Its name is the same in every
// release, and its source is what this one compiles.
type spelled struct{ name, source string }

const samplePrefix = "__syclcheck_sample_"

// byUse reaches the templates whose arguments cannot be guessed.
var byUse = []string{"sycl::accessor<float, 2>()[0]", "sycl::float4().swizzle<1, 0>()", "sycl::float4().swizzle<1, 0>() + 1.0f"}

// ChooseSamples covers the templates that are directly in a namespace named sycl,
// and those with some bare names. The others are mostly metafunctions, which wrong
// arguments could send into endless recursion.
func ChooseSamples(tu *libclang.Unit, opts Options, names []string) Samples {
	x := newExtractor(tu, opts)
	declared := x.declaredClasses()
	var samples Samples
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		c := declared[name]
		if len(c.templates) == 0 || slices.ContainsFunc(x.Scope(c.templates[0]), hidesName) {
			continue
		}
		if bare := cxx.BareName(c.templates[0]); slices.Contains(names, bare) || strings.HasSuffix("::"+name, "::sycl::"+bare) {
			for _, args := range x.sampleArguments(c.templates) {
				samples = append(samples, instantiation(name, args))
			}
		}
	}
	for _, use := range byUse {
		samples = append(samples, spelled{use, "decltype(" + use + ")"})
	}
	return samples
}

func hidesName(e frontend.Enclosing) bool {
	return e.Kind == frontend.ClassScope || e.Kind == frontend.Namespace && e.Name == ""
}

func instantiation(template string, args []spelled) spelled {
	var names, sources []string
	for _, arg := range args {
		names, sources = append(names, arg.name), append(sources, arg.source)
	}
	return spelled{template + "<" + strings.Join(names, ", ") + ">", "::" + template + "<" + strings.Join(sources, ", ") + ">"}
}

// sampleArguments varies one parameter at a time, and leaves the later ones to
// their defaults where they have them.
func (x *extractor) sampleArguments(declarations []libclang.Cursor) (lists [][]spelled) {
	params := declarations[0].TemplateParameters()
	required := len(params)
	for _, declaration := range declarations {
		if i := slices.IndexFunc(declaration.TemplateParameters(), x.hasDefault); i >= 0 {
			required = min(required, i)
		}
	}
	var choices [][]spelled
	var first []spelled
	for i, param := range params {
		// A later type with a default is a list of properties or the like, and no element.
		values := sampleValues(param)
		if len(values) == 0 || i >= max(required, 1) && param.Kind == libclang.TemplateTypeParameter {
			break
		}
		choices, first = append(choices, values), append(first, values[0])
	}
	if len(choices) < required {
		return nil
	}
	for i, values := range choices {
		if 0 < i && i < required {
			values = values[1:] // the first list has that one
		}
		for _, value := range values {
			list := slices.Clone(first[:max(required, i+1)])
			list[i], lists = value, append(lists, list)
		}
	}
	return lists
}

func (x *extractor) hasDefault(param libclang.Cursor) bool {
	start, end := param.Extent()
	return slices.Contains(x.TokensBetween(start.Written(), end.Written()), "=")
}

func sampleValues(param libclang.Cursor) (values []spelled) {
	kind := parameterKind(param)
	if kind == "enum" {
		for _, e := range cxx.Enumerators(param.Type()) {
			values = append(values, spelled{e.Name, "::" + param.Type().Spelling() + "::" + e.Name})
		}
	}
	for text := range strings.FieldsSeq(map[string]string{"typename": "float int bool sycl::half", "int": "2 1 3 4", "bool": "false true"}[kind]) {
		values = append(values, spelled{text, text})
	}
	return values
}

// Source is the text to append to the file for the second parse.
func (s Samples) Source() string {
	var b strings.Builder
	for i, sample := range s {
		fmt.Fprintf(&b, "\nusing %s%d = %s;\nconstexpr auto size%[1]s%[2]d = sizeof(%[1]s%[2]d);\n", samplePrefix, i, sample.source)
	}
	return b.String()
}

// complete gives, in order, the name and the class of each sample that has a size.
func (s Samples) complete(top []libclang.Cursor) iter.Seq2[string, libclang.Type] {
	return func(yield func(string, libclang.Type) bool) {
		aliases := map[string]libclang.Type{}
		for _, c := range top {
			if c.Kind == libclang.TypeAliasDecl {
				aliases[c.Spelling()] = c.Type()
			} else if c.Kind != libclang.VarDecl {
				continue
			} else if number, ok := strings.CutPrefix(c.Spelling(), "size"+samplePrefix); ok {
				i, _ := strconv.Atoi(number)
				t := aliases[samplePrefix+number]
				// A class whose static_assert fails still has a size, which is 1.
				if _, sized := c.Integer(); sized && t.Kind == libclang.RecordType && !t.Declaration().HasErrors() && !yield(s[i].name, t) {
					return
				}
			}
		}
	}
}
