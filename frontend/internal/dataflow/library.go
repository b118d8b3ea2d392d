package dataflow

import (
	"math"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// The SYCL library is known by the names that the specification gives, never by
// its bodies, so that every implementation's headers give the same results. An id
// or a range is laid out as its numbers, and an nd_range as its two ranges.
const (
	axes      = 3
	indexSize = 8
)

var indexOperators = map[string]frontend.Operator{
	"operator+": frontend.Add, "operator-": frontend.Subtract, "operator*": frontend.Multiply,
	"operator/": frontend.Divide, "operator%": frontend.Remainder,
	"operator<<": frontend.ShiftLeft, "operator>>": frontend.ShiftRight, "operator&": frontend.BitAnd,
	"operator<": frontend.Less, "operator>": frontend.Greater, "operator<=": frontend.LessOrEqual,
	"operator>=": frontend.GreaterOrEqual, "operator==": frontend.Equal, "operator!=": frontend.NotEqual,
}

// modelShared gives the result of a library call that means the same on the host
// and on the device, or else nil.
func (m *machine) modelShared(c *call) *term {
	switch {
	case len(c.args) == 0:
		return nil
	case c.library == syclLibrary && m.isCopy(c):
		size := m.size(c.nodes[0].Type)
		m.world.access(c.args[1], m.constant(size), false, c.nodes[1])
		m.world.access(c.args[0], m.constant(size), true, c.nodes[0])
		m.store(c.args[0], size, m.snapshot(c.args[1]))
		return c.args[0]
	case c.library == syclLibrary && c.HasObject() && m.className(c.objectType(), syclLibrary) == "vec":
		return m.modelVec(c)
	case c.library == syclLibrary && (m.isIndex(c.nodes[0].Type) || m.isIndex(c.node.Type) && indexOperators[c.Name] != 0):
		return m.modelIndex(c)
	case c.library == syclLibrary && c.class == "nd_range":
		return m.modelNDRange(c)
	case c.library == syclLibrary && c.Kind == frontend.Method && m.hasCount(c.objectType()):
		return m.modelCount(c)
	case c.class != "":
		return nil
	}
	switch name := strings.TrimPrefix(c.Name, "__builtin_"); name {
	case "move", "forward", "addressof", "__addressof", "as_const", "launder":
		if len(c.args) == 1 {
			return c.args[0]
		}
	case "expect":
		return c.args[0]
	case "min", "max":
		return m.modelExtreme(c)
	case "mul24", "mad24":
		product := m.multiply(m.argument(c, 0), m.argument(c, 1))
		if name == "mad24" {
			return m.add(product, m.argument(c, 2))
		}
		return product
	case "ceil", "ceilf", "floor", "floorf":
		if x := m.convert(m.argument(c, 0), c.nodes[0].Type, c.node.Type); x.isConstant() && name[0] == 'c' {
			return m.float(math.Ceil(x.asFloat()))
		} else if x.isConstant() {
			return m.float(math.Floor(x.asFloat()))
		}
	case "swap":
		if size := m.size(c.nodes[0].Type); len(c.args) == 2 {
			a, b := m.argument(c, 0), m.argument(c, 1)
			m.store(c.args[0], size, b)
			m.store(c.args[1], size, a)
			return m.zero
		}
	}
	return nil
}

func (m *machine) isCopy(c *call) bool {
	return (c.Kind == frontend.Constructor || c.Name == "operator=") && len(c.args) == 2 && c.nodes[0].Type == c.nodes[1].Type
}

// modelVec keeps the elements of a vec apart, since only some may differ between work-items.
func (m *machine) modelVec(c *call) *term {
	args := m.unit.Type(c.objectType()).Record.Args
	if len(args) == 0 || m.isAggregate(args[0].Type) {
		return nil
	}
	element := args[0].Type
	switch i := slices.Index([]string{"x", "y", "z", "w"}, c.Name); {
	case c.Kind == frontend.Constructor && len(c.args) > 2 && !slices.ContainsFunc(c.nodes[1:], func(n *frontend.Node) bool { return m.isAggregate(n.Type) }):
		for i, n := range c.nodes[1:] {
			m.store(m.at(c.args[0], int64(i)*m.size(element)), m.size(element), m.convert(m.argument(c, i+1), n.Type, element))
		}
		return c.args[0]
	case !c.node.Has(frontend.Object) || m.isAggregate(c.node.Type):
	case i >= 0:
		return m.element(c.args[0], m.constant(int64(i)), element)
	case c.Name == "operator[]":
		return m.element(c.args[0], c.args[1], element)
	}
	return nil
}

func (m *machine) modelExtreme(c *call) *term {
	if len(c.args) != 2 || m.kind(c.node.Type) != frontend.Integer {
		return nil
	}
	a, b := m.argument(c, 0), m.argument(c, 1)
	less := m.binary(frontend.Less, a, b, false)
	if c.Name == "max" {
		a, b = b, a
	}
	if c.node.Has(frontend.Object) {
		return m.temporary(m.size(c.node.Type), m.choice(less, a, b))
	}
	return m.choice(less, a, b)
}

// temporary is the address of a new object that holds some values of one size.
func (m *machine) temporary(size int64, values ...*term) *term {
	pointer := m.allocate(object{storage: stackStorage})
	for i, value := range values {
		m.store(m.at(pointer, int64(i)*size), size, value)
	}
	return pointer
}

func (m *machine) isIndex(t frontend.TypeID) bool {
	name := m.className(t, syclLibrary)
	return name == "id" || name == "range" || name == "array"
}

// component is one dimension of an argument that is an id or a range, or a number.
func (m *machine) component(c *call, i int, dimension int64) *term {
	if m.isIndex(c.nodes[i].Type) {
		return m.load(m.at(c.args[i], dimension*indexSize), indexSize)
	}
	return m.argument(c, i)
}

// product is the size of an argument that is a range.
func (m *machine) product(c *call, i int) *term {
	product := m.one
	for d := range m.dimensions(c.nodes[i].Type) {
		product = m.multiply(product, m.component(c, i, d))
	}
	return product
}

func (m *machine) index(dimensions int64, component func(dimension int64) *term) *term {
	values := make([]*term, dimensions)
	for d := range dimensions {
		values[d] = component(d)
	}
	return m.snapshot(m.temporary(indexSize, values...))
}

func (m *machine) modelIndex(c *call) *term {
	this, dimensions := c.args[0], m.dimensions(c.nodes[0].Type)
	op := indexOperators[c.Name]
	combined := func() *term {
		return m.index(m.dimensions(c.node.Type), func(d int64) *term {
			return m.binary(op, m.component(c, 0, d), m.component(c, 1, d), false)
		})
	}
	switch {
	case c.Kind == frontend.Constructor && len(c.args) == 1:
		m.store(this, dimensions*indexSize, m.zero)
		return this
	case c.Kind == frontend.Constructor && (len(c.args) > 2 || !m.isAggregate(c.nodes[1].Type)):
		for i := range c.args[1:] {
			m.store(m.at(this, int64(i)*indexSize), indexSize, m.argument(c, i+1))
		}
		return this
	case c.Kind == frontend.Constructor && m.isIndex(c.nodes[1].Type):
		m.store(this, dimensions*indexSize, m.snapshot(c.args[1]))
		return this
	case c.named("operator[]", "get") && len(c.args) == 2:
		element := m.moved(this, m.multiply(c.args[1], m.constant(indexSize)))
		if c.node.Has(frontend.Object) {
			return element
		}
		return m.load(element, indexSize)
	case c.Name == "size" || strings.HasPrefix(c.Name, "operator ") && m.kind(c.node.Type) == frontend.Integer:
		return m.product(c, 0)
	case c.named("operator++", "operator--"):
		m.store(this, dimensions*indexSize, m.opaque(0, m.digest(m.snapshot(this))))
		return nil
	case len(c.args) != 2:
		return nil
	case op == 0:
		if op = indexOperators[strings.TrimSuffix(c.Name, "=")]; op == 0 {
			return nil
		}
		m.store(this, dimensions*indexSize, combined())
		return this
	case m.isIndex(c.node.Type):
		return combined()
	case dimensions == 1:
		return m.binary(op, m.component(c, 0, 0), m.component(c, 1, 0), false)
	}
	return nil
}

func (m *machine) modelNDRange(c *call) *term {
	size := m.dimensions(c.Class) * indexSize
	switch {
	case c.Kind == frontend.Constructor && len(c.args) >= 3:
		m.store(c.args[0], size, m.snapshot(c.args[1]))
		m.store(m.at(c.args[0], size), size, m.snapshot(c.args[2]))
		return c.args[0]
	case c.Name == "get_global_range":
		return m.snapshot(c.args[0])
	case c.Name == "get_local_range":
		return m.snapshot(m.at(c.args[0], size))
	}
	return nil
}

// hasCount holds for a buffer or an accessor, which is laid out as its number of elements.
func (m *machine) hasCount(t frontend.TypeID) bool {
	name := m.className(t, syclLibrary)
	return (name == "buffer" || name == "accessor" || name == "local_accessor") && m.size(t) >= indexSize
}

func (m *machine) modelCount(c *call) *term {
	switch c.Name {
	case "size", "get_count":
		return m.load(c.args[0], indexSize)
	case "byte_size", "get_size":
		size := m.size(m.typeArg(c.objectType()))
		return m.multiply(m.load(c.args[0], indexSize), m.intern(shape{kind: constantTerm, n: size, sizeOf: int32(size)}))
	case "get_range":
		count, dimensions := m.load(c.args[0], indexSize), m.dimensions(c.node.Type)
		return m.index(dimensions, func(d int64) *term {
			if dimensions == 1 {
				return count
			}
			return m.opaque(d, count)
		})
	}
	return nil
}
