package extract

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Prefix is what must be remembered about a header that is being precompiled,
// since libclang lists nothing that a precompiled header holds.
type Prefix struct {
	// HasDeviceCode means that using the header would hide kernels or their
	// attributes.
	HasDeviceCode bool
	// Instantiations identifies, in order, the functions that it instantiates,
	// and the literals that those use as doubles.
	Instantiations []uint64
	// Index brings some of those back into view.
	Index []string
}

// InspectPrefix looks at a header before it is saved.
func InspectPrefix(tu *libclang.Unit, opts Options) Prefix {
	x := newExtractor(tu, opts)
	found := x.findRoots()
	prefix := Prefix{HasDeviceCode: len(found.launches)+len(found.free)+len(found.externals)+len(x.marks) > 0 || found.main}
	seen := map[uintptr]bool{}
	for _, c := range x.top {
		if !c.Kind.IsFunction() || seen[c.ID()] {
			continue
		}
		seen[c.ID()] = true
		name := lookupName(c)
		if !canBeImplicit(name) || !isHideable(c) {
			continue
		}
		if subject := subjectOf(c); subject.Kind == libclang.RecordType {
			prefix.Instantiations = append(prefix.Instantiations, instantiationKey(name, subject))
			if entry := cmp.Or(x.indexEntry(c), x.getterEntry(c)); entry != "" {
				prefix.Index = append(prefix.Index, entry)
			}
		}
	}
	prefix.Instantiations = slices.AppendSeq(prefix.Instantiations, maps.Keys(x.literalsNeedingDouble(true)))
	slices.Sort(prefix.Instantiations)
	return prefix
}

// IndexSource is the text to read after a precompiled header, given its Index.
func IndexSource(index []string) string {
	return indexTemplate + strings.Join(slices.Compact(slices.Sorted(slices.Values(index))), "")
}
