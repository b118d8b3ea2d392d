package extract

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// declaredClass gathers the declarations of one name.
type declaredClass struct {
	frontend.Class
	// complete is the class, if it is defined and no template.
	complete libclang.Type
	// templates are the declarations of a primary template.
	templates []libclang.Cursor
}

// Classes lists the named classes of the SYCL library's own headers, in a unit
// that has no PCH. The types of their samples are in the returned facts.
func Classes(tu *libclang.Unit, opts Options, samples Samples) (*frontend.Unit, []frontend.Class) {
	x := newExtractor(tu, opts)
	declared := x.declaredClasses()
	for _, c := range declared {
		if c.complete.Kind != libclang.InvalidType {
			c.Samples = []frontend.Sample{{Name: c.Name, Type: x.Type(c.complete)}}
		}
	}
	for name, t := range samples.complete(x.Top) {
		if c := declared[x.QualifiedName(t.Declaration())]; c != nil {
			c.Samples = append(c.Samples, frontend.Sample{Name: name, Type: x.Type(t)})
		}
	}
	var classes []frontend.Class
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		slices.Sort(declared[name].Definitions)
		classes = append(classes, declared[name].Class)
	}
	return x.unit, classes
}

func (x *extractor) declaredClasses() map[string]*declaredClass {
	declared := map[string]*declaredClass{}
	// generic says that the cursors are members of a template, or of one of its specialisations.
	var visit func(cursors []libclang.Cursor, generic bool)
	visit = func(cursors []libclang.Cursor, generic bool) {
		for _, c := range cursors {
			switch {
			case c.Kind == libclang.Namespace, c.Kind == libclang.LinkageSpec:
				if x.FileOf(c).Library {
					visit(c.Children(), false)
				}
			case isClass(c) && cxx.BareName(c) != "" && x.FileOf(c).Library:
				name := x.QualifiedName(c)
				if declared[name] == nil {
					declared[name] = &declaredClass{Class: frontend.Class{Name: name, Place: x.Place(c)}}
				}
				own := generic || !c.Kind.IsRecord() || c.Template().Valid()
				x.addDeclaration(declared[name], c, own)
				visit(c.Children(), own)
			}
		}
	}
	visit(x.Top, false)
	return declared
}

func isClass(c libclang.Cursor) bool {
	return c.Kind.IsRecord() || c.Kind == libclang.ClassTemplate || c.Kind == libclang.ClassTemplatePartialSpecialization
}

func (x *extractor) addDeclaration(class *declaredClass, c libclang.Cursor, generic bool) {
	if c.Kind == libclang.ClassTemplate {
		class.templates, class.Parameters = append(class.templates, c), nil
		for _, param := range c.TemplateParameters() {
			class.Parameters = append(class.Parameters, parameterKind(param))
		}
	}
	if c.Definition().DeclarationID() != c.DeclarationID() {
		return
	}
	if c.Kind == libclang.ClassTemplate || len(class.Definitions) == 0 {
		class.Place = x.Place(c)
	}
	if generic {
		class.Definitions = append(class.Definitions, writtenMembers(c))
	} else {
		class.complete = c.Type()
	}
}

func parameterKind(param libclang.Cursor) string {
	switch t := param.Type(); {
	case param.Kind == libclang.TemplateTypeParameter:
		return "typename"
	case param.Kind == libclang.TemplateTemplateParameter:
		return "template"
	case t.Kind == libclang.EnumType:
		return "enum"
	case t.Kind == libclang.BoolType:
		return "bool"
	case t.Kind.IsInteger():
		return "int"
	}
	return "auto"
}

// placeInName is in the spelling of an unnamed class, and changes with every release.
var placeInName = regexp.MustCompile(` at [^()]*:\d+:\d+`)

func writtenMembers(class libclang.Cursor) string {
	var members []string
	for _, c := range class.Children() {
		if c.Kind == libclang.FieldDecl || c.Kind == libclang.BaseSpecifier {
			members = append(members, placeInName.ReplaceAllString(c.Type().Spelling(), ""))
		} else if c.Kind.IsRecord() && cxx.BareName(c) == "" {
			members = append(members, writtenMembers(c))
		}
	}
	return "{" + strings.Join(members, "; ") + "}"
}
