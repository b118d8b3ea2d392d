package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
)

// Comparison is what changed from the headers Against to Headers.
type Comparison struct {
	Headers string   `json:"headers"`
	Against string   `json:"against"`
	Changes []Change `json:"changes"`
}

// Change is a class that was "added", "removed" or "changed". Its Sort is "dialect"
// if that holds in either release.
type Change struct {
	Change string `json:"change"`
	Name   string `json:"name"`
	Sort   string `json:"sort"`
	Detail string `json:"detail,omitempty"`
}

// sorts is the order of a listing, with what matters most to the dialect first.
var sorts = []string{dialect.Dialect.String(), dialect.Undefined.String(), dialect.Nested.String(), dialect.Outside.String()}

func bySort(a, b string) int { return slices.Index(sorts, a) - slices.Index(sorts, b) }

// Compare lists what changed from one release to another.
func Compare(before, after *Inventory) *Comparison {
	c := &Comparison{Headers: after.Headers, Against: before.Headers, Changes: []Change{}}
	unmatched := map[string]Class{}
	for _, old := range before.Classes {
		unmatched[old.Name] = old
	}
	for _, now := range after.Classes {
		old, existed := unmatched[now.Name]
		delete(unmatched, now.Name)
		if !existed {
			c.Changes = append(c.Changes, Change{Change: "added", Name: now.Name, Sort: now.Sort})
		} else if detail := difference(before, old, after, now); detail != "" {
			c.Changes = append(c.Changes, Change{"changed", now.Name, slices.MinFunc([]string{old.Sort, now.Sort}, bySort), detail})
		}
	}
	for _, old := range unmatched {
		c.Changes = append(c.Changes, Change{Change: "removed", Name: old.Name, Sort: old.Sort})
	}
	slices.SortFunc(c.Changes, func(a, b Change) int { return cmp.Or(bySort(a.Sort, b.Sort), cmp.Compare(a.Name, b.Name)) })
	return c
}

// difference prefers the samples that both releases have. Without one, it can only
// go by what is written.
func difference(before *Inventory, old Class, after *Inventory, now Class) string {
	if old.Sort != now.Sort {
		return fmt.Sprintf("it was %s, and is %s: %s", old.Sort, now.Sort, now.Reason)
	}
	a, b, compared := old.facts, now.facts, false
	for _, sample := range a.Samples {
		i := slices.IndexFunc(b.Samples, func(s frontend.Sample) bool { return s.Name == sample.Name })
		if i < 0 {
			continue
		}
		compared = true
		if change := layoutChange(before, sample.Type, after, b.Samples[i].Type); change != "" && sample.Name != a.Name {
			return "in " + sample.Name + ", " + change
		} else if change != "" {
			return change
		}
	}
	switch {
	case !slices.Equal(a.Parameters, b.Parameters):
		return fmt.Sprintf("template parameters <%s> to <%s>", strings.Join(a.Parameters, ", "), strings.Join(b.Parameters, ", "))
	case compared:
		return ""
	case isDefined(a) && !isDefined(b):
		return "it is now only declared"
	case !isDefined(a) && isDefined(b):
		return "it was only declared"
	case !slices.Equal(slices.Compact(a.Definitions), slices.Compact(b.Definitions)):
		return "its members are written differently"
	}
	return ""
}

func isDefined(c frontend.Class) bool { return len(c.Samples)+len(c.Definitions) > 0 }

// DialectChanges counts the changes to dialect types.
func (c *Comparison) DialectChanges() (count int) {
	for _, change := range c.Changes {
		if change.Sort == dialect.Dialect.String() {
			count++
		}
	}
	return count
}
