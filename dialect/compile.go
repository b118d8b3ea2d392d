package dialect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
)

// key leads to a value in the spec being added. It is nil inside an inherited
// entry, which is no fault of that spec's author and is dropped if it breaks.
type key []string

func (k key) field(name string) key {
	if k == nil {
		return nil
	}
	return append(slices.Clip(k), name)
}

func (k key) item(name string, i int) key { return k.field(name).field(strconv.Itoa(i)) }

func (k key) errorf(format string, args ...any) error {
	return &SpecError{Key: k, Msg: fmt.Sprintf(format, args...)}
}

// own passes on an error only if the spec being added is at fault.
func (k key) own(err error) error {
	if k == nil {
		return nil
	}
	return err
}

type entry[S any] struct {
	spec S
	key  key
}

// merge puts each added entry in the place of its namesake, or at the end.
func merge[S any](list string, base, added []S, nameOf func(S) string) ([]entry[S], error) {
	entries := make([]entry[S], len(base), len(base)+len(added))
	position := make(map[string]int, cap(entries))
	for i, s := range base {
		entries[i].spec = s
		position[nameOf(s)] = i
	}
	for i, s := range added {
		e, name := entry[S]{s, key{}.item(list, i)}, nameOf(s)
		at, exists := position[name]
		switch {
		case name == "":
			return nil, e.key.errorf("the entry has no name")
		case !exists:
			position[name] = len(entries)
			entries = append(entries, e)
		case entries[at].key != nil:
			return nil, e.key.field("name").errorf("%q is defined twice", name)
		default:
			entries[at] = e
		}
	}
	return entries, nil
}

// compiler validates specs and turns them into definitions.
type compiler struct {
	defs      model.Definitions
	enums     map[string]*model.Enum
	mnemonics map[string]*model.Type
}

func compile(base, added Spec) (model.Definitions, error) {
	c := &compiler{enums: map[string]*model.Enum{}, mnemonics: map[string]*model.Type{}}
	for _, step := range []func(base, added Spec) error{c.addRoots, c.addEnums, c.addTypes, c.addMethods, c.addMath} {
		if err := step(base, added); err != nil {
			return model.Definitions{}, err
		}
	}
	return c.defs, nil
}

func (c *compiler) addRoots(base, added Spec) error {
	c.defs.Roots = base.Roots
	for i, root := range added.Roots {
		if !isCppName(root) {
			return key{}.item("roots", i).errorf("%q is not the bare name of a namespace", root)
		}
		if !slices.Contains(c.defs.Roots, root) {
			c.defs.Roots = append(c.defs.Roots, root)
		}
	}
	return nil
}

func (c *compiler) addEnums(base, added Spec) error {
	entries, err := merge("enums", base.Enums, added.Enums, func(s EnumSpec) string { return s.Name })
	if err != nil {
		return err
	}
	for _, e := range entries {
		enum, err := compileEnum(e.spec, e.key)
		if err != nil {
			return err
		}
		c.enums[enum.Name] = enum
		c.defs.Enums = append(c.defs.Enums, enum)
	}
	return nil
}

func compileEnum(s EnumSpec, k key) (*model.Enum, error) {
	if err := checkIdentifier(s.Name, k.field("name")); err != nil {
		return nil, err
	}
	if len(s.Values) == 0 {
		return nil, k.errorf("enum %q has no values", s.Name)
	}
	enum := &model.Enum{Name: s.Name}
	for i, vs := range s.Values {
		at := k.item("values", i)
		v := model.EnumValue{Printed: vs.Printed, Short: cmp.Or(vs.Short, vs.Printed), Enumerators: orOnly(vs.Enumerators, vs.Printed)}
		if err := cmp.Or(checkIdentifier(v.Printed, at.field("printed")), checkIdentifier(v.Short, at.field("short"))); err != nil {
			return nil, err
		}
		if prints(enum, v.Printed) {
			return nil, at.field("printed").errorf("%q is defined twice", v.Printed)
		}
		if other := enum.Find(v.Enumerators); other != nil {
			return nil, at.field("enumerators").errorf("one of these enumerators already prints as %q", other.Printed)
		}
		enum.Values = append(enum.Values, v)
	}
	return enum, nil
}

func prints(e *model.Enum, printed string) bool {
	return slices.ContainsFunc(e.Values, func(v model.EnumValue) bool { return v.Printed == printed })
}

func orOnly(values []string, byDefault string) []string {
	if len(values) == 0 {
		return []string{byDefault}
	}
	return slices.Clone(values)
}

// checkIdentifier accepts what MLIR can print without quotes.
func checkIdentifier(name string, k key) error {
	valid := name != ""
	for i, r := range name {
		valid = valid && r < unicode.MaxASCII && (r == '_' || unicode.IsLetter(r) || i > 0 && unicode.IsDigit(r))
	}
	if !valid {
		return k.errorf("%q must be ASCII letters, digits and underscores, and not start with a digit", name)
	}
	return nil
}

// isCppName is loose about which letters C++ allows: it only has to catch
// qualifiers, template arguments and globs, which would never match.
func isCppName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r <= unicode.MaxASCII && r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
