package cxx

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// TemplateParams lists the parameters of the primary template that a class or
// function was made from.
func TemplateParams(specialisation libclang.Cursor) []libclang.Cursor {
	template := specialisation.Template()
	for template.Kind == libclang.ClassTemplatePartialSpecialization {
		template = template.Template()
	}
	if template.Kind != libclang.ClassTemplate && template.Kind != libclang.FunctionTemplate {
		return nil
	}
	// A forward declaration may leave its parameters unnamed.
	if definition := template.Definition(); definition.Kind == template.Kind {
		template = definition
	}
	return template.TemplateParameters()
}

// TemplateArgNames spells a specialisation's arguments for people.
func TemplateArgNames(c libclang.Cursor) []string {
	var args []string
	for _, arg := range c.TemplateArgs() {
		switch arg.Kind {
		case libclang.TypeArgument:
			args = append(args, Spell(arg.Type))
		case libclang.IntegralArgument:
			args = append(args, strconv.FormatInt(arg.Value, 10))
		default:
			args = append(args, "...")
		}
	}
	return args
}

var (
	packStart = regexp.MustCompile(`#p(\d+)V`)
	packValue = regexp.MustCompile(`^[^V]*?(?:V[a-zA-Z][^V]*?)*?(-?\d+)(?:V|>|#|$)`)
)

// PackValues gives the numbers in a specialisation's last pack of them. libclang
// has no call for that, but the USR spells them, as in "#p2VI7VI8".
func PackValues(specialisation libclang.Cursor) (values []int64, ok bool) {
	usr := specialisation.USR()
	starts := packStart.FindAllStringSubmatchIndex(usr, -1)
	if starts == nil {
		return nil, strings.Contains(usr, "#p0")
	}
	start := starts[len(starts)-1]
	count, _ := strconv.Atoi(usr[start[2]:start[3]])
	for rest := usr[start[1]:]; len(values) < count; {
		match := packValue.FindStringSubmatch(rest)
		if match == nil {
			return nil, false
		}
		value, err := strconv.ParseInt(match[1], 10, 64)
		if err != nil {
			return nil, false
		}
		values, rest = append(values, value), rest[len(match[0]):]
	}
	return values, true
}
