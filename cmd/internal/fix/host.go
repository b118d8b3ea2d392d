package fix

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/policy/report"
)

// hostCode protects the code that only the host compiles, which no trial parses. It
// may instantiate a template with double, or assert a constexpr function's result.
type hostCode struct {
	*Verifier
	scanner *reader.Reader
	// branches says of each file whether it tells the host from the device.
	branches map[string]bool
}

// veto says which file may have such code that depends on one of the fixes, or gives "".
func (h *hostCode) veto(fixes []report.Fix) string {
	var name string
	for _, fix := range fixes {
		at := h.positionOf(fix)
		if !h.inTemplate[at] && !h.inConstexpr[at] {
			continue
		}
		for s, seen := range h.sources {
			// The source may include the fixed file for the host alone.
			i := slices.IndexFunc(seen.files, h.hasBranches)
			if i >= 0 && h.scanner.MayInclude(reader.Request{Command: s.Command, Snapshot: h.Snapshot}, at.path) {
				name = firstName(name, filepath.Base(seen.files[i]))
			}
		}
	}
	if name == "" {
		return ""
	}
	return name + " tests __SYCL_DEVICE_ONLY__, and its host code may depend on this function"
}

func (h *hostCode) hasBranches(path string) bool {
	if _, known := h.branches[path]; !known {
		file, err := h.Snapshot.Read(path)
		h.branches[path] = err != nil || bytes.Contains(file.Text, []byte("__SYCL_DEVICE_ONLY__"))
	}
	return h.branches[path]
}
