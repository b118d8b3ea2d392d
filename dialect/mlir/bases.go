package mlir

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// dialectBase is the first dialect type on the way from a class to its base, or
// the class itself if there is none. Only from there on are casts sycl.cast.
func (c *converter) dialectBase(derived, base frontend.TypeID) frontend.TypeID {
	for at := derived; ; {
		if c.definition(at) != nil {
			return at
		}
		next, found := c.baseTowards(at, base)
		if !found {
			return derived
		}
		at = next
	}
}

// baseTowards finds the direct base of a class that is, or derives from, base.
func (c *converter) baseTowards(derived, base frontend.TypeID) (frontend.TypeID, bool) {
	if r := c.unit.Type(derived).Record; r != nil && derived != base {
		for _, direct := range r.Bases {
			if _, leads := c.baseTowards(direct, base); leads || direct == base {
				return direct, true
			}
		}
	}
	return 0, false
}

// castPath lists the types that sycl.cast goes through from a class to its
// base. It is nil when the dialect does not know the way.
func (c *converter) castPath(derived, base frontend.TypeID) []frontend.TypeID {
	if derived == base {
		return nil
	}
	from, to := c.definition(derived), c.definition(base)
	if from == nil || to == nil {
		return nil
	}
	if slices.Contains(from.Bases, to) {
		return []frontend.TypeID{base}
	}
	for _, direct := range c.unit.Type(derived).Record.Bases {
		if slices.Contains(from.Bases, c.definition(direct)) {
			if rest := c.castPath(direct, base); rest != nil {
				return append([]frontend.TypeID{direct}, rest...)
			}
		}
	}
	return nil
}
