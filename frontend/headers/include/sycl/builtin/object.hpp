// What the runtime's classes have in common.
namespace sycl::detail {

// The base of a class with reference semantics. It is not trivially copyable,
// which keeps queues, buffers and the like out of kernels.
class host_object {
protected:
  host_object() noexcept;
  host_object(const host_object &other) noexcept;
  host_object &operator=(const host_object &other) noexcept;
  ~host_object();

private:
  void *m_impl;
};

} // namespace sycl::detail

// The members of every class that belongs to a backend and has descriptors.
#define SYCLCHECK_INFO_QUERIES                                                                          \
  backend get_backend() const noexcept;                                                                 \
  bool is_host() const;                                                                                 \
  template <typename Param> typename Param::return_type get_info() const;                               \
  template <typename Param> typename Param::return_type get_backend_info() const;
