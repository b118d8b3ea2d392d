package libclang

// DeclaredType is the canonical type of a variable or field. Unlike Type, it gives
// a pointer for a parameter that was declared as an array.
func (c Cursor) DeclaredType() Type { return c.typeAt(c.declaration().pointer(declType)) }

// IsVariable holds for parameters too, and for the variables that libclang gives no
// kind of their own: a structured binding's object, and a template's specialisation.
func (c Cursor) IsVariable() bool {
	return c.Kind == VarDecl || c.Kind == ParmDecl || c.Kind == UnexposedDecl && int32(hasGlobalStorage(c)) >= 0
}

// IsConstexpr reports whether a variable or function is constexpr or consteval.
func (c Cursor) IsConstexpr() bool {
	if c.Kind.IsFunction() {
		return c.declaration().flag(functionConstexprKind)
	}
	return c.Kind != ParmDecl && c.declaration().flag(variableIsConstexpr)
}

// IsImmediate holds for a function whose every call the compiler itself makes. What
// a call through a pointer refers to is no function, or is nothing.
func (c Cursor) IsImmediate() bool {
	if !c.Kind.IsFunction() {
		return false
	}
	const consteval = 2
	d := c.declaration()
	return d.bits(functionConstexprKind) == consteval || d.flag(functionEscalates) && c.IsConstexpr()
}

// IsTrivial reports whether a special member does nothing, or only copies bytes.
func (c Cursor) IsTrivial() bool { return c.declaration().flag(functionIsTrivial) }

// IsEligible is false for a special member that its constraints rule out.
func (c Cursor) IsEligible() bool { return !c.declaration().flag(functionIsIneligible) }

// The next three answer without a visit, which would load each of a precompiled
// class's members.

// IsPolymorphic reports whether a class declares or inherits a virtual method.
func (c Cursor) IsPolymorphic() bool {
	data := c.classData()
	return data != 0 && data.flag(classIsPolymorphic)
}

// HasNontrivialDestructor holds for a class whose destructor does something, if it has one.
func (c Cursor) HasNontrivialDestructor() bool {
	data := c.classData()
	return data != 0 && !data.flag(classDestroysTrivially)
}

// TemplateParameters lists those of a class or function template.
func (c Cursor) TemplateParameters() []Cursor {
	list := c.declaration().pointer(templateParameters)
	parameters := make([]Cursor, list.bits(parameterListCount))
	for i := range parameters {
		parameters[i] = c.declarationAt(list.pointer(parameterListItems + i*word))
	}
	return parameters
}

// classData is 0 for an incomplete class.
func (c Cursor) classData() address {
	if definition := c.Definition(); definition.Valid() {
		return definition.declaration().pointer(recordDefinition)
	}
	return 0
}

// HasExplicitObject reports whether a method's first parameter is declared with this.
func (c Cursor) HasExplicitObject() bool {
	return c.Kind != FunctionDecl && getNumArguments(c) > 0 && getArgument(c, 0).declaration().flag(parameterThisLocation)
}

func (c Cursor) isDeclaredAs(kind int) bool {
	return c.Kind == UnexposedDecl && c.declaration().bits(declKind) == kind
}

// Binding is the expression that a name in a structured binding stands for. It is
// invalid for any other declaration.
func (c Cursor) Binding() Cursor {
	if !c.isDeclaredAs(learned.binding) {
		return Cursor{}
	}
	return c.statementAt(c.declaration().pointer(bindingExpression))
}

// IsParameterObject holds for the object that a template argument of class type names.
func (c Cursor) IsParameterObject() bool { return c.isDeclaredAs(learned.parameterObject) }

// CleanupFunction is the function that a cleanup attribute names.
func (c Cursor) CleanupFunction() Cursor {
	return c.declarationAt(address(c.data[1]).pointer(cleanupFunction))
}

// AlignedBits is the alignment that an AlignedAttr asks for.
func (c Cursor) AlignedBits() int {
	if attribute := address(c.data[1]); attribute.flag(alignedHasValue) {
		return int(read[uint32](attribute, alignedValue))
	}
	return 128 // what the attribute means with no argument
}

// MemberInitializer is what a constructor does to one base or member.
type MemberInitializer struct {
	// Member is a field, or the stand-in for one of an anonymous struct or union.
	// It is invalid for a base, and where the constructor delegates.
	Member Cursor
	Value  Cursor
}

// MemberInitializers lists a constructor's initialisers in the order in which they
// run, unwritten ones too. Its Children must have been listed, which loads them.
func (c Cursor) MemberInitializers() []MemberInitializer {
	all := make([]MemberInitializer, c.declaration().bits(constructorInitCount))
	list := c.declaration().pointer(constructorInitializers)
	for i := range all {
		initializer := list.pointer(i * word)
		if target := initializer.pointer(0); target.tag() != 0 {
			all[i].Member = c.declarationAt(target.untagged())
		}
		all[i].Value = c.statementAt(initializer.pointer(initializerExpression))
	}
	return all
}

// Capture is what one field of a closure holds.
type Capture struct {
	// Variable is invalid for this, and for the bound of a variable-length array.
	Variable       Cursor
	This, Implicit bool
}

// Captures has one entry for each field of a lambda's class.
func (c Cursor) Captures(fields int) []Capture {
	const implicit, this = 1, 4
	captures := make([]Capture, fields)
	if fields == 0 {
		return nil
	}
	list := c.captureList()
	for i := range captures {
		captured := list.pointer(i * captureSize)
		captures[i] = Capture{c.declarationAt(captured.untagged()), captured.tag()&this != 0, captured.tag()&implicit != 0}
	}
	return captures
}

// captureList takes the first of the lists that merged definitions of a lambda have.
func (c Cursor) captureList() address {
	list := c.declaration().pointer(recordDefinition).pointer(closureCaptures)
	if list.tag() != 0 {
		return list.untagged().pointer(0).pointer(0)
	}
	return list
}
