// Work-groups, sub-groups and the work-items in them.
namespace sycl {

class device_event {
public:
  void wait();

private:
  device_event();
  void *m_event;
};

// The members that group and nd_item both have.
#define SYCLCHECK_WORK_GROUP_MEMBERS                                                                    \
  static constexpr int dimensions = Dimensions;                                                         \
  SYCLCHECK_QUERY(id, get_local_id)                                                                     \
  SYCLCHECK_QUERY(range, get_local_range)                                                               \
  SYCLCHECK_QUERY(range, get_group_range)                                                               \
  SYCLCHECK_QUERY(range, get_global_range)                                                              \
  std::size_t get_local_linear_id() const;                                                              \
  std::size_t get_group_linear_id() const;                                                              \
  template <access_mode Mode = access_mode::read_write>                                                 \
  void mem_fence(access::fence_space space = access::fence_space::global_and_local) const;              \
  template <typename DestT, typename SrcT, access::address_space DestSpace, access::address_space SrcSpace, \
            access::decorated DestDecorated, access::decorated SrcDecorated>                            \
  device_event async_work_group_copy(multi_ptr<DestT, DestSpace, DestDecorated> dest,                   \
                                     multi_ptr<SrcT, SrcSpace, SrcDecorated> src, std::size_t numElements, \
                                     std::size_t stride = 1) const SYCLCHECK_OPAQUE                     \
  template <typename... EventTN> void wait_for(EventTN... events) const;

template <int Dimensions> class group {
public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = std::size_t;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  group() = delete;
  SYCLCHECK_WORK_GROUP_MEMBERS
  SYCLCHECK_QUERY(id, get_group_id)
  SYCLCHECK_QUERY(id, get_id)
  range<Dimensions> get_max_local_range() const;
  std::size_t operator[](int dimension) const;
  std::size_t get_linear_id() const;
  std::size_t get_group_linear_range() const;
  std::size_t get_local_linear_range() const;
  bool leader() const;
  SYCLCHECK_EQUALITY(group)

  template <typename WorkItemFunctionT> void parallel_for_work_item(WorkItemFunctionT func) const {
    func(detail::provided<h_item<Dimensions>>());
  }
  template <typename WorkItemFunctionT>
  void parallel_for_work_item(range<Dimensions> logicalRange, WorkItemFunctionT func) const {
    func(detail::provided<h_item<Dimensions>>());
  }

private:
  range<Dimensions> m_global, m_local, m_groups;
  id<Dimensions> m_index;
};

class sub_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  id<1> get_group_id() const;
  id<1> get_local_id() const;
  range<1> get_local_range() const;
  range<1> get_group_range() const;
  range<1> get_max_local_range() const;
  linear_id_type get_group_linear_id() const;
  linear_id_type get_local_linear_id() const;
  linear_id_type get_group_linear_range() const;
  linear_id_type get_local_linear_range() const;
  bool leader() const;
  void barrier(access::fence_space space = access::fence_space::global_and_local) const;
  SYCLCHECK_EQUALITY(sub_group)
};

template <int Dimensions> class nd_item {
public:
  nd_item() = delete;
  SYCLCHECK_WORK_GROUP_MEMBERS
  SYCLCHECK_QUERY(id, get_global_id)
  SYCLCHECK_QUERY(group, get_group)
  std::size_t get_global_linear_id() const;
  sub_group get_sub_group() const;
  id<Dimensions> get_offset() const;
  nd_range<Dimensions> get_nd_range() const;
  void barrier(access::fence_space space = access::fence_space::global_and_local) const;
  SYCLCHECK_EQUALITY(nd_item)

private:
  item<Dimensions, true> m_global;
  item<Dimensions, false> m_local;
  group<Dimensions> m_group;
};

#undef SYCLCHECK_WORK_GROUP_MEMBERS

template <typename T, int Dimensions = 1> class private_memory {
public:
  private_memory(const group<Dimensions> &) {}
  T &operator()(const h_item<Dimensions> &) { return m_value; }

private:
  T m_value;
};

template <typename T> struct is_group : std::false_type {};
template <int Dimensions> struct is_group<group<Dimensions>> : std::true_type {};
template <> struct is_group<sub_group> : std::true_type {};
template <typename T> inline constexpr bool is_group_v = is_group<T>::value;

} // namespace sycl
