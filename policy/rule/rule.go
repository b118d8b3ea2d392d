// Package rule holds the rules. Each is one value in a file of its own, with its
// name, its default, what it needs, its code and its explanation.
//
// Check applies the rules to one unit, and Join to the files of a program. Package
// pass runs them, and turns the faults that they find into findings.
//
// To add a rule, add a file that calls register, and run "go generate ./policy".
// That rewrites the manual's page, and the table of names that package policy has.
package rule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/internal/callgraph"
	"github.com/syclcheck/syclcheck/policy/internal/model"
	"github.com/syclcheck/syclcheck/policy/internal/pass"
	"github.com/syclcheck/syclcheck/policy/report"
)

type rule struct {
	name  string
	group pass.Group
	// severity is the default. With strict, "init --application" makes it an error.
	severity report.Severity
	strict   bool
	needs    needs

	// check, if set, runs on each unit. It sees the functions that are reached by
	// the kinds of edges in follows, or else all that the compiler checks.
	check   func(*pass.Pass)
	follows callgraph.Kinds
	// checker, if set, subscribes to the events of the launch analysis. Its faults come to check.
	// kernelChecker does so for each launch apart.
	checker, kernelChecker func(*model.Checker)
	// join, if set, runs on the summaries of a program.
	join func(*pass.Program)

	// The explanation is the text, an example that breaks the rule, and the example
	// corrected. The tests run both examples.
	summary, text, wrong, right string
}

// needs is a set of what a rule must have to give all its findings.
type needs uint8

const (
	// needsDialect rules say nothing where every undefined type is allowed.
	needsDialect needs = 1 << iota
	// needsTarget rules say nothing until a device is chosen.
	needsTarget
	// needsCallees rules follow SYCL_EXTERNAL functions into other files.
	needsCallees
	// needsProgram rules compare any two files of a program.
	needsProgram
	// needsHostCallees rules follow the host's calls into other files.
	needsHostCallees
)

// rules is sorted by group and name.
var rules []*rule

// register adds a rule to the list, as the package is initialised.
func register(r *rule) *rule {
	i, _ := slices.BinarySearchFunc(rules, r, func(a, b *rule) int {
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.name, b.name))
	})
	rules = slices.Insert(rules, i, r)
	return r
}

// Applied lists the rules that can give a finding in a scope.
func Applied(scope *policy.Scope) []string {
	targets, _ := scope.Targets() // Check refuses a bad one.
	var names []string
	for _, r := range rules {
		moot := r.needs&needsTarget != 0 && len(targets) == 0 || r.needs&needsDialect != 0 && scope.AllowsAll()
		if !moot && scope.Severity(r.name) != report.Off {
			names = append(names, r.name)
		}
	}
	return names
}

// SpansFiles reports whether the other files of a program can add findings of a
// rule to a file, given the SharesFunctions of its outcome.
func SpansFiles(name string, sharesFunctions bool) bool {
	return has(name, needsProgram) || sharesFunctions && has(name, needsCallees)
}

// NeedsTarget reports whether a rule compares kernels with a target device.
func NeedsTarget(name string) bool { return has(name, needsTarget) }

func has(name string, n needs) bool {
	return slices.ContainsFunc(rules, func(r *rule) bool { return r.name == name && r.needs&n != 0 })
}

// Docs describes every rule. An explanation is Markdown that also reads well as
// plain text.
func Docs() []report.RuleDoc {
	var docs []report.RuleDoc
	for _, r := range rules {
		docs = append(docs, report.RuleDoc{
			Name: r.name, Summary: r.summary, Severity: r.severity,
			Explanation: r.text + "\n\nThis is reported:\n\n" + codeBlock(r.wrong) + "\n\nThis is not:\n\n" + codeBlock(r.right),
		})
	}
	return docs
}

func codeBlock(code string) string {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = "    " + line
		}
	}
	return strings.Join(lines, "\n")
}
