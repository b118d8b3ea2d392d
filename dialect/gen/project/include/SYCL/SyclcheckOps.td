
#ifndef SYCLCHECK_OPS
#define SYCLCHECK_OPS

include "mlir/IR/OpBase.td"

def Syclcheck_Dialect : Dialect {
  let name = "syclcheck";
  let summary = "What `syclcheck emit` does not model";
  let cppNamespace = "::mlir::syclcheck";
}

// Its effects are unknown, so that no pass merges or drops it.
def Syclcheck_OpaqueOp : Op<Syclcheck_Dialect, "opaque"> {
  let summary = "A value that comes from code that is not modelled";
  let arguments = (ins StrAttr:$role, Variadic<AnyType>:$sources);
  let results = (outs Optional<AnyType>:$result);
  let hasCustomAssemblyFormat = 1;
}

#endif // SYCLCHECK_OPS
