package frontend

import "strings"

// TypeID indexes Unit.Types. Zero is void.
type TypeID int32

// TypeKind is the broad shape of a type.
type TypeKind uint8

// The shapes of types. Typedefs and qualifiers are already gone.
const (
	Void TypeKind = iota
	Bool
	Integer // enumerations too
	Float
	Pointer
	Reference
	Array
	Vector
	Complex
	Signature // a function type: Elem is the result
	Struct    // a class, struct, union or closure: see Record
	Other     // member pointers and the compiler's own handles
)

// GenericSpace is the address space of an unqualified pointer or reference.
// The others are 0 private, 1 global, 2 constant and 3 local.
const GenericSpace = 4

// Type is a canonical C++ type. Types may form cycles through pointers.
type Type struct {
	Kind TypeKind
	// Spelling is for people. Nothing may be decided by it.
	Spelling string
	// Bits is the width of a Bool, Integer or Float, or the size of a Struct, Array or Other.
	Bits int
	// Align is the alignment in bits of a type that has a size.
	Align int
	// Unsigned is set for an Integer that has no sign.
	Unsigned bool
	// LongDouble tells that type from the other Floats, whatever its width.
	LongDouble bool
	// DataMember tells a pointer to a data member from the Other types.
	DataMember bool
	// OpenCL tells a Vector made by ext_vector_type from one made by vector_size.
	OpenCL bool
	// Unbounded tells an Array whose length is unknown or variable from one of length zero.
	Unbounded bool
	// Elem is the pointee, the element or the result.
	Elem TypeID
	// Count is the length of an Array or Vector.
	Count int
	// Space is the address space that a Pointer or Reference points into.
	Space int
	// Params are the parameters of a Signature.
	Params []TypeID
	// Record is set for a Struct.
	Record *Record
}

// Record describes a class, struct or union.
type Record struct {
	// Name is bare: no scope and no template arguments. It is empty for an
	// unnamed record or a closure.
	Name  string
	Scope Scope
	Place Place
	// Args has one entry for each template parameter; a pack is one entry.
	Args []TemplateArg
	// Bases and Fields are empty when the record is only declared.
	Bases  []TypeID
	Fields []Field
	// BaseOffsets has the place of each of Bases, in bits.
	BaseOffsets []int
	Union       bool
	// Closure is set for the class of a lambda.
	Closure bool
	// Aspects are those that the class is marked as using.
	Aspects []int
}

// QualifiedName has no inline namespaces and no template arguments.
func (r *Record) QualifiedName() string { return r.Scope.Qualify(r.Name) }

// Field is a non-static data member, or a lambda's capture.
type Field struct {
	Name  string
	Type  TypeID
	Place Place
	// Offset is in bits. Width is that of a bit-field, and otherwise zero.
	Offset, Width int
}

// ArgKind is the kind of a template argument.
type ArgKind uint8

// The kinds of template arguments.
const (
	OtherArg ArgKind = iota // a template, a pointer, a class value
	TypeArg
	IntegerArg
	BoolArg
	EnumArg
	PackArg
)

// TemplateArg is a class template's argument, with its parameter's name.
type TemplateArg struct {
	Param string
	Kind  ArgKind
	// Type is the argument itself for a TypeArg.
	Type TypeID
	// Value is set for an IntegerArg, BoolArg or EnumArg.
	Value int64
	// Enum is the bare name of an EnumArg's type, such as "mode". Enumerators
	// are all its names for Value, in the order declared.
	Enum        string
	Enumerators []string
	// Pack holds a PackArg's elements.
	Pack []TemplateArg
}

// ScopeKind is the kind of one enclosing declaration.
type ScopeKind uint8

// The kinds of enclosing declarations.
const (
	Namespace ScopeKind = iota
	InlineNamespace
	ClassScope
	FunctionScope
	LinkageScope // extern "C" { } or extern "C++" { }
)

// Enclosing is one declaration around another. An unnamed one has no Name.
type Enclosing struct {
	Name string
	Kind ScopeKind
}

// Scope lists what encloses a declaration, outermost first.
type Scope []Enclosing

// Qualify prefixes a bare name with the scope, as a user would write it.
func (s Scope) Qualify(name string) string {
	var b strings.Builder
	for _, e := range s {
		if e.Kind != InlineNamespace && e.Kind != LinkageScope {
			b.WriteString(orUnnamed(e.Name) + "::")
		}
	}
	return b.String() + orUnnamed(name)
}

func orUnnamed(name string) string {
	if name == "" {
		return "(unnamed)"
	}
	return name
}
