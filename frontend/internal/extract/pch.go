package extract

import (
	"maps"
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Prefix is what must be remembered about a header that is being precompiled,
// since libclang lists nothing that a precompiled header holds.
type Prefix struct {
	// HasDeviceCode means that using the header would hide kernels or their
	// attributes.
	HasDeviceCode bool
	// Instantiations identifies, in order, the literals that its templates use as doubles.
	Instantiations []uint64
	// Index is no longer needed.
	Index []string
}

// InspectPrefix looks at a header before it is saved.
func InspectPrefix(tu *libclang.Unit, opts Options) Prefix {
	x := newExtractor(tu, opts)
	found := x.findRoots()
	return Prefix{
		HasDeviceCode:  len(found.launches)+len(found.free)+len(found.externals) > 0 || x.HasMarks() || found.main,
		Instantiations: slices.Sorted(maps.Keys(x.literalsNeedingDouble(true))),
	}
}

// IndexSource is no longer needed.
func IndexSource([]string) string { return "" }
