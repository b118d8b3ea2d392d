// The event class.
namespace sycl {

class event : detail::host_object {
public:
  event();

  std::vector<event> get_wait_list();
  void wait();
  void wait_and_throw();
  static void wait(const std::vector<event> &eventList);
  static void wait_and_throw(const std::vector<event> &eventList);
  template <typename Param> typename Param::return_type get_profiling_info() const;
  SYCLCHECK_INFO_QUERIES
  SYCLCHECK_EQUALITY(event)
};

} // namespace sycl
