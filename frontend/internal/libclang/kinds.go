package libclang

// CursorKind is libclang's CXCursorKind.
type CursorKind int32

// The kinds of cursors that the front end tells apart.
const (
	UnexposedDecl                      CursorKind = 1
	StructDecl                         CursorKind = 2
	UnionDecl                          CursorKind = 3
	ClassDecl                          CursorKind = 4
	EnumDecl                           CursorKind = 5
	FieldDecl                          CursorKind = 6
	EnumConstantDecl                   CursorKind = 7
	FunctionDecl                       CursorKind = 8
	VarDecl                            CursorKind = 9
	ParmDecl                           CursorKind = 10
	Method                             CursorKind = 21
	Namespace                          CursorKind = 22
	LinkageSpec                        CursorKind = 23
	Constructor                        CursorKind = 24
	Destructor                         CursorKind = 25
	ConversionFunction                 CursorKind = 26
	TemplateTypeParameter              CursorKind = 27
	NonTypeTemplateParameter           CursorKind = 28
	TemplateTemplateParameter          CursorKind = 29
	FunctionTemplate                   CursorKind = 30
	ClassTemplate                      CursorKind = 31
	ClassTemplatePartialSpecialization CursorKind = 32
	TypeAliasDecl                      CursorKind = 36
	TypeRef                            CursorKind = 43
	MemberRef                          CursorKind = 47
	VariableRef                        CursorKind = 50
	UnexposedExpr                      CursorKind = 100
	DeclRefExpr                        CursorKind = 101
	MemberRefExpr                      CursorKind = 102
	CallExpr                           CursorKind = 103
	IntegerLiteral                     CursorKind = 106
	FloatingLiteral                    CursorKind = 107
	StringLiteral                      CursorKind = 109
	CharacterLiteral                   CursorKind = 110
	ParenExpr                          CursorKind = 111
	UnaryOperator                      CursorKind = 112
	ArraySubscriptExpr                 CursorKind = 113
	BinaryOperator                     CursorKind = 114
	CompoundAssignOperator             CursorKind = 115
	ConditionalOperator                CursorKind = 116
	CStyleCastExpr                     CursorKind = 117
	CompoundLiteralExpr                CursorKind = 118
	InitListExpr                       CursorKind = 119
	StaticCastExpr                     CursorKind = 124
	DynamicCastExpr                    CursorKind = 125
	ReinterpretCastExpr                CursorKind = 126
	ConstCastExpr                      CursorKind = 127
	FunctionalCastExpr                 CursorKind = 128
	TypeidExpr                         CursorKind = 129
	BoolLiteralExpr                    CursorKind = 130
	ThisExpr                           CursorKind = 132
	ThrowExpr                          CursorKind = 133
	NewExpr                            CursorKind = 134
	DeleteExpr                         CursorKind = 135
	UnaryExpr                          CursorKind = 136
	SizeOfPackExpr                     CursorKind = 143
	LambdaExpr                         CursorKind = 144
	ConceptSpecializationExpr          CursorKind = 153
	RequiresExpr                       CursorKind = 154
	ParenListInitExpr                  CursorKind = 155
	LabelStmt                          CursorKind = 201
	CompoundStmt                       CursorKind = 202
	CaseStmt                           CursorKind = 203
	DefaultStmt                        CursorKind = 204
	IfStmt                             CursorKind = 205
	SwitchStmt                         CursorKind = 206
	WhileStmt                          CursorKind = 207
	ForStmt                            CursorKind = 209
	ContinueStmt                       CursorKind = 212
	BreakStmt                          CursorKind = 213
	ReturnStmt                         CursorKind = 214
	TryStmt                            CursorKind = 224
	ForRangeStmt                       CursorKind = 225
	DeclStmt                           CursorKind = 231
	BuiltinBitCastExpr                 CursorKind = 280
	TranslationUnit                    CursorKind = 350
	UnexposedAttr                      CursorKind = 400
	FinalAttr                          CursorKind = 404
	AnnotateAttr                       CursorKind = 406
	FriendDecl                         CursorKind = 603
)

// IsExpression reports whether cursors of this kind are expressions.
func (k CursorKind) IsExpression() bool { return k >= 100 && k < 200 || k == BuiltinBitCastExpr }

// IsStatement reports whether cursors of this kind are statements.
func (k CursorKind) IsStatement() bool { return k >= 200 && k < TranslationUnit && !k.IsExpression() }

// IsFunction reports whether cursors of this kind declare a function.
func (k CursorKind) IsFunction() bool {
	return k == FunctionDecl || k == Method || k == Constructor || k == Destructor || k == ConversionFunction
}

// IsRecord reports whether cursors of this kind declare a class, struct or union.
func (k CursorKind) IsRecord() bool { return k == StructDecl || k == UnionDecl || k == ClassDecl }

// IsAttribute reports whether cursors of this kind are attributes.
func (k CursorKind) IsAttribute() bool { return k >= UnexposedAttr && k < 500 }

// IsTemplateParameter reports whether cursors of this kind declare one.
func (k CursorKind) IsTemplateParameter() bool {
	return k >= TemplateTypeParameter && k <= TemplateTemplateParameter
}

// TypeKind is libclang's CXTypeKind.
type TypeKind int32

// The kinds of types that the front end tells apart.
const (
	InvalidType         TypeKind = 0
	UnexposedType       TypeKind = 1
	VoidType            TypeKind = 2
	BoolType            TypeKind = 3
	CharUType           TypeKind = 4
	UInt128Type         TypeKind = 12
	Int128Type          TypeKind = 20
	FloatType           TypeKind = 21
	DoubleType          TypeKind = 22
	LongDoubleType      TypeKind = 23
	NullPtrType         TypeKind = 24
	Float128Type        TypeKind = 30
	HalfType            TypeKind = 31
	Float16Type         TypeKind = 32
	BFloat16Type        TypeKind = 39
	DependentType       TypeKind = 26
	ComplexType         TypeKind = 100
	PointerType         TypeKind = 101
	LValueReferenceType TypeKind = 103
	RValueReferenceType TypeKind = 104
	RecordType          TypeKind = 105
	EnumType            TypeKind = 106
	FunctionProtoType   TypeKind = 111
	ConstantArrayType   TypeKind = 112
	VectorType          TypeKind = 113
	IncompleteArrayType TypeKind = 114
	VariableArrayType   TypeKind = 115
	MemberPointerType   TypeKind = 117
	AutoType            TypeKind = 118
	ExtVectorType       TypeKind = 176
	AtomicType          TypeKind = 177
)

// IsInteger reports whether the kind is a built-in integer other than bool.
func (k TypeKind) IsInteger() bool { return k >= CharUType && k <= Int128Type }

// IsFloat reports whether the kind is a floating-point type.
func (k TypeKind) IsFloat() bool {
	return k >= FloatType && k <= LongDoubleType || k >= Float128Type && k <= Float16Type || k == BFloat16Type
}

// IsDependent reports whether a canonical type of this kind awaits a template argument.
func (k TypeKind) IsDependent() bool {
	return k == UnexposedType || k == DependentType || k == AutoType
}

// IsReference reports whether the kind is a reference of either sort.
func (k TypeKind) IsReference() bool { return k == LValueReferenceType || k == RValueReferenceType }

// IsArray reports whether the kind is an array of any sort.
func (k TypeKind) IsArray() bool {
	return k == ConstantArrayType || k == IncompleteArrayType || k == VariableArrayType
}

// BinaryOp is libclang's CXBinaryOperatorKind.
type BinaryOp int32

// The binary operators that the front end tells apart.
const (
	OpPtrMemD   BinaryOp = 1
	OpPtrMemI   BinaryOp = 2
	OpMul       BinaryOp = 3
	OpDiv       BinaryOp = 4
	OpAdd       BinaryOp = 6
	OpSub       BinaryOp = 7
	OpLT        BinaryOp = 11
	OpNE        BinaryOp = 16
	OpLAnd      BinaryOp = 20
	OpLOr       BinaryOp = 21
	OpAssign    BinaryOp = 22
	OpMulAssign BinaryOp = 23
	OpDivAssign BinaryOp = 24
	OpAddAssign BinaryOp = 26
	OpSubAssign BinaryOp = 27
	OpComma     BinaryOp = 33
)

// UnaryOp is libclang's CXUnaryOperatorKind.
type UnaryOp int32

// The unary operators that the front end tells apart.
const (
	OpPostInc UnaryOp = 1
	OpPreInc  UnaryOp = 3
	OpPreDec  UnaryOp = 4
	OpAddrOf  UnaryOp = 5
	OpDeref   UnaryOp = 6
	OpPlus    UnaryOp = 7
	OpMinus   UnaryOp = 8
	OpLNot    UnaryOp = 10
)
