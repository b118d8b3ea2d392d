package policy

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/syclcheck/syclcheck/dialect"
)

// commentColumn is where a value's origin starts, unless the value is longer.
const commentColumn = 40

// Describe writes, as a policy file, what is in force for a file, with where
// each value came from. With no file it lists the overrides instead of applying
// them.
func (p *Policy) Describe(w io.Writer, file string) error {
	d := &description{policy: p}
	d.comment("Policy file: " + cmp.Or(p.path, "none found"))
	if file != "" {
		absolute, err := filepath.Abs(file)
		if err != nil {
			return err
		}
		file = absolute
		d.comment("In force for: " + file)
		if p.Excludes(file) {
			d.comment("The exclude list covers this file.")
		}
		if p.InLibrary(file) {
			d.comment("The libraries list covers this file.")
		}
	}
	scope := p.For(file)
	if _, err := scope.Targets(); err != nil {
		return err
	}
	d.WriteString("\n")
	d.topLevel(scope)
	d.tables(scope)
	if err := d.dialect(); err != nil {
		return err
	}
	if file == "" {
		d.overrides()
	}
	_, err := io.WriteString(w, d.String())
	return err
}

type description struct {
	strings.Builder
	policy *Policy
}

func (d *description) topLevel(s *Scope) {
	p := d.policy
	d.layer(layer{allowUndefined: s.allowUndefined(), preset: s.preset(), targets: s.targets(), allow: s.allowEntries()})
	if len(s.allowEntries()) == 0 {
		d.list(key{"allow"}, nil)
	}
	d.list(key{"exclude"}, p.exclude)
	d.libraries()
	d.setting("sycl", p.SYCL())
	if p.libclang.Value == "" {
		d.line("# libclang: the newest one found", fromDefault)
	}
	d.setting("libclang", p.libclang)
	if p.baseline.Value == "" {
		d.line("# baseline: none", fromDefault)
	}
	d.setting("baseline", p.baseline)
}

func (d *description) tables(s *Scope) {
	p := d.policy
	d.WriteString("\n[rules]\n")
	for _, rule := range Rules() {
		d.setting(rule, s.severity(rule))
	}
	d.WriteString("\n[compiler]\n")
	d.list(key{"compiler", "add"}, p.compiler.Add)
	d.list(key{"compiler", "remove"}, p.compiler.Remove)
	for _, name := range slices.Sorted(maps.Keys(p.targets)) {
		fmt.Fprintf(d, "\n[targets.%s]\n", quote(name))
		d.target(key{"targets", name}, p.targets[name])
	}
}

// dialect writes what the policy adds to the built-in table, with the origin of
// the entry that each line is part of.
func (d *description) dialect() error {
	d.WriteString("\n")
	if d.policy.table == nil {
		d.line("# dialect: the built-in table", fromDefault)
		return nil
	}
	text, err := toml.Marshal(map[string]dialect.Spec{"dialect": d.policy.spec})
	if err != nil {
		return err
	}
	table, lengths := key{"dialect"}, map[string]int{}
	for line := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n") {
		list, isEntry := strings.CutPrefix(strings.TrimSuffix(line, "]]"), "[[dialect.")
		if isEntry && !strings.Contains(list, ".") {
			table = key{"dialect", list}.index(lengths[list])
			lengths[list]++
		}
		if line == "" || line[0] == '[' {
			d.WriteString(line + "\n")
			continue
		}
		name, _, _ := strings.Cut(line, " = ")
		origin := fmt.Sprintf("%s:%d", d.policy.path, d.policy.places.of(table.child(name)).name.line)
		if flag := d.policy.tableGen; flag.Value != "" && (name == "tablegen" || d.policy.path == "") {
			origin = flag.Origin
		}
		d.line(line, origin)
	}
	return nil
}

func (d *description) overrides() {
	flags := d.policy.flags
	for i, o := range d.policy.overrides {
		d.WriteString("\n[[overrides]]\n")
		d.list(key{"overrides"}.index(i).child("paths"), o.paths)
		o.allowUndefined = flags.allowUndefined.or(o.allowUndefined)
		if len(flags.targets) > 0 {
			o.targets = flags.targets
		}
		d.layer(o.layer)
		for _, rule := range Rules() {
			d.setting("rules."+rule, o.rules[rule])
		}
	}
}

// layer writes the settings that l gives, but for its rules.
func (d *description) layer(l layer) {
	if l.allowUndefined.Value != "" {
		d.line(allowUndefinedKey+" = "+l.allowUndefined.Value, l.allowUndefined.Origin)
	}
	d.setting("preset", l.preset)
	if len(l.targets) == 1 {
		d.setting("target", l.targets[0])
	} else {
		d.settings("target", l.targets)
	}
	var allow []Setting
	for _, e := range l.allow {
		allow = append(allow, Setting{e.Pattern, e.origin()})
	}
	d.settings("allow", allow)
}

func (d *description) libraries() {
	p := d.policy
	if len(p.libraryFolders) == 0 {
		d.list(key{"libraries"}, p.libraries)
		return
	}
	var all []Setting
	for _, pattern := range p.libraries {
		all = append(all, Setting{pattern, p.origin(key{"libraries"})})
	}
	d.settings("libraries", append(all, p.libraryFolders...))
}

// settings writes a list whose values each have an origin, unless it is empty.
func (d *description) settings(name string, list []Setting) {
	if len(list) == 0 {
		return
	}
	d.WriteString(name + " = [\n")
	for _, s := range list {
		d.line("  "+quote(s.Value)+",", s.Origin)
	}
	d.WriteString("]\n")
}

// setting writes a string, if it was given.
func (d *description) setting(name string, s Setting) {
	if s.Value != "" {
		d.line(name+" = "+quote(s.Value), s.Origin)
	}
}

func (d *description) list(k key, values []string) {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = quote(value)
	}
	d.line(k[len(k)-1]+" = ["+strings.Join(quoted, ", ")+"]", d.policy.origin(k))
}

func (d *description) line(text, origin string) {
	fmt.Fprintf(d, "%-*s ", commentColumn, text)
	d.comment(origin)
}

func (d *description) comment(text string) {
	d.WriteString("# " + oneLine(text) + "\n")
}

// quote returns a TOML string. Go's own quoting has escapes that TOML lacks.
func quote(s string) string {
	return `"` + oneLine(strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), `"`, `\"`)) + `"`
}
