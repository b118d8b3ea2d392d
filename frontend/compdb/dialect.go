package compdb

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// dialectFlags are the flags that choose the C++ dialect and its macros.
type dialectFlags struct {
	standard, library, optimization, processor string
	switches, warnings, macros                 []string
}

// arguments has a fixed order, and only the last of flags that override each other.
func (d *dialectFlags) arguments() []string {
	arguments := []string{"-std=" + cmp.Or(d.standard, "c++17")}
	for _, flag := range [...]string{d.library, d.optimization, d.processor} {
		if flag != "" {
			arguments = append(arguments, flag)
		}
	}
	slices.Sort(d.warnings)
	return slices.Concat(arguments, d.switches, slices.Compact(d.warnings))
}

func (t *translator) applyDialect(o option) bool {
	d := &t.dialect
	switch {
	case o.name == "-D" || o.name == "-U":
		t.setMacro(o)
	case o.name == "-std":
		t.setStandard(o)
	case o.name == "-stdlib" && (o.value == "libc++" || o.value == "libstdc++"):
		d.library = "-stdlib=" + o.value
	case strings.HasPrefix(o.name, "-O"):
		return d.setOptimization(o.name[2:])
	case strings.HasPrefix(o.name, "-march="):
		t.setProcessor(o, o.name[len("-march="):])
	case o.name == "-fpermissive":
		d.warnings = append(d.warnings, permissiveWarnings.words()...)
	case strings.HasPrefix(o.name, "-Wno-") && o.name != "-Wno-error":
		d.warnings = append(d.warnings, o.name)
	default:
		flag, ok := t.keptSwitch(o.name)
		if ok {
			d.switches = append(d.switches, flag)
		}
		return ok
	}
	return true
}

func (t *translator) setMacro(o option) {
	name := o.value
	if end := strings.IndexAny(name, "=( "); end >= 0 && o.name == "-D" {
		name = name[:end]
	}
	if !isIdentifier(name) {
		t.dropUnknown(o, "it does not name a macro")
		return
	}
	t.dialect.macros = append(t.dialect.macros, o.name+o.value)
}

func (t *translator) setStandard(o option) {
	family, year, isCXX := strings.Cut(o.value, "++")
	if !isCXX {
		t.drop(o, "it is not a C++ standard")
		return
	}
	if year = standardYear(year); year == "" || family != "c" && family != "gnu" {
		t.dropUnknown(o, "it is not a known C++ standard")
		return
	}
	t.dialect.standard = family + "++" + year
}

func standardYear(name string) string {
	for _, names := range [...][2]string{
		{"98", "03"}, {"11", "0x"}, {"14", "1y"}, {"17", "1z"}, {"20", "2a"}, {"23", "2b"}, {"26", "2c"},
	} {
		if name == names[0] || name == names[1] {
			return names[0]
		}
	}
	return ""
}

// setOptimization keeps one level for each set of predefined macros.
func (d *dialectFlags) setOptimization(level string) bool {
	switch level {
	case "0":
		d.optimization = ""
	case "", "1", "2", "3", "4", "g":
		d.optimization = "-O2"
	case "s", "z":
		d.optimization = "-Os"
	case "fast":
		d.optimization = "-O2"
		d.switches = append(d.switches, "-ffast-math")
	default:
		return false
	}
	return true
}

func (t *translator) setProcessor(o option, name string) {
	valid := t.architecture == "amd64" && x86Processors.has(name)
	if t.architecture == "arm64" {
		parts := strings.Split(name, "+")
		valid = armArchitectures.has(parts[0]) && !slices.ContainsFunc(parts[1:], func(e string) bool { return !armExtensions.has(e) })
	}
	if !valid {
		t.dropUnknown(o, "it is not a known processor of this machine's architecture")
		return
	}
	t.dialect.processor = "-march=" + name
}

// keptSwitch looks flag up in the allow list, and returns clang's spelling.
func (t *translator) keptSwitch(flag string) (string, bool) {
	if name, ok := switchName(flag, "-f"); ok && languageSwitches.has(name) {
		return flag, true
	}
	if name, ok := switchName(flag, "-m"); ok {
		return flag, t.architecture == "amd64" && x86Features.has(name)
	}
	// GCC also writes -ftemplate-depth-N.
	if i := strings.LastIndexAny(flag, "=-"); i > 0 && numericLimits.has(flag[:i]) {
		limit, err := strconv.ParseUint(flag[i+1:], 10, 31)
		return flag[:i] + "=" + strconv.FormatUint(limit, 10), err == nil
	}
	return flag, plainFlags.has(flag)
}
