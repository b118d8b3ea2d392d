package dataflow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// The values of usm::alloc::device and usm::alloc::unknown.
const (
	deviceKind  = 1
	unknownKind = 3
)

// pointerKind answers get_pointer_type, or gives nil.
func (h *host) pointerKind(pointer *term) *term {
	switch {
	case h.isHostPointer(pointer):
		return h.constant(unknownKind)
	case h.isDevicePointer(pointer):
		return h.constant(deviceKind)
	}
	return nil
}

// allocateUSM handles the malloc and aligned_alloc families. The typed ones count elements.
func (h *host) allocateUSM(c *call) *term {
	o := object{place: &c.node.Place, volatile: true}
	switch {
	case strings.HasSuffix(c.Name, "_device"):
		o.storage = deviceStorage
	case strings.HasSuffix(c.Name, "_shared") || strings.HasSuffix(c.Name, "_host"):
		o.storage = sharedStorage
	default:
		isKind := func(n *frontend.Node) bool { return h.kind(n.Type) == frontend.Integer }
		// The kind follows the queue or the context.
		if i := slices.IndexFunc(c.nodes, func(n *frontend.Node) bool { return h.isAggregate(n.Type) }); i >= 0 {
			if j := slices.IndexFunc(c.nodes[i:], isKind); j >= 0 && h.argument(c, i+j).is(deviceKind) {
				o.storage = deviceStorage
			}
		}
	}
	i := 0
	if strings.HasPrefix(c.Name, "aligned") {
		i = 1
	}
	if i >= len(c.args) || h.kind(c.node.Type) != frontend.Pointer || h.kind(c.nodes[i].Type) != frontend.Integer {
		return nil
	}
	count, element := c.args[i], h.size(h.unit.Type(c.node.Type).Elem)
	o.size = h.multiply(count, h.constant(element))
	if element > 1 && int64(count.sizeOf) == element {
		h.bytesForElements(c, element, nil)
		o.size = count
	}
	return h.allocate(o)
}

// transferSize gives the bytes that a copy or a fill moves, and checks their unit.
func (h *host) transferSize(c *call) *term {
	count, element := h.argument(c, 3), int64(1)
	switch c.Name {
	case "copy":
		element = h.size(h.unit.Type(c.nodes[1].Type).Elem)
	case "fill":
		element = h.size(c.nodes[2].Type)
		h.argument(c, 2) // The host reads the pattern.
	}
	if element > 1 && int64(count.sizeOf) == element && !h.fits(c, 1, h.multiply(count, h.constant(element))) {
		h.bytesForElements(c, element, nil)
		return count
	}
	for i := 1; i <= 2; i++ {
		if h.kind(c.nodes[i].Type) != frontend.Pointer {
			continue
		}
		base, offset := h.split(h.argument(c, i))
		o := h.objectOf(base)
		if o.size == nil || !offset.is(0) {
			continue
		}
		if element > 1 && alike(count, o.size) {
			h.bytesForElements(c, element, o)
			return count
		}
		if pointee := h.pointee(c.nodes[i]); c.named("memcpy", "memset") && pointee > 1 && count.sizeOf == 0 &&
			alike(h.multiply(count, h.constant(pointee)), o.size) && !count.is(pointee) && !h.fits(c, 3-i, count) {
			h.report(frontend.Fault{
				Kind: frontend.CopySize, Site: h.site(c.node), Subject: c.Name,
				Message: fmt.Sprintf("%s takes a size in bytes, but is given the number of elements of %s", quote(c.Name), describe(o)),
				Notes:   []frontend.Evidence{noteAt(o.place, fmt.Sprintf("it has that many elements, of %d bytes each", pointee))},
				Help:    "multiply it by the size of an element",
			})
			break
		}
	}
	return h.multiply(count, h.constant(element))
}

// fits reports whether some bytes are just what an operand was allocated with.
func (h *host) fits(c *call, operand int, bytes *term) bool {
	size := h.objectOf(h.argument(c, operand)).size
	return size != nil && alike(size, bytes)
}

// pointee is the size of what an argument pointed to before it became a void pointer.
func (h *host) pointee(n *frontend.Node) int64 {
	for n.Kind == frontend.ConvertNode && h.kind(n.Args[0].Type) == frontend.Pointer {
		n = n.Args[0]
	}
	return h.size(h.unit.Type(n.Type).Elem)
}

func (h *host) bytesForElements(c *call, element int64, whole *object) {
	f := frontend.Fault{
		Kind: frontend.CopySize, Site: h.site(c.node), Subject: c.Name,
		Message: fmt.Sprintf("%s takes a number of elements, but is given a size in bytes, which is %d times too many", quote(c.Name), element),
		Help:    "leave out the size of an element",
	}
	if whole != nil {
		f.Notes = []frontend.Evidence{noteAt(whole.place, describe(whole)+" has that many bytes")}
	}
	h.report(f)
}
