// Group functions and algorithms. A body does no more than call the predicate
// or operation that it is given.
namespace sycl {

#define SYCLCHECK_GROUP(...) template <typename Group, __VA_ARGS__, detail::when<is_group_v<Group>> = 0>

template <typename Group, detail::when<is_group_v<Group>> = 0>
void group_barrier(Group g, memory_scope fenceScope = Group::fence_scope);

SYCLCHECK_GROUP(typename T) T group_broadcast(Group g, T x) SYCLCHECK_OPAQUE
SYCLCHECK_GROUP(typename T) T group_broadcast(Group g, T x, typename Group::linear_id_type localId) SYCLCHECK_OPAQUE
SYCLCHECK_GROUP(typename T) T group_broadcast(Group g, T x, typename Group::id_type localId) SYCLCHECK_OPAQUE
SYCLCHECK_GROUP(typename T) T shift_group_left(Group g, T x, typename Group::linear_id_type delta = 1) SYCLCHECK_OPAQUE
SYCLCHECK_GROUP(typename T) T shift_group_right(Group g, T x, typename Group::linear_id_type delta = 1) SYCLCHECK_OPAQUE
SYCLCHECK_GROUP(typename T) T permute_group_by_xor(Group g, T x, typename Group::linear_id_type mask) SYCLCHECK_OPAQUE
SYCLCHECK_GROUP(typename T) T select_from_group(Group g, T x, typename Group::id_type remoteId) SYCLCHECK_OPAQUE

#define SYCLCHECK_QUANTIFIER(name)                                                                      \
  template <typename Group, detail::when<is_group_v<Group>> = 0> bool name##_of_group(Group g, bool pred); \
  SYCLCHECK_GROUP(typename T, typename Predicate)                                                       \
  bool name##_of_group(Group g, T x, Predicate pred) { return bool(pred(x)); }                          \
  SYCLCHECK_GROUP(typename Ptr, typename Predicate)                                                     \
  bool joint_##name##_of(Group g, Ptr first, Ptr last, Predicate pred) { return bool(pred(*first)); }
SYCLCHECK_QUANTIFIER(any)
SYCLCHECK_QUANTIFIER(all)
SYCLCHECK_QUANTIFIER(none)
#undef SYCLCHECK_QUANTIFIER

SYCLCHECK_GROUP(typename T, typename BinaryOperation)
T reduce_over_group(Group g, T x, BinaryOperation op) { return detail::combine(op, x, x); }
SYCLCHECK_GROUP(typename V, typename T, typename BinaryOperation)
T reduce_over_group(Group g, V x, T init, BinaryOperation op) { return detail::combine(op, init, x); }
SYCLCHECK_GROUP(typename Ptr, typename BinaryOperation)
auto joint_reduce(Group g, Ptr first, Ptr last, BinaryOperation op) { return detail::combine(op, *first, *first); }
SYCLCHECK_GROUP(typename Ptr, typename T, typename BinaryOperation)
T joint_reduce(Group g, Ptr first, Ptr last, T init, BinaryOperation op) { return detail::combine(op, init, *first); }

// The two scans differ in whether the initial value comes before the operation.
#define SYCLCHECK_SCAN(name, First, Second, ...)                                                        \
  SYCLCHECK_GROUP(typename T, typename BinaryOperation)                                                 \
  T name##_over_group(Group g, T x, BinaryOperation op) { return detail::combine(op, x, x); }           \
  SYCLCHECK_GROUP(typename V, typename First, typename Second)                                          \
  T name##_over_group(Group g, V x, __VA_ARGS__) { return detail::combine(op, init, x); }               \
  SYCLCHECK_GROUP(typename InPtr, typename OutPtr, typename BinaryOperation)                            \
  OutPtr joint_##name(Group g, InPtr first, InPtr last, OutPtr result, BinaryOperation op) {            \
    *result = detail::combine(op, *result, *first);                                                     \
    return result;                                                                                      \
  }                                                                                                     \
  SYCLCHECK_GROUP(typename InPtr, typename OutPtr, typename First, typename Second)                     \
  OutPtr joint_##name(Group g, InPtr first, InPtr last, OutPtr result, __VA_ARGS__) {                   \
    *result = detail::combine(op, init, *first);                                                        \
    return result;                                                                                      \
  }
SYCLCHECK_SCAN(exclusive_scan, T, BinaryOperation, T init, BinaryOperation op)
SYCLCHECK_SCAN(inclusive_scan, BinaryOperation, T, BinaryOperation op, T init)
#undef SYCLCHECK_SCAN
#undef SYCLCHECK_GROUP

} // namespace sycl
