// Gives each kernel entry point a defaulted parameter that reveals the kernel's
// symbol. Calls name their template arguments, so only declarations expand.
#pragma clang system_header

#define __SYCLCHECK_PROBES __SYCLCHECK_NAME_PROBE(KernelName)
#define kernel_single_task(...) kernel_single_task(__VA_ARGS__, __SYCLCHECK_PROBES)
#define kernel_parallel_for(...) kernel_parallel_for(__VA_ARGS__, __SYCLCHECK_PROBES)
#define kernel_parallel_for_work_group(...) kernel_parallel_for_work_group(__VA_ARGS__, __SYCLCHECK_PROBES)
