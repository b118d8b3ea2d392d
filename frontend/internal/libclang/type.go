package libclang

// Type is a canonical C++ type, with its qualifiers.
type Type struct {
	Kind TypeKind
	_    int32
	data [2]uintptr
}

var (
	visitFields, visitBases, visitMethods func(t Type, visitor, data uintptr) uint32

	getCanonicalType, getUnqualified, getPointee, getElement, getResult, getAtomicValue func(Type) Type

	getTypeDeclaration                 func(Type) Cursor
	getTypeSpelling                    func(Type) cxString
	getAlignOf                         func(Type) int64
	getSizeOf                          func(Type) int64
	getNumElements                     func(Type) int64
	isConstType, isVolatileType, isPOD func(Type) uint32
	getNumArgTypes                     func(Type) int32
	getArgType                         func(Type, uint32) Type
	getNumTypeTemplateArgs             func(Type) int32
	getTemplateArgAsType               func(Type, uint32) Type
)

var typeSymbols = symbols{
	"Type_visitFields": &visitFields, "visitCXXBaseClasses": &visitBases, "visitCXXMethods": &visitMethods,
	"getCanonicalType": &getCanonicalType, "getUnqualifiedType": &getUnqualified, "getPointeeType": &getPointee,
	"getElementType": &getElement, "getResultType": &getResult, "Type_getValueType": &getAtomicValue,
	"getTypeDeclaration": &getTypeDeclaration, "getTypeSpelling": &getTypeSpelling,
	"Type_getSizeOf": &getSizeOf, "getNumElements": &getNumElements, "isConstQualifiedType": &isConstType,
	"Type_getAlignOf": &getAlignOf, "isVolatileQualifiedType": &isVolatileType,
	"isPODType": &isPOD, "getNumArgTypes": &getNumArgTypes, "getArgType": &getArgType,
	"Type_getNumTemplateArguments": &getNumTypeTemplateArgs, "Type_getTemplateArgumentAsType": &getTemplateArgAsType,
}

func (t Type) canonical() Type {
	if t.Kind == InvalidType {
		return t
	}
	return getCanonicalType(t).exposed()
}

// exposed gives char8_t, for which libclang has no kind, that of an unsigned char.
func (t Type) exposed() Type {
	if t.Kind == UnexposedType && getUnqualified(t).Spelling() == "char8_t" {
		t.Kind = CharUType
	}
	return t
}

// ID identifies the type, qualifiers included.
func (t Type) ID() uintptr { return t.data[0] }

// Unqualified drops const, volatile and the address space.
func (t Type) Unqualified() Type {
	if t.Kind == InvalidType {
		return t
	}
	bare := getUnqualified(t)
	if t.Kind == CharUType {
		bare.Kind = t.Kind
	}
	return bare
}

// Pointee is what a pointer or reference refers to.
func (t Type) Pointee() Type { return getPointee(t).canonical() }

// Element is the element of an array, vector or complex type.
func (t Type) Element() Type { return getElement(t).canonical() }

// AtomicValue is the T of _Atomic(T).
func (t Type) AtomicValue() Type { return getAtomicValue(t).canonical() }

// Count is the length of a constant array or a vector, or 0.
func (t Type) Count() int { return int(max(getNumElements(t), 0)) }

// Result is a function type's result.
func (t Type) Result() Type { return getResult(t).canonical() }

// Params lists a function type's parameters.
func (t Type) Params() []Type { return t.list(getNumArgTypes, getArgType) }

// TypeArgs lists a specialisation's arguments with packs expanded. Those that
// are not types are invalid.
func (t Type) TypeArgs() []Type { return t.list(getNumTypeTemplateArgs, getTemplateArgAsType) }

func (t Type) list(count func(Type) int32, at func(Type, uint32) Type) []Type {
	types := make([]Type, max(count(t), 0))
	for i := range types {
		types[i] = at(t, uint32(i)).canonical()
	}
	return types
}

// Declaration declares a record or an enumeration.
func (t Type) Declaration() Cursor { return getTypeDeclaration(t) }

// Spelling hides inline namespaces and default arguments.
func (t Type) Spelling() string { return getTypeSpelling(t).take() }

// Bits is the size of a complete type.
func (t Type) Bits() int { return int(getSizeOf(t)) * 8 }

// AlignBits is the alignment of a complete type.
func (t Type) AlignBits() int { return int(max(getAlignOf(t), 0)) * 8 }

// IsQualified is false only if the type itself has no qualifier. It makes no call.
func (t Type) IsQualified() bool { return t.data[0]&15 != 0 }

// IsVolatile reports whether the type itself is volatile.
func (t Type) IsVolatile() bool { return isVolatileType(t) != 0 }

// IsConst reports whether the type itself is const.
func (t Type) IsConst() bool { return isConstType(t) != 0 }

// IsPOD reports whether the type is plain old data.
func (t Type) IsPOD() bool { return isPOD(t) != 0 }
