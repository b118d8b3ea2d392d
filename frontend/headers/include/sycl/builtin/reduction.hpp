// Reductions, and the reducers that a kernel receives for them.
namespace sycl {

#define SYCLCHECK_REDUCER_MEMBERS(count)                                                                \
  using value_type = T;                                                                                 \
  using binary_operation = BinaryOperation;                                                             \
  static constexpr int dimensions = count;                                                              \
  reducer(const reducer &) = delete;                                                                    \
  reducer &operator=(const reducer &) = delete;                                                         \
  T identity() const SYCLCHECK_OPAQUE
#define SYCLCHECK_COMBINE(op)                                                                           \
  friend reducer &operator op(reducer &accumulator, const T &partial) { return accumulator.combine(partial); }

template <typename T, typename BinaryOperation, int Dimensions = 0, std::size_t Extent = 1> class reducer {
public:
  SYCLCHECK_REDUCER_MEMBERS(0)

  reducer &combine(const T &partial) {
    m_value = detail::combine(m_combiner, m_value, partial);
    return *this;
  }
  SYCLCHECK_COMBINE(+=)
  SYCLCHECK_COMBINE(*=)
  SYCLCHECK_COMBINE(&=)
  SYCLCHECK_COMBINE(|=)
  SYCLCHECK_COMBINE(^=)
  friend reducer &operator++(reducer &accumulator) SYCLCHECK_OPAQUE
  friend reducer &operator++(reducer &accumulator, int) SYCLCHECK_OPAQUE

private:
  T m_value;
  BinaryOperation m_combiner;
};

template <typename T, typename BinaryOperation, std::size_t Extent> class reducer<T, BinaryOperation, 1, Extent> {
public:
  SYCLCHECK_REDUCER_MEMBERS(1)

  reducer<T, BinaryOperation> &operator[](std::size_t index) SYCLCHECK_OPAQUE

private:
  // An marray, because a kernel that reduces a span reaches one with DPC++.
  marray<T, Extent> m_values;
  BinaryOperation m_combiner;
};

#undef SYCLCHECK_REDUCER_MEMBERS
#undef SYCLCHECK_COMBINE

namespace detail {

// What reduction() returns. A launch needs only the reducer's type.
template <typename Reducer> struct reduction_variable {};
template <typename T, typename Op> using scalar_reduction = reduction_variable<reducer<T, Op>>;
template <typename T, std::size_t Extent, typename Op>
using span_reduction = reduction_variable<reducer<T, Op, 1, Extent>>;

} // namespace detail

template <typename T, int Dimensions, typename AllocatorT, typename BinaryOperation>
detail::scalar_reduction<T, BinaryOperation> reduction(buffer<T, Dimensions, AllocatorT> vars, handler &cgh,
                                                       BinaryOperation combiner, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
template <typename T, typename BinaryOperation>
detail::scalar_reduction<T, BinaryOperation> reduction(T *var, BinaryOperation combiner,
                                                       SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
template <typename T, std::size_t Extent, typename BinaryOperation>
detail::span_reduction<T, Extent, BinaryOperation> reduction(span<T, Extent> vars, BinaryOperation combiner,
                                                             SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE

// The same with an identity.
template <typename T, int Dimensions, typename AllocatorT, typename BinaryOperation>
detail::scalar_reduction<T, BinaryOperation> reduction(buffer<T, Dimensions, AllocatorT> vars, handler &cgh,
                                                       const detail::exactly<T> &identity, BinaryOperation combiner,
                                                       SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
template <typename T, typename BinaryOperation>
detail::scalar_reduction<T, BinaryOperation> reduction(T *var, const detail::exactly<T> &identity,
                                                       BinaryOperation combiner, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
template <typename T, std::size_t Extent, typename BinaryOperation>
detail::span_reduction<T, Extent, BinaryOperation> reduction(span<T, Extent> vars, const detail::exactly<T> &identity,
                                                             BinaryOperation combiner,
                                                             SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE

} // namespace sycl
