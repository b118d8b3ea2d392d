
#include "SYCL/SYCLDialect.h"
#include "SYCL/Registration.h"

#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

#include "SYCL/SYCLDialect.cpp.inc"
#include "SYCL/SYCLEnums.cpp.inc"
#include "SYCL/SyclcheckDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "SYCL/SYCLTypes.cpp.inc"

#define GET_OP_CLASSES
#include "SYCL/SYCLOps.cpp.inc"

#define GET_OP_CLASSES
#include "SYCL/SyclcheckOps.cpp.inc"

using namespace mlir;

static bool printAlias(raw_ostream &os, Type type);

// Each parameter may add a word to its type's alias.
[[maybe_unused]] static void printWord(raw_ostream &os, int64_t number) { os << '_' << number; }
[[maybe_unused]] static void printWord(raw_ostream &os, StringRef word) { os << '_' << word; }
[[maybe_unused]] static void printWord(raw_ostream &os, Type type) {
  os << '_';
  if (type.isIntOrIndexOrFloat())
    os << type;
  else if (!printAlias(os, type))
    os << type.getAbstractType().getName().rsplit('.').second;
}

#include "SYCLAliases.inc"

namespace {
struct Aliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Type type, raw_ostream &os) const override {
    std::string alias;
    llvm::raw_string_ostream words(alias);
    if (!printAlias(words, type))
      return AliasResult::NoAlias;
    // As in cgeist, only a number that tells namesakes apart may come last.
    os << alias << (llvm::isDigit(alias.back()) ? "_" : "");
    return AliasResult::FinalAlias;
  }
};

/// Lets the inliner move these ops into a caller. A sycl.call itself is kept,
/// since it is what a pass over SYCL code looks for.
struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const override { return true; }
};

template <typename T>
struct MemRefElement : MemRefElementTypeInterface::ExternalModel<MemRefElement<T>, T> {};

/// A pointer to a struct that holds a SYCL type is a memref of that struct.
struct LLVMExtension : DialectExtensionBase {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LLVMExtension)

  LLVMExtension() : DialectExtensionBase({"llvm"}) {}

  void apply(MLIRContext *context, MutableArrayRef<Dialect *>) const override {
    LLVM::LLVMStructType::attachInterface<MemRefElement<LLVM::LLVMStructType>>(*context);
    LLVM::LLVMArrayType::attachInterface<MemRefElement<LLVM::LLVMArrayType>>(*context);
  }

  std::unique_ptr<DialectExtensionBase> clone() const override { return std::make_unique<LLVMExtension>(); }
};
} // namespace

void sycl::SYCLDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "SYCL/SYCLTypes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "SYCL/SYCLOps.cpp.inc"
      >();
  addInterfaces<Aliases, Inliner>();
}

void syclcheck::SyclcheckDialect::initialize() {
  addOperations<OpaqueOp>();
  addInterfaces<Inliner>();
}

// The forms are `role : T` and `role(%a, %b) : (A, B) -> T`.
ParseResult syclcheck::OpaqueOp::parse(OpAsmParser &parser, OperationState &state) {
  std::string role;
  SmallVector<OpAsmParser::UnresolvedOperand> sources;
  Type type;
  if (parser.parseKeywordOrString(&role) || parser.parseOperandList(sources, AsmParser::Delimiter::OptionalParen) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColonType(type))
    return failure();
  state.getOrAddProperties<Properties>().role = parser.getBuilder().getStringAttr(role);
  auto signature = dyn_cast<FunctionType>(type);
  if (!signature)
    signature = parser.getBuilder().getFunctionType({}, type);
  state.addTypes(signature.getResults());
  return parser.resolveOperands(sources, signature.getInputs(), parser.getNameLoc(), state.operands);
}

void syclcheck::OpaqueOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printKeywordOrString(getRole());
  if (!getSources().empty())
    printer << '(' << getSources() << ')';
  printer.printOptionalAttrDict((*this)->getAttrs(), {getRoleAttrName()});
  printer << " : ";
  if (getSources().empty() && getResult() && !isa<FunctionType>(getResult().getType()))
    printer << getResult().getType();
  else
    printer.printFunctionalType(*this);
}

void sycl::registerSYCLDialects(DialectRegistry &registry) {
  registry.insert<SYCLDialect, syclcheck::SyclcheckDialect>();
  registry.addExtensions<LLVMExtension>();
}
