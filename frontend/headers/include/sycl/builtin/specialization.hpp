// Specialization constants.
namespace sycl {

template <typename T> class specialization_id {
public:
  using value_type = T;

  template <typename... Args> explicit constexpr specialization_id(Args &&...args) : m_default(args...) {}
  specialization_id(const specialization_id &) = delete;
  specialization_id &operator=(const specialization_id &) = delete;

private:
  friend class kernel_handler;
  T m_default;
};

namespace detail {
template <auto &SpecName> using specialized_t = typename std::remove_reference_t<decltype(SpecName)>::value_type;
}

class kernel_handler {
public:
  template <auto &SpecName> detail::specialized_t<SpecName> get_specialization_constant() const {
    return default_of(SpecName);
  }

private:
  // The parameter makes the kernel reach specialization_id, as with DPC++.
  template <typename T> static T default_of(const specialization_id<T> &id) { return id.m_default; }

  char *m_constants;
};

} // namespace sycl
