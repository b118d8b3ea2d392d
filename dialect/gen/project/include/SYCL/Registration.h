
#ifndef SYCL_REGISTRATION_H
#define SYCL_REGISTRATION_H

namespace mlir {
class DialectRegistry;

namespace sycl {
/// Registers what the output of `syclcheck emit` needs beyond MLIR's own
/// dialects.
void registerSYCLDialects(DialectRegistry &registry);
} // namespace sycl
} // namespace mlir

#endif // SYCL_REGISTRATION_H
