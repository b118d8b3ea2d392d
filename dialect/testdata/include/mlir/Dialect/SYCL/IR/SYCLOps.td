include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Dialect/SYCL/IR/SYCLTypes.td"

class SYCL_Op<string mnemonic, list<Trait> traits = []> : Op<SYCL_Dialect, mnemonic, traits>;

class SYCL_MethodOp<string mnemonic, string type, list<string> names> : SYCL_Op<mnemonic> {
  string baseType = type;
  list<string> memberFunctionNames = names;
}

class SYCL_MathOp<string name> : SYCL_Op<"math." # name, [Pure]> {
  let arguments = (ins AnyTypeOf<[F32, F64]>:$x, DefaultValuedAttr<BoolAttr, "false">:$fast);
  let results = (outs AnyTypeOf<[F32, F64]>:$result);
}

def SYCLConstructorOp : SYCL_Op<"constructor">;
def SYCLCallOp : SYCL_Op<"call">;
def SYCLCastOp : SYCL_Op<"cast", [Pure]>;
def SYCLIDConstructorOp : SYCL_Op<"id.constructor">;
def SYCLHostSubmitOp : SYCL_Op<"host.submit">;

def SYCLGlobalIDOp : SYCL_Op<"global_id", [Pure]> {
  let results = (outs SYCL_IDType:$result);
}

def SYCLIDGetOp : SYCL_MethodOp<"id.get", "IDType", ["get", "operator[]"]> {
  let arguments = (ins Arg<MemRefOf<[SYCL_IDType]>, "The id", [MemRead]>:$ID, Optional<I32>:$Index);
  let results = (outs AnyType:$Res);
}

def SYCLSqrtOp : SYCL_MathOp<"sqrt">;

// The built-in table has none of the rest.
def SYCLTanOp : SYCL_MathOp<"tan">;

def SYCLMArrayGetOp : SYCL_MethodOp<"marray.get", "MArrayType", ["operator[]"]> {
  let arguments = (ins Arg<MemRefOf<[SYCL_MArrayType]>, "", [MemRead, MemWrite]>:$Array, Optional<I64>:$Index);
  let results = (outs AnyMemRef:$Res);
  let assemblyFormat = "$Array `[` $Index `]` attr-dict `:` functional-type(operands, results)";
}

def SYCLGroupBarrierOp : SYCL_Op<"group_barrier"> {
  let arguments = (ins MemRefOf<[SYCL_GroupType]>:$Group, I32:$Scope);
}
