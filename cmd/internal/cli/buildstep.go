package cli

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/cmd/internal/batch"
	"github.com/syclcheck/syclcheck/cmd/internal/output"
)

// buildStep tells Ninja or Make that a check passed, and when to run it again.
type buildStep struct {
	stamp, depfile string
	inputs         map[string]bool
	outputs        *output.Writer
}

func newBuildStep(stamp, depfile string, r *reading) (*buildStep, error) {
	if depfile != "" && stamp == "" {
		return nil, errors.New("--depfile needs --stamp, which is its rule's target")
	}
	r.options.ListFiles = depfile != ""
	// However this run ends, the last one's pass must not stand.
	if err := r.outputs.Remove(stamp); err != nil {
		return nil, err
	}
	return &buildStep{stamp, depfile, map[string]bool{}, &r.outputs}, nil
}

func (s *buildStep) depend(o batch.Outcome) {
	if s.depfile == "" {
		return
	}
	for _, path := range append(o.Files, o.Command.File, o.Policy.Path(), o.Policy.Baseline().Value) {
		if path != "" {
			s.inputs[path] = true
		}
	}
}

func (s *buildStep) finish(passed bool) error {
	if s.depfile != "" {
		escape := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$").Replace
		var rule strings.Builder
		rule.WriteString(escape(s.stamp) + ":")
		for _, path := range slices.Sorted(maps.Keys(s.inputs)) {
			rule.WriteString(" \\\n  " + escape(path))
		}
		if err := s.outputs.Write(s.depfile, []byte(rule.String()+"\n")); err != nil {
			return err
		}
	}
	if s.stamp == "" || !passed {
		return nil
	}
	return s.outputs.Write(s.stamp, nil)
}
