package frontend

// Body is what a function does, as a tree. All that C++ leaves unwritten is
// spelled out: loads, conversions, default arguments, the initialisers of bases
// and members, the calls of a range-based for loop, and destructors.
//
// An expression is one of three sorts, which its place in the tree decides:
//
//   - an object denotes storage, and has the Object flag;
//   - a value is a number, a pointer or a vector;
//   - an initialiser has a Struct or Array type and no Object flag. It fills the
//     storage that its parent names, as a C++ prvalue does.
//
// No expression has a Reference type. Where a reference is bound (a variable, a
// field, an argument or a result), the operand is the object that it refers to,
// and each mention of the reference denotes that object.
type Body struct {
	// Variables start with the parameters, in order. Locals and temporaries follow.
	Variables []Variable
	// Root is a BlockNode.
	Root *Node
	// Assumed are the conditions that the code states, but of which the compiler generates
	// nothing: those of [[assume]], and of assert under NDEBUG. An EmptyNode names each.
	Assumed []*Node
}

// Variable is a parameter, a local variable or a temporary.
type Variable struct {
	// Name is empty for a temporary and for an unnamed parameter.
	Name string
	// Type is a Reference for a reference, which has no storage of its own.
	Type  TypeID
	Place Place
	// Align is the alignment in bits that the declaration asks for, or zero.
	Align int
}

// Node is a statement or an expression. Its Kind says which fields it uses.
type Node struct {
	Kind  NodeKind
	Op    Operator
	Flags NodeFlags
	// Type is zero for a statement, and for an expression of type void.
	Type   TypeID
	Callee FunctionID
	// Args never holds nil: a part that is left out is an EmptyNode. They are
	// evaluated in order, unless the Kind says otherwise.
	Args  []*Node
	Index int
	Int   int64
	Float float64
	Text  string
	// Place is where a message should point: at a name, or else at the start.
	Place Place
	// Range is the node's text in Place.File. It is slow to find, so it is set only in the user's code,
	// for the host's calls, and for the calls of operators and their operands.
	Range Range
}

// Range is a stretch of a file. Lines and columns count from 1, in bytes, and
// the end is just after the last character.
type Range struct {
	Line, Column, EndLine, EndColumn int32
}

// Has reports whether the node has one of some flags.
func (n *Node) Has(flags NodeFlags) bool { return n.Flags&flags != 0 }

// Walk visits a node and then, if visit returns true, its arguments in order.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, arg := range n.Args {
			arg.Walk(visit)
		}
	}
}

// NodeFlags is a set of facts about a node.
type NodeFlags uint16

// The flags of nodes.
const (
	// Object marks an expression that denotes storage.
	Object NodeFlags = 1 << iota
	// ReadOnly marks an object whose type is const.
	ReadOnly
	// Volatile marks an object whose type is volatile.
	Volatile
	// Unwritten marks a node that the compiler adds to the source.
	Unwritten
	// Virtual marks a CallNode that goes through the virtual table. Callee is then
	// the method that was named, not the one that runs. It also marks a BaseNode
	// for a virtual base.
	Virtual
	// Extended marks a TemporaryNode that a reference keeps alive to the end of
	// the enclosing block.
	Extended
	// Precomputed marks a DeclareNode whose initialiser the compiler evaluates.
	// The device stores the result, and runs none of the calls in it.
	Precomputed
	// TestsLast marks the LoopNode of a do statement.
	TestsLast
	// Postfix marks an UpdateNode that gives the old value, not the object.
	Postfix
	// Zeroes marks a ConstructNode that clears the object first.
	Zeroes
	// Named marks an AggregateNode whose parts mention the object that it fills,
	// as a default member initialiser may. The reference variable Int is that object.
	Named
	// RightFirst marks a CallNode that is written as an assignment. Its second
	// operand is evaluated before its first.
	RightFirst
	// Constexpr marks the DeclareNode of a constexpr variable.
	Constexpr
)

// NodeKind is the kind of a node. Later releases may add kinds, so treat one that
// you do not know as an UnknownNode.
type NodeKind uint8

// The kinds of nodes. Brackets give the Args.
const (
	// UnknownNode [operands...] is code that was not understood, and Text says
	// what. Anything may happen in it.
	UnknownNode NodeKind = iota
	// EmptyNode does nothing. Unless Index is zero, Body.Assumed[Index-1] holds here.
	EmptyNode

	// BlockNode [statements...] is a scope. However control leaves it, the cleanups
	// of what it has declared so far run, last first. An expression is a statement
	// too. A block with a Type is an expression, whose result is its last statement's.
	BlockNode
	// SequenceNode [operands...] runs each and gives the last. It opens no scope.
	SequenceNode
	// DeclareNode [initialiser, cleanup] begins the life of variable Index. Either
	// part may be empty. Without an initialiser the variable holds no value yet.
	DeclareNode
	// CleanupNode [statement] runs when the enclosing block is left, as a variable's
	// cleanup does. A destructor destroys its members in this way.
	CleanupNode
	// IfNode [condition, then, else] is a branch.
	IfNode
	// LoopNode [condition, body, step] repeats while its condition holds, or for
	// ever if that is empty. Continuing leads to the step.
	LoopNode
	// SwitchNode [value, body] jumps to a CaseNode or DefaultNode at any depth of
	// its body, other than those of an inner switch.
	SwitchNode
	// CaseNode [low, high] labels the statement after it. Both are constants, and
	// they differ only for a GNU case range.
	CaseNode
	// DefaultNode labels the statement after it.
	DefaultNode
	// LabelNode gives the statement after it the name Text.
	LabelNode
	// GotoNode jumps to the label Text.
	GotoNode
	// BreakNode leaves the innermost loop or switch.
	BreakNode
	// ContinueNode ends a round of the innermost loop.
	ContinueNode
	// ReturnNode [result] leaves the function. The result is empty, a value, an
	// initialiser, or an object. For a function that returns no reference, an
	// object is a local that was built in the caller's storage: nothing is called
	// to copy it, and its cleanup does not run.
	ReturnNode
	// DeadNode [operands...] holds code that a constant condition or a jump rules
	// out. The compiler checks it, but it never runs. It is left out of the SYCL
	// and standard libraries.
	DeadNode
	// UnsupportedNode [operands...] is a construct that no device has, such as a
	// throw. Index is its HazardKind, and Text the name concerned.
	UnsupportedNode

	// ConstantNode [mentions...] is a number or a null pointer: Float for a Float
	// type, and else Int. Text is the literal, if the number is written as one of a
	// type that some devices lack. The mentions are TypeNodes and DeadNodes.
	ConstantNode
	// TypeNode names Type without running anything, as the operand of sizeof does.
	// Index is the Route, and Text a name for it. With the Object flag the type is
	// laid out too.
	TypeNode
	// StringNode is the object of a string literal, whose bytes are Text if they
	// are known. Without the Object flag it initialises an array.
	StringNode
	// ZeroNode is the value or initialiser whose every part is zero.
	ZeroNode
	// FunctionNode is the address of Callee.
	FunctionNode
	// MemberPointerNode is a pointer to the data member at byte offset Int.
	MemberPointerNode

	// VariableNode is the object of variable Index.
	VariableNode
	// GlobalNode is the object of Unit.Globals[Index].
	GlobalNode
	// ThisNode is the object that the function is a member of. In a lambda that is
	// the closure, and a capture is a FieldNode of it.
	ThisNode
	// TemporaryNode [initialiser, cleanup] fills variable Index and is its object.
	// The cleanup runs at the end of the FullExpressionNode around it.
	TemporaryNode
	// FieldNode [object] is field Index of the object's Record.
	FieldNode
	// BaseNode [object] is the direct base Index of the object's Record.
	BaseNode
	// ElementNode [array or pointer, index] is an element. The first operand is an
	// object of Array or Vector type, or else a pointer.
	ElementNode
	// DereferenceNode [pointer] is the object that is pointed to.
	DereferenceNode
	// ViewNode [object] is the same storage as another Type. Int is the distance in
	// bytes from the operand to the result, which is negative for a cast from a base.
	ViewNode

	// LoadNode [object] is the value of an object.
	LoadNode
	// AddressNode [object] is a pointer to an object, or to an array's first element.
	AddressNode
	// StoreNode [object, value] assigns, and is the object. The value comes first.
	StoreNode
	// UpdateNode [object, value] is "object Op= value", ++ or --, and is the object.
	// The value comes first. Other than for shifts and pointers, the arithmetic is
	// done in the value's type.
	UpdateNode
	// UnaryNode [value] applies Op.
	UnaryNode
	// BinaryNode [left, right] applies Op. Other than for shifts and pointers, both
	// have one type. LogicalAnd and LogicalOr may skip the right one.
	BinaryNode
	// ConvertNode [value] converts to Type, as C++ does. Between pointers, Int is
	// added in bytes to one that is not null. Op is BitCast if the bits are kept.
	ConvertNode
	// ChoiceNode [condition, then, else] is the ?: operator, for any sort of operand.
	ChoiceNode
	// FullExpressionNode [operand] gives its operand, after the cleanups of the
	// temporaries in it. It is left out where there are none.
	FullExpressionNode

	// CallNode [object, arguments...] calls Callee. The object is there only if the
	// callee has one. A class that is passed by value is a TemporaryNode. The call
	// is an object if the callee returns a reference. A destructor that is given an
	// array runs for each element, last first.
	CallNode
	// IndirectCallNode [target, arguments...] calls through a pointer named Text.
	IndirectCallNode
	// BuiltinNode [arguments...] is the compiler's built-in Text.
	BuiltinNode

	// InitializeNode [object, initialiser] begins the life of a base, a member or an
	// allocated object. For a reference field, it binds the field.
	InitializeNode
	// ConstructNode [arguments...] is an initialiser that calls the constructor Callee,
	// once for each element if Type is an Array. With no Callee and no argument it does
	// nothing. With no Callee or a Trivial one, it copies its argument's bytes.
	ConstructNode
	// AggregateNode [parts...] is an initialiser with one part for each base and then
	// each field, or for the one field Index of a union. For an Array or Vector the
	// parts are its first Index elements, and a part after those fills each of the
	// rest. An empty part leaves its member as it is.
	AggregateNode
	// EachElementNode [source, initialiser] initialises an array from the array that
	// is its source. The initialiser runs for each element, with the source as the
	// reference variable Int and the element's position in variable Index.
	EachElementNode
)

// Operator is the operation of a node.
type Operator uint8

// The operators.
const (
	NoOperator Operator = iota
	Add
	Subtract
	Multiply
	Divide
	Remainder
	ShiftLeft
	ShiftRight
	BitAnd
	BitOr
	BitXor
	Less
	Greater
	LessOrEqual
	GreaterOrEqual
	Equal
	NotEqual
	// Compare is the built-in <=>, which makes an initialiser.
	Compare
	LogicalAnd
	LogicalOr
	Negate
	BitNot
	LogicalNot
	BitCast
)

// Global is a variable that outlives every call.
type Global struct {
	// Symbol is set in host code, for one that other files may share.
	Symbol string
	// Name is qualified.
	Name    string
	Type    TypeID
	Place   Place
	Storage Storage
	// Align is the alignment in bits that the declaration asks for, or zero.
	Align int
	// Value initialises a ConstantStorage variable, where the unit shows it. It has
	// only constants, aggregates, and the addresses of functions and globals.
	Value *Node
}

// Storage says where a global lives.
type Storage uint8

// The kinds of storage.
const (
	// HostStorage is for a variable that is not proved to be any of the others.
	HostStorage Storage = iota
	// ConstantStorage is const, and has an initialiser that the compiler evaluated.
	ConstantStorage
	// DeviceStorage is that of a device_global, or of the SYCL library's own variables.
	DeviceStorage
	// ThreadStorage is thread-local.
	ThreadStorage
)
