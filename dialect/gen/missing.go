package gen

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/syclcheck/syclcheck/dialect"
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
	kernels    int
	files      map[string]bool
	first      frontend.Place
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
			undefined[n] = m.note(u.Type(n.typ).Record, u.File, place)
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

func (m *Missing) note(r *frontend.Record, file string, place frontend.Place) *missingType {
	name, shape := r.QualifiedName(), shapeOf(r, m.table)
	t := m.types[name]
	if t == nil {
		t = &missingType{name: name, bare: r.Name, shape: shape, files: map[string]bool{}, first: place}
		m.types[name] = t
	}
	t.shape, t.files[file] = t.shape.meet(shape), true
	if comparePlaces(place, t.first) < 0 {
		t.first = place
	}
	return t
}

// Write writes the missing types alone, by name. The list format ranks them by
// the kernels that each blocks instead.
func (m *Missing) Write(w io.Writer, f Format) error {
	types := slices.SortedFunc(maps.Values(m.types), func(a, b *missingType) int { return cmp.Compare(a.name, b.name) })
	if f == listFormat {
		return m.rank(w, types)
	}
	l, err := additions(m.table, m.specs(types))
	if err != nil {
		return err
	}
	return write(w, f, l)
}

func (m *Missing) rank(w io.Writer, types []*missingType) error {
	var p page
	if len(types) == 0 {
		p.linef("No type is missing.")
	} else {
		slices.SortStableFunc(types, func(a, b *missingType) int {
			return cmp.Or(cmp.Compare(b.kernels, a.kernels), cmp.Compare(len(b.files), len(a.files)))
		})
		table := columns(&p)
		fmt.Fprintln(table, "TYPE\tKERNELS\tFILES\tFIRST USE")
		for _, t := range types {
			first := t.first
			first.File = displayPath(first.File)
			fmt.Fprintf(table, "%s\t%d\t%d\t%s\n", oneLine(t.name), t.kernels, len(t.files), oneLine(first.String()))
		}
		if err := table.Flush(); err != nil {
			return err
		}
		p.linef("")
	}
	p.linef("%s", m.coverage())
	_, err := p.WriteTo(w)
	return err
}

func (m *Missing) coverage() string {
	if m.kernels == 0 {
		return "The code has no kernels."
	}
	covered, noun := m.kernels-m.blocked, "kernels"
	if m.kernels == 1 {
		noun = "kernel"
	}
	tenths := 1000 * covered / m.kernels // rounded down, so that 100% means all
	return fmt.Sprintf("The dialect covers %d of %d %s (%d.%d%%).", covered, m.kernels, noun, tenths/10, tenths%10)
}

func displayPath(path string) string {
	if folder, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}
