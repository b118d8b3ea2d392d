package dataflow

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// modelStandard knows where the standard library's memory comes from, and the usual
// ways to read and write it. A container or a smart pointer starts with its pointer.
func (h *host) modelStandard(c *call) *term {
	if c.Kind == frontend.Destructor || c.named("reset", "clear", "pop_back", "erase") {
		h.destroyElements(c)
	} else if c.Kind == frontend.Method && (strings.Contains(c.class, "atomic") || strings.Contains(c.class, "future") || strings.Contains(c.class, "semaphore")) {
		h.awaitAll(func(command *command) bool { return command.isHostTask }) // A task may say in this way that it is done.
	}
	switch c.class {
	case "vector", "basic_string":
		return h.modelVector(c)
	case "span":
		return h.modelSpan(c)
	case "shared_ptr", "__shared_ptr", "__shared_ptr_access":
		return h.modelSharedPointer(c)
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

// destroyElements allows for the destructors that a container or a smart pointer runs.
func (h *host) destroyElements(c *call) {
	if element := h.typeArg(c.Class); h.isUsersClass(element) && h.leadsTo(element, "queue", "event") {
		h.escape(c, false)
	}
	if h.leadsTo(c.Class, "buffer") {
		h.awaitAll(func(command *command) bool { return command.hasBuffers })
	}
}

func (h *host) isUsersClass(t frontend.TypeID) bool {
	r := h.unit.Type(t).Record
	return r != nil && r.Place.User
}

// mayAllocateItself holds for a class that may have or inherit an operator new.
func (h *host) mayAllocateItself(t frontend.TypeID) bool {
	return h.isUsersClass(t) && (len(h.unit.Type(t).Record.Bases) > 0 ||
		slices.ContainsFunc(h.unit.Functions, func(f frontend.Function) bool { return f.Class == t && f.Name == "operator new" }))
}

func (h *host) onHeap(c *call, size *term) *term {
	return h.allocate(object{storage: heapStorage, place: &c.node.Place, size: size})
}

// algorithms says what some functions do through each argument: read, write or neither.
var algorithms = map[string]string{
	"fill": "w", "fill_n": "w", "iota": "w", "generate": "w", "generate_n": "w", "sort": "w", "stable_sort": "w", "reverse": "w", "shuffle": "w",
	"copy": "r-w", "copy_n": "r-w", "transform": "r", "equal": "r-r", "mismatch": "r-r", "inner_product": "r-r",
	"accumulate": "r", "reduce": "r", "max_element": "r", "min_element": "r", "minmax_element": "r", "is_sorted": "r",
	"count": "r", "count_if": "r", "find": "r", "find_if": "r", "all_of": "r", "any_of": "r", "none_of": "r",
	"fread": "w", "fwrite": "r", "strlen": "r", "strcpy": "wr", "strcmp": "rr",
}

// touch reads or writes through an argument, if that is a pointer or an iterator.
func (h *host) touch(c *call, i int, size *term, writes bool) {
	if h.kind(c.nodes[i].Type) == frontend.Pointer {
		h.access(h.argument(c, i), size, writes, c.nodes[i])
	} else if h.className(c.nodes[i].Type, standardLibrary) == "__normal_iterator" {
		h.access(h.load(c.args[i], pointerSize), size, writes, c.nodes[i])
	}
}

func (h *host) modelFunction(c *call) *term {
	switch name, n := strings.TrimPrefix(c.Name, "__builtin_"), len(c.args); {
	case name == "malloc" && n == 1:
		return h.onHeap(c, c.args[0])
	case name == "calloc" && n == 2:
		return h.onHeap(c, h.multiply(c.args[0], c.args[1]))
	case name == "operator new" || name == "aligned_alloc" || name == "realloc":
		return h.onHeap(c, nil)
	case name == "make_unique" || name == "make_shared":
		if h.keep(c); name == "make_unique" && h.mayAllocateItself(h.typeArg(c.node.Type)) {
			return h.symbol()
		}
		return h.snapshot(h.temporary(pointerSize, h.onHeap(c, nil)))
	case (name == "free" || name == "operator delete") && n > 0:
		h.free(c.args[0], c.node)
		return h.zero
	case (name == "memcpy" || name == "memmove" || name == "memcmp") && n == 3:
		h.touch(c, 1, c.args[2], false)
		h.touch(c, 0, c.args[2], name != "memcmp")
	case name == "memset" && n == 3:
		h.touch(c, 0, c.args[2], true)
	case n > 0 && n >= len(algorithms[name]) && algorithms[name] != "":
		// An execution policy may send the work to a device.
		if h.isAggregate(c.nodes[0].Type) && h.className(c.nodes[0].Type, standardLibrary) != "__normal_iterator" {
			return nil
		}
		for i, use := range algorithms[name] {
			if use != '-' {
				h.touch(c, i, nil, use == 'w')
			}
		}
	case name == "operator!=" || name == "operator==":
		for i, operand := range c.nodes {
			if h.className(operand.Type, standardLibrary) == "vector" {
				h.access(h.load(c.args[i], pointerSize), nil, false, operand)
			}
		}
		return h.symbol()
	case name == "operator<<":
		// A pointer to characters is printed as a string, and any other as an address.
		if t := h.unit.Type(c.nodes[n-1].Type); t.Kind == frontend.Pointer && h.kind(t.Elem) == frontend.Integer && h.size(t.Elem) == 1 {
			h.touch(c, n-1, nil, false)
		}
		return h.symbol()
	}
	return nil
}

func (h *host) modelVector(c *call) *term {
	if !c.HasObject() {
		return nil
	}
	this, args := c.args[0], h.unit.Type(c.Class).Record.Args
	length := func() *term { return h.load(h.at(this, pointerSize), indexSize) }
	data := func() *term {
		pointer := h.load(this, pointerSize)
		if o := h.objectOf(pointer); o.storage == unknownStorage && !pointer.isConstant() && len(args) >= 2 {
			if h.className(args[len(args)-1].Type, standardLibrary) == "allocator" {
				o.storage = heapStorage
			}
			o.size = h.multiply(length(), h.constant(h.size(args[0].Type)))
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
		data()
		return this
	case (c.Kind == frontend.Constructor || c.Name == "assign") && len(c.args) > 2:
		h.touch(c, 1, nil, false)
	case c.Name == "push_back":
		h.argument(c, 1) // It reads the value.
	case c.Kind == frontend.Destructor && len(args) > 0 && h.isUsersClass(args[len(args)-1].Type):
		h.escape(c, false) // The allocator may wait, or keep the memory in a pool.
		return h.zero
	case c.Kind == frontend.Destructor:
		h.expire(data())
		return h.zero
	case c.Name == "size":
		return length()
	}
	return h.modelElements(c, data)
}

// modelSpan serves sycl::span too.
func (h *host) modelSpan(c *call) *term {
	if c.Kind == frontend.Constructor && len(c.args) == 3 && h.kind(c.nodes[1].Type) == frontend.Pointer {
		h.store(c.args[0], pointerSize, h.argument(c, 1))
		return c.args[0]
	}
	return h.modelElements(c, func() *term { return h.load(c.args[0], pointerSize) })
}

// modelSharedPointer knows of no end to the object's life, since copies may outlive this one.
func (h *host) modelSharedPointer(c *call) *term {
	switch {
	case c.Kind == frontend.Destructor:
		h.escape(c, false) // The deleter is unseen.
	case c.named("get", "operator*", "operator->"):
		return h.owned(c)
	}
	return nil
}

// owned is what a smart pointer points to, which takes its name.
func (h *host) owned(c *call) *term {
	pointer := h.load(c.args[0], pointerSize)
	if this := c.args[0].object; this != nil && h.objectOf(pointer).name == "" {
		h.objectOf(pointer).name = this.name
	}
	return pointer
}

// modelElements handles the members that containers have in common.
func (h *host) modelElements(c *call, data func() *term) *term {
	switch c.Name {
	case "data", "c_str", "front":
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
		return h.owned(c)
	case c.Name == "operator[]":
		return h.element(pointer, c.args[1], c.node.Type)
	}
	return nil
}
