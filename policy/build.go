package policy

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A builder checks the values of a document as it makes a Policy of them.
type builder struct {
	*problems
	policy *Policy
}

func build(ps *problems, path string, doc *document, f Flags) *Policy {
	p := &Policy{
		path: path, places: ps.places, folder: &folder{path: filepath.Dir(path)},
		exclude: doc.Exclude, libraries: doc.Libraries, targets: doc.Targets, compiler: doc.Compiler,
	}
	b := builder{ps, p}
	b.dialect(doc.Dialect, f)
	b.targets(doc.Targets)
	b.patterns(key{"exclude"}, doc.Exclude, pathPatternProblem)
	b.patterns(key{"libraries"}, doc.Libraries, pathPatternProblem)
	p.sycl = b.path("sycl", doc.SYCL, "auto", "builtin")
	p.libclang = b.path("libclang", doc.Libclang)
	p.baseline = b.path("baseline", doc.Baseline)
	p.top = b.layer(nil, doc.Layer)
	for i, o := range doc.Overrides {
		k := key{"overrides"}.index(i)
		if len(o.Paths) == 0 {
			b.atValue(k.child("paths"), `an override needs paths, such as paths = ["experiments/**"]`)
		}
		b.patterns(k.child("paths"), o.Paths, pathPatternProblem)
		p.overrides = append(p.overrides, override{layer: b.layer(k, o.Layer), paths: o.Paths})
	}
	return p
}

// origin is the file and line that set a key.
func (p *Policy) origin(k key) string {
	if _, set := p.places[k.id()]; !set {
		return fromDefault
	}
	return fmt.Sprintf("%s:%d", p.path, p.places.of(k).name.line)
}

func boolSetting(value *bool, origin string) Setting {
	if value == nil {
		return Setting{}
	}
	return Setting{strconv.FormatBool(*value), origin}
}

func (b builder) layer(k key, table layerTable) layer {
	l := layer{
		allowUndefined: boolSetting(table.AllowUndefined, b.policy.origin(k.child(allowUndefinedKey))),
		rules:          map[string]Setting{},
	}
	if table.Preset != nil {
		l.preset = b.choice(k.child("preset"), "preset", *table.Preset, cgeistPreset, none)
	}
	if table.Target != nil && len(table.Target) == 0 {
		b.atValue(k.child("target"), "target is empty: name a device, or write %q", none)
	}
	for i, name := range table.Target {
		if _, err := findTarget(name, b.policy.targets); err != nil {
			b.atValue(k.child("target").index(i), "%v", err)
		}
		l.targets = append(l.targets, Setting{name, b.policy.origin(k.child("target"))})
	}
	b.patterns(k.child("allow"), table.Allow, typePatternProblem)
	for i, pattern := range table.Allow {
		at := b.places.of(k.child("allow").index(i)).value
		l.allow = append(l.allow, Entry{Pattern: pattern, File: b.policy.path, Line: at.line, Column: at.column})
	}
	for rule, severity := range table.Rules {
		ruleKey := k.child("rules").child(rule)
		if !slices.Contains(Rules(), rule) {
			b.atName(ruleKey, "%s", unknownKey("rule", rule, Rules()))
		}
		l.rules[rule] = b.choice(ruleKey, "severity", fmt.Sprint(severity),
			string(report.Error), string(report.Warning), string(report.Off))
	}
	return l
}

func (b builder) choice(k key, what, value string, known ...string) Setting {
	if !slices.Contains(known, value) {
		b.atValue(k, "%s", unknown(what, value, known))
	}
	return Setting{value, b.policy.origin(k)}
}

// path resolves a top-level path against the policy's folder, unless it is one
// of the words.
func (b builder) path(name string, value *string, words ...string) Setting {
	if value == nil {
		return Setting{}
	}
	path := *value
	if path == "" {
		b.atValue(key{name}, "%s is empty: give a path, or remove the key", name)
	}
	if !slices.Contains(words, path) {
		path = b.absolute(path)
	}
	return Setting{path, b.policy.origin(key{name})}
}

func (b builder) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(b.policy.folder.path, path)
}

func (b builder) patterns(k key, patterns []string, problemOf func(string) string) {
	for i, pattern := range patterns {
		if problem := problemOf(pattern); problem != "" {
			b.atValue(k.index(i), "bad pattern %q in %s: %s", pattern, k, problem)
		}
	}
}

func (b builder) dialect(spec *dialect.Spec, f Flags) {
	if spec == nil {
		return
	}
	// A table that did not decode would only give faults that follow from that.
	for id := range b.faulty {
		if strings.HasPrefix(id, key{"dialect", ""}.id()) {
			return
		}
	}
	if spec.TableGen != "" {
		spec.TableGen = b.absolute(spec.TableGen)
	}
	for i, folder := range spec.TableGenIncludes {
		spec.TableGenIncludes[i] = b.absolute(folder)
	}
	b.policy.spec = withFlags(*spec, f)
	table, err := dialect.Builtin().Extend(b.policy.spec)
	if fault, ok := errors.AsType[*dialect.SpecError](err); ok {
		if f.DialectTD.Value != "" && slices.Equal(fault.Key, []string{"tablegen"}) {
			return // The fault is not this file's, and Open reports it as the flag's.
		}
		k := append(key{"dialect"}, fault.Key...)
		b.atValue(k, "%s: %s", k, fault.Msg)
	} else if err != nil {
		b.atName(key{"dialect"}, "%v", err)
	}
	b.policy.table = table
}

// withFlags applies the flags that choose the dialect's ODS file.
func withFlags(spec dialect.Spec, f Flags) dialect.Spec {
	absolute := func(path string) string {
		resolved, _ := filepath.Abs(path)
		return cmp.Or(resolved, path)
	}
	if f.DialectTD.Value != "" {
		spec.TableGen = absolute(f.DialectTD.Value)
	}
	if spec.TableGen != "" {
		for _, folder := range slices.Backward(f.repeated().DialectIncludes) {
			spec.TableGenIncludes = append([]string{absolute(folder)}, spec.TableGenIncludes...)
		}
	}
	return spec
}
