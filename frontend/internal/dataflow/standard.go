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
		if args := h.unit.Type(c.Class).Record.Args; c.Name == "size" && len(args) == 2 {
			return h.constant(args[1].Value)
		}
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
	switch isStream := strings.HasSuffix(c.class, "stream"); {
	case c.Name == "operator<<":
		return h.symbol() // A stream prints what it is given, and changes none of it.
	case isStream && c.Name == "operator>>" && len(c.args) == 2 && c.nodes[1].Has(frontend.Object):
		h.access(c.args[1], h.constant(h.size(c.nodes[1].Type)), true, c.nodes[1])
	case isStream && c.named("read", "write") && len(c.args) == 3:
		h.touch(c, 1, c.args[2], c.Name == "read")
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
	"copy": "r-w", "copy_n": "r-w", "transform": "r-w", "equal": "r-r", "mismatch": "r-r", "inner_product": "r-r",
	"accumulate": "r", "reduce": "r", "max_element": "r", "min_element": "r", "minmax_element": "r", "is_sorted": "r",
	"count": "r", "count_if": "r", "find": "r", "find_if": "r", "all_of": "r", "any_of": "r", "none_of": "r",
	"uninitialized_fill": "w", "uninitialized_fill_n": "w", "uninitialized_copy": "r-w", "uninitialized_copy_n": "r-w",
	"partial_sum": "r-w", "inclusive_scan": "r-w", "exclusive_scan": "r-w", "for_each": "r", "puts": "r", "fputs": "r",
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
	case name == "operator new" && n == 1 && h.kind(c.nodes[0].Type) == frontend.Integer:
		return h.onHeap(c, h.multiply(c.args[0], h.constant(h.size(h.unit.Type(c.node.Type).Elem))))
	case name == "operator new" || name == "aligned_alloc" || name == "realloc":
		return h.onHeap(c, nil)
	case name == "posix_memalign" && n == 3:
		pointer := h.onHeap(c, c.args[2])
		h.name(pointer, c.args[0])
		h.store(c.args[0], pointerSize, pointer)
		return h.symbol()
	case name == "data" && n == 1:
		return h.dataOf(c, 0)
	case name == "min" || name == "max" || name == "clamp":
		for i := range c.args {
			h.argument(c, i) // It reads them, though it takes references.
		}
	case name == "make_unique" || name == "make_shared":
		if h.keep(c); name == "make_unique" && h.mayAllocateItself(h.typeArg(c.node.Type)) {
			return h.symbol()
		}
		var size *term
		if made := h.unit.Type(h.typeArg(c.node.Type)); made.Kind == frontend.Array && n == 1 && name == "make_unique" {
			size = h.multiply(c.args[0], h.constant(h.size(made.Elem)))
		}
		return h.snapshot(h.temporary(pointerSize, h.onHeap(c, size)))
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
		uses := algorithms[name]
		if name == "transform" && n == 5 {
			uses = "r-rw"
		}
		for i, use := range uses {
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

// dataOf points to the elements of an argument that is a vector, a string or an array. It
// is nil for any other.
func (h *host) dataOf(c *call, i int) *term {
	this, t := c.args[i], c.nodes[i].Type
	switch name := h.className(t, standardLibrary); {
	case name == "array" || h.kind(t) == frontend.Array:
		return this
	case name != "vector" && name != "basic_string":
		return nil
	}
	pointer, args := h.load(this, pointerSize), h.unit.Type(t).Record.Args
	if o := h.objectOf(pointer); o.storage == unknownStorage && !pointer.isConstant() && len(args) >= 2 {
		if h.className(args[len(args)-1].Type, standardLibrary) == "allocator" {
			o.storage = heapStorage
		}
		o.size = h.multiply(h.load(h.at(this, pointerSize), indexSize), h.constant(h.size(args[0].Type)))
		if this.object != nil {
			o.name, o.place = this.object.name, this.object.place
		}
	}
	return pointer
}

func (h *host) modelVector(c *call) *term {
	if !c.HasObject() || h.className(c.nodes[0].Type, standardLibrary) != c.class {
		return nil
	}
	this, args := c.args[0], h.unit.Type(c.Class).Record.Args
	length := func() *term { return h.load(h.at(this, pointerSize), indexSize) }
	data := func() *term { return h.dataOf(c, 0) }
	switch {
	case c.Kind == frontend.Constructor && len(c.args) > 1 && h.kind(c.nodes[1].Type) == frontend.Integer && len(args) > 0:
		h.store(this, pointerSize, h.symbol())
		h.store(h.at(this, pointerSize), indexSize, c.args[1])
		data()
		return this
	case (c.Kind == frontend.Constructor || c.Name == "assign") && len(c.args) > 2:
		h.touch(c, 1, nil, false)
	case c.Name == "insert" && len(c.args) == 4 && c.nodes[2].Type == c.nodes[3].Type:
		h.touch(c, 2, nil, false)
	case c.Name == "back" && c.node.Has(frontend.Object):
		return h.element(data(), h.add(length(), h.constant(-1)), c.node.Type)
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
	} else if c.Kind == frontend.Constructor && len(c.args) > 1 {
		if data := h.dataOf(c, 1); data != nil {
			h.store(c.args[0], pointerSize, data)
			return c.args[0]
		}
	}
	return h.modelElements(c, func() *term { return h.load(c.args[0], pointerSize) })
}

// modelSharedPointer knows of no end to the object's life, since copies may outlive this one.
func (h *host) modelSharedPointer(c *call) *term {
	switch {
	case c.Kind == frontend.Destructor:
		h.escape(c, false) // The deleter is unseen.
	case c.Kind == frontend.Constructor && len(c.args) > 1 && h.kind(c.nodes[1].Type) == frontend.Pointer:
		h.keep(c)
		h.store(c.args[0], pointerSize, h.argument(c, 1))
		return c.args[0]
	case c.named("get", "operator*", "operator->"):
		return h.owned(c)
	case c.Name == "operator[]":
		return h.element(h.owned(c), c.args[1], c.node.Type)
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
		return h.element(h.owned(c), c.args[1], c.node.Type)
	}
	return nil
}
