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
	TypedefDecl                        CursorKind = 20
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
	NamespaceAlias                     CursorKind = 33
	UsingDirective                     CursorKind = 34
	UsingDeclaration                   CursorKind = 35
	TypeAliasDecl                      CursorKind = 36
	TypeRef                            CursorKind = 43
	BaseSpecifier                      CursorKind = 44
	MemberRef                          CursorKind = 47
	TemplateRef                        CursorKind = 45
	LabelRef                           CursorKind = 48
	OverloadedDeclRef                  CursorKind = 49
	VariableRef                        CursorKind = 50
	UnexposedExpr                      CursorKind = 100
	DeclRefExpr                        CursorKind = 101
	MemberRefExpr                      CursorKind = 102
	CallExpr                           CursorKind = 103
	IntegerLiteral                     CursorKind = 106
	FloatingLiteral                    CursorKind = 107
	ImaginaryLiteral                   CursorKind = 108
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
	StmtExpr                           CursorKind = 121
	GenericSelectionExpr               CursorKind = 122
	GNUNullExpr                        CursorKind = 123
	StaticCastExpr                     CursorKind = 124
	DynamicCastExpr                    CursorKind = 125
	ReinterpretCastExpr                CursorKind = 126
	ConstCastExpr                      CursorKind = 127
	FunctionalCastExpr                 CursorKind = 128
	TypeidExpr                         CursorKind = 129
	BoolLiteralExpr                    CursorKind = 130
	NullPtrLiteralExpr                 CursorKind = 131
	ThisExpr                           CursorKind = 132
	ThrowExpr                          CursorKind = 133
	NewExpr                            CursorKind = 134
	DeleteExpr                         CursorKind = 135
	UnaryExpr                          CursorKind = 136
	SizeOfPackExpr                     CursorKind = 143
	LambdaExpr                         CursorKind = 144
	AddrspaceCastExpr                  CursorKind = 152
	ConceptSpecializationExpr          CursorKind = 153
	RequiresExpr                       CursorKind = 154
	ParenListInitExpr                  CursorKind = 155
	PackIndexingExpr                   CursorKind = 156
	UnexposedStmt                      CursorKind = 200
	LabelStmt                          CursorKind = 201
	CompoundStmt                       CursorKind = 202
	CaseStmt                           CursorKind = 203
	DefaultStmt                        CursorKind = 204
	IfStmt                             CursorKind = 205
	SwitchStmt                         CursorKind = 206
	WhileStmt                          CursorKind = 207
	DoStmt                             CursorKind = 208
	ForStmt                            CursorKind = 209
	GotoStmt                           CursorKind = 210
	IndirectGotoStmt                   CursorKind = 211
	ContinueStmt                       CursorKind = 212
	BreakStmt                          CursorKind = 213
	ReturnStmt                         CursorKind = 214
	GCCAsmStmt                         CursorKind = 215
	CatchStmt                          CursorKind = 223
	TryStmt                            CursorKind = 224
	ForRangeStmt                       CursorKind = 225
	MSAsmStmt                          CursorKind = 229
	NullStmt                           CursorKind = 230
	DeclStmt                           CursorKind = 231
	BuiltinBitCastExpr                 CursorKind = 280
	TranslationUnit                    CursorKind = 350
	UnexposedAttr                      CursorKind = 400
	FinalAttr                          CursorKind = 404
	AnnotateAttr                       CursorKind = 406
	AlignedAttr                        CursorKind = 441
	InclusionDirective                 CursorKind = 503
	FriendDecl                         CursorKind = 603
)

// Spelling is libclang's name for a kind, which must be one that it has.
func (k CursorKind) Spelling() string { return getKindSpelling(k).take() }

// IsDeclaration reports whether cursors of this kind are declarations.
func (k CursorKind) IsDeclaration() bool { return k >= UnexposedDecl && k < 40 || k >= 600 && k < 700 }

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

// TypeKind is libclang's CXTypeKind.
type TypeKind int32

// The kinds of types that the front end tells apart.
const (
	InvalidType             TypeKind = 0
	UnexposedType           TypeKind = 1
	VoidType                TypeKind = 2
	BoolType                TypeKind = 3
	CharUType               TypeKind = 4
	UInt128Type             TypeKind = 12
	Int128Type              TypeKind = 20
	FloatType               TypeKind = 21
	DoubleType              TypeKind = 22
	LongDoubleType          TypeKind = 23
	NullPtrType             TypeKind = 24
	Float128Type            TypeKind = 30
	HalfType                TypeKind = 31
	Float16Type             TypeKind = 32
	BFloat16Type            TypeKind = 39
	DependentType           TypeKind = 26
	ComplexType             TypeKind = 100
	PointerType             TypeKind = 101
	LValueReferenceType     TypeKind = 103
	RValueReferenceType     TypeKind = 104
	RecordType              TypeKind = 105
	EnumType                TypeKind = 106
	FunctionProtoType       TypeKind = 111
	ConstantArrayType       TypeKind = 112
	VectorType              TypeKind = 113
	IncompleteArrayType     TypeKind = 114
	VariableArrayType       TypeKind = 115
	DependentSizedArrayType TypeKind = 116
	MemberPointerType       TypeKind = 117
	AutoType                TypeKind = 118
	ExtVectorType           TypeKind = 176
	AtomicType              TypeKind = 177
)

// IsInteger reports whether the kind is a built-in integer other than bool.
func (k TypeKind) IsInteger() bool { return k >= CharUType && k <= Int128Type }

// IsUnsigned reports whether the kind is a built-in integer without a sign.
func (k TypeKind) IsUnsigned() bool { return k >= CharUType && k <= UInt128Type }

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

// IsVector reports whether the kind is a vector of either sort.
func (k TypeKind) IsVector() bool { return k == VectorType || k == ExtVectorType }

// IsArray reports whether the kind is an array of any sort.
func (k TypeKind) IsArray() bool {
	return k == ConstantArrayType || k == IncompleteArrayType || k == VariableArrayType
}

// BinaryOp is libclang's CXBinaryOperatorKind.
type BinaryOp int32

// The binary operators.
const (
	OpPtrMemD BinaryOp = iota + 1
	OpPtrMemI
	OpMul
	OpDiv
	OpRem
	OpAdd
	OpSub
	OpShl
	OpShr
	OpCmp
	OpLT
	OpGT
	OpLE
	OpGE
	OpEQ
	OpNE
	OpAnd
	OpXor
	OpOr
	OpLAnd
	OpLOr
	OpAssign
	OpMulAssign
	OpDivAssign
	OpRemAssign
	OpAddAssign
	OpSubAssign
	OpShlAssign
	OpShrAssign
	OpAndAssign
	OpXorAssign
	OpOrAssign
	OpComma
)

// UnaryOp is libclang's CXUnaryOperatorKind.
type UnaryOp int32

// The unary operators, other than co_await.
const (
	OpPostInc UnaryOp = iota + 1
	OpPostDec
	OpPreInc
	OpPreDec
	OpAddrOf
	OpDeref
	OpPlus
	OpMinus
	OpNot
	OpLNot
	OpReal
	OpImag
	OpExtension
)
