package dialect

import (
	"cmp"
	"fmt"
	"math"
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

// merge puts each added entry in the place of its namesake. One that has none,
// or that only extends it, goes at the end.
func merge[S any](list string, base, added []S, identify func(S) (name string, extends bool)) ([]entry[S], error) {
	entries := make([]entry[S], len(base), len(base)+len(added))
	position := make(map[string]int, cap(entries))
	for i, s := range base {
		entries[i].spec = s
		name, _ := identify(s)
		position[name] = i
	}
	for i, s := range added {
		e := entry[S]{s, key{}.item(list, i)}
		name, extends := identify(s)
		at, exists := position[name]
		switch {
		case name == "":
			return nil, e.key.errorf("the entry has no name")
		case !exists:
			position[name] = len(entries)
			entries = append(entries, e)
		case extends:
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
	// classes and ops lead to the entries that have taken those names.
	classes, ops map[string]key
}

func compile(base, added Spec) (model.Definitions, error) {
	c := &compiler{
		enums: map[string]*model.Enum{}, mnemonics: map[string]*model.Type{},
		classes: map[string]key{}, ops: map[string]key{},
	}
	steps := []func(base, added Spec) error{c.addRoots, c.addEnums, c.addTypes, c.addMethods, c.addMath, c.addFunctions, c.addOps}
	for _, step := range steps {
		if err := step(base, added); err != nil {
			return model.Definitions{}, err
		}
	}
	return c.defs, nil
}

// claim refuses a name that another entry has. It blames the added one of the two.
func claim(taken map[string]key, what, name string, k key) error {
	other, gone := taken[name]
	if !gone {
		taken[name] = k
		return nil
	}
	if k == nil {
		k = other
	}
	return k.errorf("another entry has the %s %q", what, name)
}

func (c *compiler) claimClass(class string, k key) error {
	if class == "" {
		return nil
	}
	return cmp.Or(checkIdentifier(class, k.field("class")), claim(c.classes, "class", class, k.field("class")))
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
	entries, err := merge("enums", base.Enums, added.Enums, func(s EnumSpec) (string, bool) { return s.Name, false })
	if err != nil {
		return err
	}
	for _, e := range entries {
		enum, err := compileEnum(e.spec, e.key)
		if err := cmp.Or(err, c.claimClass(e.spec.Class, e.key)); err != nil {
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
	enum, next := &model.Enum{Name: s.Name, Class: s.Class}, 0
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
		if v.Value = next; vs.Value != nil {
			v.Value = *vs.Value
		}
		if v.Value < 0 || v.Value > math.MaxInt32 {
			return nil, at.field("value").errorf("the value must be from 0 to %d, not %d", math.MaxInt32, v.Value)
		}
		if j := slices.IndexFunc(enum.Values, func(w model.EnumValue) bool { return w.Value == v.Value }); j >= 0 {
			return nil, at.field("value").errorf("%q already has the value %d", enum.Values[j].Printed, v.Value)
		}
		enum.Values, next = append(enum.Values, v), v.Value+1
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
