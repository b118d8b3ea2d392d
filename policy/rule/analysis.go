package rule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/internal/launch"
	"github.com/syclcheck/syclcheck/policy/internal/model"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/z3"
)

// Analysis is what the launch rules' checkers found in one file.
type Analysis = launch.Analysis

// Shortcuts make Analyze quicker, and never change its result.
type Shortcuts = model.Shortcuts

// Analyze runs the launch rules' checkers on the kernels of a device pass and the host code
// of the host's pass, which may be the same unit. Both need their bodies.
func Analyze(device, host *frontend.Unit, targets []*policy.Target, shortcuts *Shortcuts) *Analysis {
	var checkers []model.Rule
	for _, r := range rules {
		if r.checker != nil || r.kernelChecker != nil {
			checkers = append(checkers, model.Rule{Name: r.name, Subscribe: r.checker, SubscribeToKernel: r.kernelChecker})
		}
	}
	var devices []model.Target
	for _, t := range targets {
		devices = append(devices, model.Target{
			Name: t.Name, Has: func(aspect string) (bool, bool) { return answersHas(t, aspect) },
			SubGroupSizes: t.SubGroupSizes, MaxWorkGroupSize: t.MaxWorkGroupSize, LocalMemorySize: t.LocalMemorySize,
		})
	}
	return model.Analyze(device, host, devices, checkers, shortcuts)
}

// answersHas says what a target's device would answer. A shipped profile lists no aspects, but is
// that of a GPU if it has a device pass.
func answersHas(t *policy.Target, aspect string) (has, known bool) {
	switch {
	case t.Lacks(aspect) || t.Lists(aspect):
		return t.Lists(aspect), true
	case t.SYCLTarget != "" && slices.Contains([]string{"gpu", "cpu", "accelerator"}, aspect):
		return aspect == "gpu", true
	}
	return false, false
}

// SolverPath is the library that Analyze loads for its hardest questions, or "" if there is none.
func SolverPath() string { return z3.Path() }

// AnalysisKey is the same for any two lists of targets that give the same Analysis.
func AnalysisKey(targets []*policy.Target) string {
	var key strings.Builder
	fmt.Fprintln(&key, SolverPath())
	for _, t := range targets {
		fmt.Fprintf(&key, "%#v\n", *t)
	}
	return key.String()
}

// standAt puts a fault between two events where their calls meet, with a note at the event if that lies deeper.
func standAt(f *launch.Fault, event, other symbolic.Point, note string) {
	meeting := model.Meeting(event, other)
	if f.Site = model.Site(meeting); meeting != event {
		f.Notes = append(f.Notes, launch.Evidence{Site: model.Site(event), Message: note})
	}
}
