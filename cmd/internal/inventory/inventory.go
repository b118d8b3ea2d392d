// Package inventory lists the classes of a set of SYCL headers, with how the
// dialect sorts each, and compares two such lists.
package inventory

import (
	"slices"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
)

// Inventory has the classes that are declared under a sycl namespace, by name.
type Inventory struct {
	Headers string  `json:"headers"`
	Classes []Class `json:"classes"`

	unit  *frontend.Unit
	table *dialect.Table
}

// Class is one class or class template.
type Class struct {
	Name   string `json:"name"`
	Sort   string `json:"sort"`
	Reason string `json:"reason"`
	Place  string `json:"place"`

	facts frontend.Class
}

// New sorts the classes that were read with a unit.
func New(u *frontend.Unit, classes []frontend.Class, table *dialect.Table) *Inventory {
	inventory := &Inventory{Headers: u.Headers.Name, Classes: []Class{}, unit: u, table: table}
	for _, c := range classes {
		sort, reason := table.Explain(c.Name)
		if sort == dialect.Outside {
			continue
		}
		// A type says more than a name: it may be a trait, or not fit the dialect's parameters.
		if len(c.Samples) > 0 {
			best := max(slices.IndexFunc(c.Samples, func(s frontend.Sample) bool { return inventory.inDialect(s.Type) }), 0)
			sort, reason = table.Sort(u, c.Samples[best].Type)
		}
		inventory.Classes = append(inventory.Classes, Class{c.Name, sort.String(), reason, c.Place.String(), c})
	}
	return inventory
}

func (v *Inventory) inDialect(id frontend.TypeID) bool {
	sort, _ := v.table.Sort(v.unit, id)
	return sort == dialect.Dialect
}
