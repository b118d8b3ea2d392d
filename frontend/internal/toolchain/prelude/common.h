// What syclcheck adds before every file, whichever SYCL headers it uses.
// Stock clang drops attributes that it does not know, so macros turn them into
// forms that libclang shows.
#pragma clang system_header

#define SYCL_EXTERNAL __attribute__((annotate("syclcheck.external")))

// An annotation is an error in some places where device_has may stand. A
// message is not, and it carries the arguments with their macros expanded.
#define __SYCLCHECK_TEXT(...) #__VA_ARGS__
#define __SYCLCHECK_MESSAGE(text) _Pragma(__SYCLCHECK_TEXT(message(text)))
#define device_has(...) device_has(__VA_ARGS__) __SYCLCHECK_MESSAGE(__SYCLCHECK_TEXT(syclcheck.device_has:__VA_ARGS__))
#define reqd_sub_group_size(...) reqd_sub_group_size(__VA_ARGS__) __SYCLCHECK_MESSAGE(__SYCLCHECK_TEXT(syclcheck.reqd_sub_group_size:__VA_ARGS__))
#define reqd_work_group_size(...) reqd_work_group_size(__VA_ARGS__) __SYCLCHECK_MESSAGE(__SYCLCHECK_TEXT(syclcheck.reqd_work_group_size:__VA_ARGS__))

// libclang cannot mangle a type. A function that is no template, and whose
// first parameter points to the type, starts its own symbol with that mangling.
template <class Name> struct __syclcheck_name {
  friend int __syclcheck_mangle(Name *, __syclcheck_name) { return 0; }
};
#define __SYCLCHECK_NAME_PROBE(Name) \
  decltype(0) = __syclcheck_mangle(static_cast<Name *>(nullptr), ::__syclcheck_name<Name>())
