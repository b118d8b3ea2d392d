package libclang

// Cursor is a node of the syntax tree.
type Cursor struct {
	Kind  CursorKind
	xdata int32
	data  [3]uintptr
}

type cursorTest func(Cursor) uint32

var (
	visitChildren func(c Cursor, visitor, data uintptr) uint32

	getReferenced, getDefinition, getCanonical, getSemanticParent, getTemplate, getInitializer func(Cursor) Cursor

	getSpelling, getUSR, getMangling, getAssembly func(Cursor) cxString

	getCursorType, getCursorResultType, getEnumIntegerType func(Cursor) Type

	isDefinition, isInlineNamespace, hasAttrs, hasGlobalStorage, isDynamicCall, isVirtualBase, isInvalidDeclaration,
	isStatic, isVirtual, isConst, isDefaulted, isDeleted, isCopyAssignment, isMoveAssignment,
	isCopyConstructor, isMoveConstructor, isDefaultConstructor, isVariadic, isInlined, isBitField, isExplicit,
	isScoped, getNumOverloads, getAccess, getLinkage, getTLSKind, getBinaryOp, getUnaryOp cursorTest

	getLocation                  func(Cursor) Location
	getExtent                    func(Cursor) sourceRange
	getNumArguments              func(Cursor) int32
	getArgument                  func(Cursor, uint32) Cursor
	getEnumValue, getFieldOffset func(Cursor) int64
	getNumTemplateArgs           func(Cursor) int32
	getTemplateArgKind           func(Cursor, uint32) int32
	getTemplateArgType           func(Cursor, uint32) Type
	getTemplateArgValue          func(Cursor, uint32) int64
	evaluate                     func(Cursor) uintptr
	getEvalKind                  func(uintptr) int32
	getEvalInteger               func(uintptr) int64
	getEvalFloat                 func(uintptr) float64
	getBitWidth                  func(Cursor) int32
	getBaseOffset                func(class, base Cursor) int64
	getKindSpelling              func(CursorKind) cxString
	disposeEval                  func(uintptr)
)

var cursorSymbols = symbols{
	"visitChildren": &visitChildren, "getCursorReferenced": &getReferenced,
	"getCursorDefinition": &getDefinition, "getCanonicalCursor": &getCanonical,
	"getCursorSemanticParent": &getSemanticParent, "getSpecializedCursorTemplate": &getTemplate,
	"Cursor_getVarDeclInitializer": &getInitializer, "getCursorSpelling": &getSpelling,
	"getCursorUSR": &getUSR, "Cursor_getMangling": &getMangling, "getCursorType": &getCursorType,
	"getCursorResultType": &getCursorResultType, "getEnumDeclIntegerType": &getEnumIntegerType,
	"isCursorDefinition": &isDefinition, "Cursor_isInlineNamespace": &isInlineNamespace,
	"Cursor_hasAttrs": &hasAttrs, "Cursor_hasVarDeclGlobalStorage": &hasGlobalStorage,
	"Cursor_isDynamicCall": &isDynamicCall, "isVirtualBase": &isVirtualBase, "isInvalidDeclaration": &isInvalidDeclaration,
	"CXXMethod_isStatic": &isStatic, "CXXMethod_isVirtual": &isVirtual, "CXXMethod_isConst": &isConst,
	"CXXMethod_isDefaulted": &isDefaulted, "CXXMethod_isDeleted": &isDeleted,
	"CXXMethod_isCopyAssignmentOperator": &isCopyAssignment, "CXXMethod_isMoveAssignmentOperator": &isMoveAssignment,
	"CXXConstructor_isCopyConstructor": &isCopyConstructor, "CXXConstructor_isMoveConstructor": &isMoveConstructor,
	"CXXConstructor_isDefaultConstructor": &isDefaultConstructor, "Cursor_isVariadic": &isVariadic,
	"getCXXAccessSpecifier": &getAccess, "Cursor_isFunctionInlined": &isInlined, "getCursorLinkage": &getLinkage, "getCursorTLSKind": &getTLSKind,
	"getCursorBinaryOperatorKind": &getBinaryOp, "getCursorUnaryOperatorKind": &getUnaryOp,
	"CXXMethod_isExplicit": &isExplicit, "Cursor_getOffsetOfField": &getFieldOffset,
	"Cursor_isBitField": &isBitField, "getCursorLocation": &getLocation, "getCursorExtent": &getExtent,
	"Cursor_getNumArguments": &getNumArguments, "Cursor_getArgument": &getArgument,
	"getEnumConstantDeclValue": &getEnumValue, "Cursor_getNumTemplateArguments": &getNumTemplateArgs,
	"Cursor_getTemplateArgumentKind": &getTemplateArgKind, "Cursor_getTemplateArgumentType": &getTemplateArgType,
	"Cursor_getTemplateArgumentValue": &getTemplateArgValue, "Cursor_Evaluate": &evaluate,
	"EvalResult_getKind": &getEvalKind, "EvalResult_getAsLongLong": &getEvalInteger, "EvalResult_dispose": &disposeEval,
	"EvalResult_getAsDouble": &getEvalFloat, "Cursor_getGCCAssemblyTemplate": &getAssembly,
	"EnumDecl_isScoped": &isScoped, "getNumOverloadedDecls": &getNumOverloads,
	"getFieldDeclBitWidth": &getBitWidth, "getOffsetOfBase": &getBaseOffset, "getCursorKindSpelling": &getKindSpelling,
}

// Valid is false for the zero cursor and for libclang's ways to say "none".
func (c Cursor) Valid() bool { return c.Kind != 0 && (c.Kind < 70 || c.Kind > 73) }

// ID identifies a declared entity, whichever of its declarations c is.
func (c Cursor) ID() uintptr { return getCanonical(c).data[0] }

// DeclarationID identifies one declaration, such as one block of a namespace.
func (c Cursor) DeclarationID() uintptr { return c.data[0] }

// Referenced is the declaration that an expression or reference names.
func (c Cursor) Referenced() Cursor { return getReferenced(c) }

// Candidates counts the declarations that an OverloadedDeclRef has found.
func (c Cursor) Candidates() int { return int(getNumOverloads(c)) }

// Definition is the defining declaration, if the unit has one.
func (c Cursor) Definition() Cursor { return getDefinition(c) }

// First is the entity's first declaration.
func (c Cursor) First() Cursor { return getCanonical(c) }

// Parent is the declaration that c is a member of.
func (c Cursor) Parent() Cursor { return getSemanticParent(c) }

// Template is what c was instantiated or specialised from.
func (c Cursor) Template() Cursor { return getTemplate(c) }

// Spelling is the cursor's name, or an annotation's text.
func (c Cursor) Spelling() string { return getSpelling(c).take() }

// USR is clang's unified symbol resolution string.
func (c Cursor) USR() string { return getUSR(c).take() }

// Mangling is a function's linker symbol.
func (c Cursor) Mangling() string { return getMangling(c).take() }

// Type is the canonical type of a declaration or expression.
func (c Cursor) Type() Type { return getCursorType(c).canonical() }

// ResultType is a function's canonical result type.
func (c Cursor) ResultType() Type { return getCursorResultType(c).canonical() }

// EnumIntegerType is an enumeration's underlying type.
func (c Cursor) EnumIntegerType() Type { return getEnumIntegerType(c).canonical() }

// EnumValue is an enumerator's value.
func (c Cursor) EnumValue() int64 { return getEnumValue(c) }

// FieldOffset is a field's offset in its record, in bits.
func (c Cursor) FieldOffset() int { return int(getFieldOffset(c)) }

// BitWidth is the width of a bit-field, and zero for another field.
func (c Cursor) BitWidth() int { return int(max(getBitWidth(c), 0)) }

// BaseOffset is the offset in bits of one of a class's Bases.
func (c Cursor) BaseOffset(base Cursor) int { return int(max(getBaseOffset(c, base), 0)) }

// Location is the cursor's name, or the start of an expression.
func (c Cursor) Location() Location { return getLocation(c) }

// Start is the cursor's first token.
func (c Cursor) Start() Location { return getRangeStart(getExtent(c)) }

// End is just after the cursor's last token.
func (c Cursor) End() Location { return getRangeEnd(getExtent(c)) }

// Extent is Start and End in one call.
func (c Cursor) Extent() (start, end Location) {
	extent := getExtent(c)
	return getRangeStart(extent), getRangeEnd(extent)
}

// Arguments lists a call's arguments or a function's parameters.
func (c Cursor) Arguments() []Cursor {
	if c.Kind == CallExpr && c.node().bits(stmtClass) == learned.construct { // libclang would hide a pseudo-object among them
		return c.statementsAt(c.node().plus(constructArguments), int(getNumArguments(c)))
	}
	arguments := make([]Cursor, max(getNumArguments(c), 0))
	for i := range arguments {
		arguments[i] = getArgument(c, uint32(i))
	}
	return arguments
}

// BinaryOp is the operator of a binary or compound assignment expression.
func (c Cursor) BinaryOp() BinaryOp { return BinaryOp(getBinaryOp(c)) }

// UnaryOp is the operator of a unary expression.
func (c Cursor) UnaryOp() UnaryOp { return UnaryOp(getUnaryOp(c)) }

// Number is a result of Evaluate.
type Number struct {
	IsFloat bool
	Int     int64
	Float   float64
}

// Evaluate folds an expression or a variable's initialiser to a number. Clang
// ignores side effects while it does so.
func (c Cursor) Evaluate() (n Number, ok bool) {
	const integer, float = 1, 2
	result := evaluate(c)
	if result == 0 {
		return n, false
	}
	defer disposeEval(result)
	switch getEvalKind(result) {
	case integer:
		return Number{Int: getEvalInteger(result)}, true
	case float:
		return Number{IsFloat: true, Float: getEvalFloat(result)}, true
	}
	return n, false
}

// Integer is Evaluate for an integer.
func (c Cursor) Integer() (value int64, ok bool) {
	n, ok := c.Evaluate()
	return n.Int, ok && !n.IsFloat
}

// Folds reports whether Evaluate succeeds.
func (c Cursor) Folds() bool {
	_, ok := c.Evaluate()
	return ok
}

// TemplateArgKind is libclang's CXTemplateArgumentKind.
type TemplateArgKind int32

// The kinds of template arguments that the front end tells apart.
const (
	TypeArgument     TemplateArgKind = 1
	IntegralArgument TemplateArgKind = 4
	PackArgument     TemplateArgKind = 8
)

// TemplateArg is a specialisation's argument. A pack is one opaque argument.
type TemplateArg struct {
	Kind  TemplateArgKind
	Type  Type
	Value int64
}

// TemplateArgs lists the arguments of a class or function specialisation.
func (c Cursor) TemplateArgs() []TemplateArg {
	// libclang answers for methods and unions too, but first checks the
	// cursor's label against a list that lacks them.
	if c.Kind.IsFunction() {
		c.Kind = FunctionDecl
	} else if c.Kind == UnionDecl {
		c.Kind = StructDecl
	}
	args := make([]TemplateArg, max(getNumTemplateArgs(c), 0))
	for i := range args {
		arg := &args[i]
		arg.Kind = TemplateArgKind(getTemplateArgKind(c, uint32(i)))
		switch arg.Kind {
		case TypeArgument:
			arg.Type = getTemplateArgType(c, uint32(i)).canonical()
		case IntegralArgument:
			arg.Value = getTemplateArgValue(c, uint32(i))
		}
	}
	return args
}
