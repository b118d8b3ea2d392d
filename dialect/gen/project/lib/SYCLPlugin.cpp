
#include "SYCL/Registration.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "llvm/Config/llvm-config.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "SYCL", LLVM_VERSION_STRING,
          [](mlir::DialectRegistry *registry) { mlir::sycl::registerSYCLDialects(*registry); }};
}
