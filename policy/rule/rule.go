// Package rule holds the rules, each with its documentation.
//
// Check applies them to one unit. What depends on other files is left in links,
// which Join settles for all the files of a program. Structs may gain fields:
// build them with keyed literals.
package rule

import (
	"strings"

	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A rule's explanation is its text, an example that breaks it, and the mend.
// The tests check the example, and that the mend mends it.
type rule struct {
	name, summary, text string
	wrong, right        string
}

func rules() []*rule {
	return []*rule{
		undefinedType, unsupportedAspect, deviceHasMismatch, recursion, functionPointer, virtualCall, mutableGlobal,
		undefinedFunction, hostOnlyConstruct, kernelCapture, notDeviceCopyable, duplicateKernelName, unusedSuppression,
	}
}

// Docs describes every rule. An explanation is Markdown that also reads well as
// plain text.
func Docs() []report.RuleDoc {
	var docs []report.RuleDoc
	for _, r := range rules() {
		docs = append(docs, report.RuleDoc{
			Name: r.name, Summary: r.summary, Severity: policy.DefaultSeverity(r.name),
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
