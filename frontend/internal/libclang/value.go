package libclang

import "math"

// Value is a result of clang's constant evaluator. The zero Value is unknown.
type Value struct {
	unit Cursor
	at   address
}

// ValueKind is the kind of clang's APValue.
type ValueKind int32

// The kinds of values that the front end tells apart.
const (
	NoValue            ValueKind = 0
	IndeterminateValue ValueKind = 1
	IntegerValue       ValueKind = 2
	FloatValue         ValueKind = 3
	AddressValue       ValueKind = 7
)

// The numbers of these kinds differ between releases, and are set by Load.
var ArrayValue, StructValue ValueKind

// evaluated is clang's record of having evaluated a variable's initialiser, or zero.
func (c Cursor) evaluated() address {
	if init := c.declaration().pointer(variableInitializer); c.Kind != ParmDecl && init.tag() != 0 {
		return init.untagged()
	}
	return 0
}

// Initializer is a variable's initialiser or a parameter's default argument.
func (c Cursor) Initializer() Cursor {
	shown := getInitializer(c) // this loads it from a PCH
	if !shown.Valid() || c.Kind == ParmDecl {
		return shown
	}
	if record := c.evaluated(); record != 0 {
		return c.statementAt(record.pointer(evaluatedInitializer))
	}
	return c.statementAt(c.declaration().pointer(variableInitializer))
}

// HasConstantInitializer reports whether C++ has the compiler initialise a variable.
// It must be the declaration that has the initialiser.
func (c Cursor) HasConstantInitializer() bool {
	record := c.evaluated()
	return record != 0 && record.flag(evaluatedIsConstantInit)
}

// Value is that of a parameter object, or of a variable that HasConstantInitializer.
func (c Cursor) Value() Value {
	if c.IsParameterObject() {
		return Value{c, c.declaration().plus(parameterObjectValue)}
	}
	if !c.HasConstantInitializer() {
		return Value{}
	}
	v := Value{c, c.evaluated().plus(evaluatedValue)}
	// A PCH keeps only numbers. Evaluating a mention works out the rest again.
	if v.Kind() == NoValue {
		const lvalue = 1
		t := c.DeclaredType()
		if t.Kind.IsReference() {
			t = t.Pointee()
		}
		c.madeUp(DeclRefExpr, [4]uint64{learned.declRef | lvalue<<exprValueKind.shift, uint64(t.ID()), uint64(c.declaration())}).Folds()
	}
	return v
}

// Kind is NoValue if the value is unknown.
func (v Value) Kind() ValueKind {
	if v.at == 0 {
		return NoValue
	}
	return read[ValueKind](v.at, 0)
}

// Integer gives the low 64 bits of an IntegerValue, extended by its sign if it has one.
func (v Value) Integer(signed bool) int64 {
	bits, width := read[int64](v.at, valueData), int(read[uint32](v.at, valueCounts))
	if width > 64 {
		return read[int64](address(bits), 0)
	}
	if signed {
		return bits << (64 - width) >> (64 - width)
	}
	return bits
}

// Float gives a FloatValue whose type has so many bits of precision, at most 53.
func (v Value) Float(precision int) (number float64) {
	const infinity, notANumber, normal, negative = 0, 1, 2, 8
	category := read[uint8](v.at, floatCategoryBits)
	switch category & 7 {
	case infinity:
		number = math.Inf(1)
	case notANumber:
		number = math.NaN()
	case normal:
		number = math.Ldexp(float64(read[uint64](v.at, floatSignificand)), int(read[int32](v.at, floatExponent))-precision+1)
	}
	if category&negative != 0 {
		return -number
	}
	return number
}

// Address gives what a pointer or reference points into, and how many bytes. The
// base is a declaration, or an expression such as a string, or invalid for a null pointer.
func (v Value) Address() (base Cursor, offset int64, ok bool) {
	pointer, offset := v.at.pointer(valueData), read[int64](v.at, lvalueOffset)
	switch pointer.tag() {
	case 0:
		return v.unit.declarationAt(pointer), offset, true
	case learned.expressionTag:
		return v.unit.statementAt(pointer.untagged()), offset, true
	}
	return Cursor{}, 0, false
}

// Member is the field or method of a member pointer, and is invalid for a null one.
func (v Value) Member() Cursor { return v.unit.declarationAt(v.at.pointer(valueData).untagged()) }

func (v Value) parts(count int) []Value {
	parts := make([]Value, count)
	for i := range parts {
		parts[i] = Value{v.unit, v.at.pointer(valueData).plus(i * valueSize)}
	}
	return parts
}

func (v Value) counts() (first, second int) {
	return int(read[uint32](v.at, valueCounts)), int(read[uint32](v.at, valueCounts+4))
}

// Members lists the bases and then the fields of a struct.
func (v Value) Members() []Value {
	bases, fields := v.counts()
	return v.parts(bases + fields)
}

// Elements lists the first elements of an array, and the value of all the others.
func (v Value) Elements() (first []Value, filler Value) {
	given, size := v.counts()
	if given == size {
		return v.parts(given), Value{}
	}
	parts := v.parts(given + 1)
	return parts[:given], parts[given]
}

// Lanes lists the elements of a vector.
func (v Value) Lanes() []Value {
	count, _ := v.counts()
	return v.parts(count)
}

// ActiveMember gives the field of a union that holds a value, if one does.
func (v Value) ActiveMember() (Cursor, Value) {
	return v.unit.declarationAt(v.at.pointer(valueData)), Value{v.unit, v.at.pointer(valueCounts)}
}
