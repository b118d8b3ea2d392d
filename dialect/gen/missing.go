package gen

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/dialect/internal/model"
	"github.com/syclcheck/syclcheck/frontend"
)

// Missing gathers the types that device code needs and a table lacks. It is not
// safe for concurrent use.
type Missing struct {
	table *dialect.Table
	types map[string]*missingType // by qualified name
	// nested holds the bare names of the classes that are fine as they are.
	nested           map[string]bool
	kernels, blocked int
}

type missingType struct {
	name, bare string
	shape      shape
	usage
	// known is the entry that the table had for a type that an ODS file lacks.
	known *model.Type
}

// NewMissing starts with no code.
func NewMissing(t *dialect.Table) *Missing {
	return &Missing{table: t, types: map[string]*missingType{}, nested: map[string]bool{}}
}

// Add notes the undefined types that a unit's kernels and SYCL_EXTERNAL
// functions reach, with those that are their template arguments. It keeps no
// reference to the unit, and the order of units does not matter.
func (m *Missing) Add(u *frontend.Unit) {
	g := &graph{unit: u, table: m.table, edges: map[node][]edge{}}
	var roots []edge
	for _, k := range u.Kernels {
		roots = append(roots, edge{node{function: k.Entry}, k.Place})
	}
	for _, id := range u.Externals {
		roots = append(roots, edge{node{function: id}, u.Function(id).Place})
	}
	reached := each(roots, g.reach)

	undefined := map[node]*missingType{}
	for n, place := range g.firstUses(roots) {
		switch g.class(n) {
		case dialect.Undefined:
			undefined[n] = m.note(u, u.Type(n.typ).Record, place)
		case dialect.Nested:
			m.nested[u.Type(n.typ).Record.Name] = true
		default:
		}
	}
	for _, nodes := range reached[:len(u.Kernels)] {
		var blockers []*missingType
		for _, n := range nodes {
			if t := undefined[n]; t != nil {
				blockers = appendNew(blockers, t)
			}
		}
		for _, t := range blockers {
			t.kernels++
		}
		m.kernels++
		m.blocked += min(len(blockers), 1)
	}
}

func (m *Missing) note(u *frontend.Unit, r *frontend.Record, place frontend.Place) *missingType {
	name, shape := r.QualifiedName(), shapeOf(r, m.table)
	t := m.types[name]
	var known *model.Type
	if origin := (*model.Table)(m.table).Definitions().Origin; origin != nil {
		known = origin.Dictionary.Entry(u, r)
	}
	if t == nil {
		t = &missingType{name: name, bare: r.Name, shape: shape, known: known}
		m.types[name] = t
	}
	if t.shape = t.shape.meet(shape); known != t.known {
		t.known = nil
	}
	t.add(u.File, place)
	return t
}

// Write writes the missing types alone, by name. The list format ranks them by
// the kernels that each blocks instead.
func (m *Missing) Write(w io.Writer, f Format) error {
	types := slices.SortedFunc(maps.Values(m.types), func(a, b *missingType) int { return cmp.Compare(a.name, b.name) })
	if f == listFormat {
		return m.rank(w, types)
	}
	l, err := additions(m.table, dialect.Spec{Types: m.specs(types)})
	if err != nil {
		return err
	}
	return write(w, f, l)
}

func (m *Missing) rank(w io.Writer, types []*missingType) error {
	slices.SortStableFunc(types, func(a, b *missingType) int { return a.compare(&b.usage) })
	rows := each(types, func(t *missingType) []string { return append([]string{t.name}, t.cells()...) })
	return writeRanking(w, "TYPE\tKERNELS\tFILES\tFIRST USE", rows, "No type is missing.", coverage("The dialect covers", m.kernels, m.blocked))
}
