package dataflow

import (
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// modelStandard knows where the standard library's memory comes from, and the usual
// ways to read and write it. A vector or a unique_ptr is laid out as one pointer.
func (h *host) modelStandard(c *call) *term {
	switch c.class {
	case "vector":
		return h.modelVector(c)
	case "array":
		return h.modelElements(c, func() *term { return c.args[0] })
	case "unique_ptr":
		return h.modelUniquePointer(c)
	case "__normal_iterator":
		if c.Name == "operator*" {
			return h.load(c.args[0], pointerSize)
		} else if c.Name == "operator++" && len(c.args) == 1 {
			return c.args[0]
		}
	case "":
		return h.modelFunction(c)
	}
	// A stream prints what it is given, and changes none of it.
	if c.Name == "operator<<" {
		return h.symbol()
	}
	return nil
}

func (h *host) onHeap(c *call, size *term) *term {
	return h.allocate(object{storage: heapStorage, place: &c.node.Place, size: size})
}

func (h *host) modelFunction(c *call) *term {
	touch := func(i int, size *term, writes bool) {
		if h.kind(c.nodes[i].Type) == frontend.Pointer {
			h.access(h.argument(c, i), size, writes, c.nodes[i])
		} else if h.className(c.nodes[i].Type, standardLibrary) == "__normal_iterator" {
			h.access(h.load(c.args[i], pointerSize), size, writes, c.nodes[i])
		}
	}
	switch name, n := strings.TrimPrefix(c.Name, "__builtin_"), len(c.args); {
	case name == "malloc" && n == 1:
		return h.onHeap(c, c.args[0])
	case name == "calloc" && n == 2:
		return h.onHeap(c, h.multiply(c.args[0], c.args[1]))
	case name == "operator new" || name == "aligned_alloc" || name == "realloc":
		return h.onHeap(c, nil)
	case name == "make_unique":
		return h.snapshot(h.temporary(pointerSize, h.onHeap(c, nil)))
	case (name == "free" || name == "operator delete") && n > 0:
		h.free(c.args[0], c.node)
		return h.zero
	case (name == "memcpy" || name == "memmove" || name == "memcmp") && n == 3:
		touch(1, c.args[2], false)
		touch(0, c.args[2], name != "memcmp")
	case name == "memset" && n == 3:
		touch(0, c.args[2], true)
	case (name == "fill" || name == "fill_n" || name == "iota" || name == "generate" || name == "sort") && n >= 2:
		touch(0, nil, true)
	case (name == "fwrite" || name == "accumulate" || name == "equal" || name == "copy" || name == "copy_n") && n >= 3:
		touch(0, nil, false)
	case name == "operator!=" || name == "operator==" || name == "operator<<":
		return h.symbol()
	}
	return nil
}

func (h *host) modelVector(c *call) *term {
	if !c.HasObject() {
		return nil
	}
	this, args := c.args[0], h.unit.Type(c.Class).Record.Args
	data := func() *term {
		pointer := h.load(this, pointerSize)
		if o := h.objectOf(pointer); o.storage == unknownStorage && !pointer.isConstant() && len(args) == 2 {
			if h.className(args[1].Type, standardLibrary) == "allocator" {
				o.storage = heapStorage
			}
			if this.object != nil {
				o.name, o.place = this.object.name, this.object.place
			}
		}
		return pointer
	}
	switch {
	case c.Kind == frontend.Constructor && len(c.args) > 1 && h.kind(c.nodes[1].Type) == frontend.Integer && len(args) > 0:
		h.store(this, pointerSize, h.symbol())
		h.store(h.at(this, pointerSize), indexSize, c.args[1])
		h.objectOf(data()).size = h.multiply(c.args[1], h.constant(h.size(args[0].Type)))
		return this
	case c.Kind == frontend.Destructor:
		h.expire(data())
		return h.zero
	case c.Name == "size":
		return h.load(h.at(this, pointerSize), indexSize)
	}
	return h.modelElements(c, data)
}

// modelElements handles the members that vector and array have in common.
func (h *host) modelElements(c *call, data func() *term) *term {
	switch c.Name {
	case "data", "front":
		return data()
	case "operator[]", "at":
		if c.node.Has(frontend.Object) {
			return h.element(data(), c.args[1], c.node.Type)
		}
	case "begin", "cbegin":
		if h.isAggregate(c.node.Type) {
			return h.snapshot(h.temporary(pointerSize, data()))
		}
		return data()
	case "end", "cend", "empty", "size":
		return h.symbol()
	}
	return nil
}

func (h *host) modelUniquePointer(c *call) *term {
	if !c.HasObject() {
		return nil
	}
	pointer := h.load(c.args[0], pointerSize)
	switch args := h.unit.Type(c.Class).Record.Args; {
	case c.Kind == frontend.Constructor && len(c.args) > 1 && h.kind(c.nodes[1].Type) == frontend.Pointer:
		h.store(c.args[0], pointerSize, h.argument(c, 1))
		return c.args[0]
	case c.Kind == frontend.Destructor && len(args) == 2 && h.className(args[1].Type, standardLibrary) == "default_delete":
		h.expire(pointer)
		return h.zero
	case c.Kind == frontend.Destructor:
		h.escape(c, true) // The deleter may wait.
	case c.named("get", "operator*", "operator->"):
		if this := c.args[0].object; this != nil && h.objectOf(pointer).name == "" {
			h.objectOf(pointer).name = this.name
		}
		return pointer
	case c.Name == "operator[]":
		return h.element(pointer, c.args[1], c.node.Type)
	}
	return nil
}
