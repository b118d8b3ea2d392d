package policy

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
)

// extensionPrefix starts the name of every vendor's aspect.
const extensionPrefix = "ext_"

// coreAspects are the aspects of SYCL 2020.
var coreAspects = []string{
	"cpu", "gpu", "accelerator", "custom", "emulated", "host_debuggable",
	"fp16", "fp64", "atomic64", "image", "online_compiler", "online_linker", "queue_profiling",
	"usm_device_allocations", "usm_host_allocations", "usm_atomic_host_allocations",
	"usm_shared_allocations", "usm_atomic_shared_allocations", "usm_system_allocations",
}

// CheckAspect fails for a name that is neither an aspect of SYCL 2020 nor, by its
// prefix, a vendor's.
func CheckAspect(name string) error {
	if slices.Contains(coreAspects, name) || strings.HasPrefix(name, extensionPrefix) {
		return nil
	}
	return errors.New(unknown("aspect", name, append(slices.Clip(coreAspects), extensionPrefix+"*")))
}

// shippedTargets each lack the aspect that they name, and no other.
var shippedTargets = []string{"no-fp64", "no-fp16", "no-atomic64"}

// Target is a device profile.
type Target struct {
	Name string
	// The device lacks just the aspect in without or, when that is empty, all
	// but those in has.
	without string
	has     []string
}

// Lacks reports whether the device lacks the named aspect. An internal aspect
// has no name, so no profile can list it, and none lacks it.
func (t *Target) Lacks(aspect string) bool {
	if t.without != "" {
		return aspect == t.without
	}
	return aspect != "" && !slices.Contains(t.has, aspect)
}

func findTarget(name string, defined map[string]targetTable) (*Target, error) {
	if name == none {
		return nil, nil
	}
	if table, ok := defined[name]; ok {
		return &Target{Name: name, has: table.Aspects}, nil
	}
	if slices.Contains(shippedTargets, name) {
		return &Target{Name: name, without: strings.TrimPrefix(name, "no-")}, nil
	}
	known := slices.Concat(shippedTargets, slices.Sorted(maps.Keys(defined)), []string{none})
	return nil, errors.New(unknown("target", name, known))
}

type encodedTarget struct {
	Name    string   `json:"name"`
	Without string   `json:"without,omitempty"`
	Has     []string `json:"has,omitzero"`
}

// MarshalJSON keeps the aspects too, so that a shard's report can carry the
// target to a merge that has no policy file.
func (t Target) MarshalJSON() ([]byte, error) {
	return json.Marshal(encodedTarget{Name: t.Name, Without: t.without, Has: t.has})
}

// UnmarshalJSON reverses MarshalJSON.
func (t *Target) UnmarshalJSON(data []byte) error {
	var e encodedTarget
	if err := json.Unmarshal(data, &e); err != nil {
		return err
	}
	*t = Target{Name: e.Name, without: e.Without, has: e.Has}
	return nil
}
