// A small dialect that is laid out and named as the one in intel/llvm is.

#ifndef SYCL_TYPES
#define SYCL_TYPES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/BuiltinTypes.td"
include "mlir/IR/EnumAttr.td"

def SYCL_Dialect : Dialect {
  let name = "sycl";
  let cppNamespace = "::mlir::sycl";
}

class SYCL_Enum<string name, list<I32EnumAttrCase> cases> : I32EnumAttr<name, "", cases> {
  let cppNamespace = "::mlir::sycl";
  let genSpecializedAttr = 0;
}

def ModeAttr : EnumAttr<SYCL_Dialect, SYCL_Enum<"AccessMode", [
  I32EnumAttrCase<"Read", 1024, "read">, I32EnumAttrCase<"Write", 1025, "write">, I32EnumAttrCase<"ReadWrite", 1026, "read_write">
]>, "mode">;

def TargetAttr : EnumAttr<SYCL_Dialect, SYCL_Enum<"Target", [
  I32EnumAttrCase<"GlobalBuffer", 2014, "global_buffer">, I32EnumAttrCase<"Local", 2016, "local">
]>, "target">;

class SYCL_Type<string name, string typeMnemonic> : TypeDef<SYCL_Dialect, name, [MemRefElementTypeInterface]> {
  let mnemonic = typeMnemonic;
}

class SYCL_Dimensioned<string name, string typeMnemonic> : SYCL_Type<name, typeMnemonic> {
  let parameters = (ins "unsigned":$dimension, ArrayRefParameter<"mlir::Type">:$body);
  let assemblyFormat = "`<` `[` $dimension `]` `,` `(` $body `)` `>`";
}

def SYCL_IDType : SYCL_Dimensioned<"ID", "id">;
def SYCL_RangeType : SYCL_Dimensioned<"Range", "range">;
def SYCL_NdItemType : SYCL_Dimensioned<"NdItem", "nd_item">;
def SYCL_GroupType : SYCL_Dimensioned<"Group", "group">;

def SYCL_AccessorType : SYCL_Type<"Accessor", "accessor"> {
  let parameters = (ins "::mlir::Type":$type, "unsigned":$dimension, "::mlir::sycl::AccessMode":$accessMode,
                        "::mlir::sycl::Target":$targetMode, ArrayRefParameter<"mlir::Type">:$body);
  let assemblyFormat = "`<` `[` $dimension `,` $type `,` $accessMode `,` $targetMode `]` `,` `(` $body `)` `>`";
}

// The built-in table has no such type.
def SYCL_MArrayType : SYCL_Type<"MArray", "marray"> {
  let summary = "A short array";
  let parameters = (ins "::mlir::Type":$dataType, "int":$numElements, ArrayRefParameter<"mlir::Type">:$body);
  let assemblyFormat = "`<` `[` $numElements `,` $dataType `]` `,` `(` $body `)` `>`";
}

#endif // SYCL_TYPES
