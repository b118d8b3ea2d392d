// What syclcheck adds before every file, whichever SYCL headers it uses.
// Stock clang drops attributes that it does not know, so macros turn them into
// forms that libclang shows.
#pragma clang system_header

#define SYCL_EXTERNAL __attribute__((annotate("syclcheck.external")))

// An annotation is an error in some places where device_has may stand. A
// message is not, and it carries the arguments with their macros expanded.
#define __SYCLCHECK_TEXT(...) #__VA_ARGS__
#define __SYCLCHECK_MESSAGE(text) _Pragma(__SYCLCHECK_TEXT(message(text)))
#define __SYCLCHECK_MARK(name, ...) __SYCLCHECK_MESSAGE(__SYCLCHECK_TEXT(syclcheck.name:__VA_ARGS__))
#define device_has(...) device_has(__VA_ARGS__) __SYCLCHECK_MARK(device_has, __VA_ARGS__)
#define reqd_sub_group_size(...) reqd_sub_group_size(__VA_ARGS__) __SYCLCHECK_MARK(reqd_sub_group_size, __VA_ARGS__)
#define reqd_work_group_size(...) reqd_work_group_size(__VA_ARGS__) __SYCLCHECK_MARK(reqd_work_group_size, __VA_ARGS__)
#define work_group_size_hint(...) work_group_size_hint(__VA_ARGS__) __SYCLCHECK_MARK(work_group_size_hint, __VA_ARGS__)
#define max_work_group_size(...) max_work_group_size(__VA_ARGS__) __SYCLCHECK_MARK(max_work_group_size, __VA_ARGS__)
#define sub_group_size(...) sub_group_size(__VA_ARGS__) __SYCLCHECK_MARK(sub_group_size, __VA_ARGS__)
#define named_sub_group_size(...) named_sub_group_size(__VA_ARGS__) __SYCLCHECK_MARK(named_sub_group_size, __VA_ARGS__)
#define sycl_esimd_vectorize(...) sycl_esimd_vectorize(__VA_ARGS__) __SYCLCHECK_MARK(sycl_esimd_vectorize, __VA_ARGS__)

// On the host an entry point is only a mark. Release 22 would refuse it on a member.
#ifndef __SYCL_DEVICE_ONLY__
#define sycl_kernel_entry_point(...) annotate("sycl_kernel_entry_point")
#endif

// For NVIDIA, icpx takes the host's calling conventions, and ESIMD's headers specialise on this one.
// Stock clang drops it, so a harmless attribute keeps the function types apart. For AMD, both reject those headers.
#ifdef __NVPTX__
#define __regcall __attribute__((cfi_unchecked_callee))
#endif

// libclang cannot mangle a type. A function that is no template, and whose
// first parameter points to the type, starts its own symbol with that mangling.
template <class Name> struct __syclcheck_name {
  friend int __syclcheck_mangle(Name *, __syclcheck_name) { return 0; }
};
#define __SYCLCHECK_NAME_PROBE(Name) \
  decltype(0) = __syclcheck_mangle(static_cast<Name *>(nullptr), ::__syclcheck_name<Name>())
