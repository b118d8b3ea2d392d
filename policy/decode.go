package policy

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// decode copies a parsed TOML value into out. Unlike the library's decoder, it
// goes on after a wrong type and is exact about the case of keys.
func decode(ps *problems, k key, value any, out reflect.Value) {
	if out.Kind() == reflect.Pointer {
		out.Set(reflect.New(out.Type().Elem()))
		out = out.Elem()
	}
	if out.Kind() == reflect.Interface {
		out.Set(reflect.ValueOf(value))
		return
	}
	if _, single := value.(string); single && out.Type() == reflect.TypeFor[oneOrMore]() {
		value = []any{value}
	}
	if want, got := describeKind(out.Kind()), describeValue(value); want != got {
		if out.Type() == reflect.TypeFor[oneOrMore]() {
			want = "a string or a list"
		}
		ps.atValue(k, "%s must be %s, not %s%s", subject(k), want, got, typeHint(k, value, out.Type()))
		return
	}
	switch value := value.(type) {
	case []any:
		out.Set(reflect.MakeSlice(out.Type(), len(value), len(value)))
		for i, element := range value {
			decode(ps, k.index(i), element, out.Index(i))
		}
	case map[string]any:
		decodeTable(ps, k, value, out)
	default:
		out.Set(reflect.ValueOf(value).Convert(out.Type()))
	}
}

func decodeTable(ps *problems, k key, table map[string]any, out reflect.Value) {
	if out.Kind() == reflect.Map {
		out.Set(reflect.MakeMap(out.Type()))
		for name, value := range table {
			element := reflect.New(out.Type().Elem()).Elem()
			decode(ps, k.child(name), value, element)
			out.SetMapIndex(reflect.ValueOf(name), element)
		}
		return
	}
	fields := fieldsByKey(out)
	for name, value := range table {
		if field, ok := fields[name]; ok {
			decode(ps, k.child(name), value, field)
		} else {
			ps.atName(k.child(name), "%s", unknownKey("key", name, slices.Sorted(maps.Keys(fields))))
		}
	}
}

func fieldsByKey(table reflect.Value) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for i := range table.NumField() {
		name, option, _ := strings.Cut(table.Type().Field(i).Tag.Get("toml"), ",")
		if name != "" {
			fields[name] = table.Field(i)
		} else if option == "inline" {
			maps.Copy(fields, fieldsByKey(table.Field(i)))
		}
	}
	return fields
}

// unknownKey also spots a right key in the wrong table, as happens to any line
// that is added at the end of a file.
func unknownKey(what, name string, known []string) string {
	if _, atTop := fieldsByKey(reflect.ValueOf(document{}))[name]; atTop {
		return fmt.Sprintf("%q does not belong in this table: move it above the first [table] of the file", name)
	}
	if slices.Contains(Rules(), name) {
		return fmt.Sprintf("%q is a rule: set it in a [rules] or [overrides.rules] table", name)
	}
	if hint := didYouMean(name, known); hint != "" {
		return fmt.Sprintf("unknown %s %q%s", what, name, hint)
	}
	return unknown(what, name, known)
}

func subject(k key) string {
	if len(k[len(k)-1:].String()) == 0 {
		return "an entry of " + k.String()
	}
	return k.String()
}

func describeValue(value any) string {
	kind := reflect.TypeOf(value).Kind()
	if kind == reflect.Struct {
		return "a date or time"
	}
	return describeKind(kind)
}

func describeKind(kind reflect.Kind) string {
	switch kind {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Int, reflect.Int64:
		return "an integer"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "a table"
	default:
		return "a number"
	}
}

// typeHint suggests a cure for the usual slips: quotes round a Boolean, and missing brackets.
func typeHint(k key, value any, want reflect.Type) string {
	text, isString := value.(string)
	_, isTable := value.(map[string]any)
	wantsListOf := func(kind reflect.Kind) bool { return want.Kind() == reflect.Slice && want.Elem().Kind() == kind }
	switch lower := strings.ToLower(text); {
	case want.Kind() == reflect.Bool && (lower == "true" || lower == "false"):
		return fmt.Sprintf("; did you mean %s, without quotes?", lower)
	case isString && wantsListOf(reflect.String):
		return fmt.Sprintf("; did you mean [%q]?", text)
	case isTable && wantsListOf(reflect.Struct):
		return fmt.Sprintf("; did you mean [[%s]]?", k)
	}
	return ""
}
