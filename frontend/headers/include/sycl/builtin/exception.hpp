// Errors, synchronous and asynchronous.
namespace sycl {

enum class errc {
  success = 0,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch
};

std::error_code make_error_code(errc e) noexcept;
const std::error_category &sycl_category() noexcept;

class exception : public virtual std::exception {
public:
  exception(std::error_code ec, const std::string &whatArg);
  exception(std::error_code ec, const char *whatArg);
  exception(std::error_code ec);
  exception(int ev, const std::error_category &ecat, const std::string &whatArg);
  exception(int ev, const std::error_category &ecat, const char *whatArg);
  exception(int ev, const std::error_category &ecat);
  exception(context ctx, std::error_code ec, const std::string &whatArg);
  exception(context ctx, std::error_code ec, const char *whatArg);
  exception(context ctx, std::error_code ec);
  exception(context ctx, int ev, const std::error_category &ecat, const std::string &whatArg);
  exception(context ctx, int ev, const std::error_category &ecat, const char *whatArg);
  exception(context ctx, int ev, const std::error_category &ecat);

  const std::error_code &code() const noexcept;
  const std::error_category &category() const noexcept;
  const char *what() const noexcept override;
  bool has_context() const noexcept;
  context get_context() const;
};

class exception_list : detail::host_object {
public:
  using value_type = std::exception_ptr;
  using reference = value_type &;
  using const_reference = const value_type &;
  using size_type = std::size_t;
  using iterator = const value_type *;
  using const_iterator = const value_type *;

  size_type size() const;
  iterator begin() const;
  iterator end() const;
};

using async_handler = std::function<void(exception_list)>;

} // namespace sycl

template <> struct std::is_error_code_enum<sycl::errc> : std::true_type {};
