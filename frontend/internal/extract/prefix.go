package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Prefix is what must be remembered about a header that is being precompiled,
// since libclang lists nothing that a precompiled header holds.
type Prefix struct {
	// HasDeviceCode means that using the header would hide kernels or their
	// attributes.
	HasDeviceCode bool
	// Instantiations identifies, in order, the functions that it instantiates.
	Instantiations []uint64
}

// InspectPrefix looks at a header before it is saved.
func InspectPrefix(tu *libclang.Unit, opts Options) Prefix {
	x := newExtractor(tu, opts)
	found := x.findRoots()
	prefix := Prefix{HasDeviceCode: len(found.launches)+len(found.externals)+len(x.marks) > 0 || found.main}
	for _, c := range x.top {
		if !c.Kind.IsFunction() {
			continue
		}
		if name := lookupName(c); canBeImplicit(name) {
			if subject := subjectOf(c); subject.Kind == libclang.RecordType {
				prefix.Instantiations = append(prefix.Instantiations, instantiationKey(name, subject))
			}
		}
	}
	slices.Sort(prefix.Instantiations)
	prefix.Instantiations = slices.Compact(prefix.Instantiations)
	return prefix
}
