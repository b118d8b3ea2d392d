// Buffers, accessors, pointers and unified shared memory.
#include <sycl/sycl.hpp>

namespace memory {
using namespace sycl;

template <typename Want, typename Got> void is(const Got &) { static_assert(std::is_same_v<Want, Got>); }

void buffers(std::vector<float> &v, const int *constant, std::shared_ptr<int> shared, std::mutex &m) {
  is<buffer<float>>(buffer(v));
  is<buffer<float>>(buffer(v, {property::buffer::use_host_ptr()}));
  is<buffer<float>>(buffer(v.begin(), v.end()));
  is<buffer<float, 2>>(buffer(v.data(), range(2, 2), {property::buffer::use_mutex(m)}));
  is<buffer<int>>(buffer(constant, range(4)));
  is<buffer<float, 1, std::allocator<float>>>(buffer(v, std::allocator<float>()));
  buffer<const int> readonly(constant, 4);
  buffer<int> owned(shared, 1), sized{16}, part(sized, 4, 4);
  buffer<int, 2> grid({4, 4});
  is<buffer<float, 2>>(sized.reinterpret<float>(range(4, 4)));
  sized.set_final_data(nullptr);
  sized.set_write_back(part.is_sub_buffer() && part != sized && sized.has_property<property::buffer::use_host_ptr>());
}

void accessors(handler &h, buffer<int> &b, buffer<float, 3> &cube) {
  is<accessor<int>>(accessor(b, h));
  is<accessor<int>>(accessor(b, h, no_init));
  is<accessor<int, 1, access_mode::write>>(accessor(b, h, write_only, no_init));
  is<accessor<int, 1, access_mode::read>>(accessor(b, h, range(2), id(1), read_only));
  is<accessor<int, 1, access_mode::read, target::host_task>>(accessor(b, h, read_only_host_task));
  is<accessor<int, 1, access_mode::read>>(b.get_access(h, read_only));
  is<host_accessor<int, 1, access_mode::read>>(b.get_host_access(read_only));
  is<host_accessor<float, 3>>(host_accessor(cube, range(1, 1, 1)));
  for (int &x : host_accessor(b))
    x = 0;

  accessor placeholder(b);
  h.require(placeholder);
  accessor<const int, 1, access_mode::read> in = accessor(b, h);
  accessor<int, 0> one(b, h);
  accessor c(cube, h);
  local_accessor<float, 2> tile({4, 4}, h);
  local_accessor<int, 0> count(h);
  h.parallel_for(range(4), [=](item<1> i) {
    static_assert(std::is_same_v<decltype(in[i]), const int &>);
    one = in[i] + in[0] + in.size() + in.get_range()[0] + *in.begin();
    c[0][1][2] = c[{0, 1, 2}] + c[id(0, 0, 0)] + one;
  });
  h.parallel_for(nd_range<1>(4, 4), [=](nd_item<1>) { tile[0][0] = int(count); });
}

// Nothing may be left undefined that names a type without linkage.
void local_types(queue &q) {
  struct Cell {
    int value;
  };
  buffer<Cell, 2> b(range(2, 2));
  Cell *p = malloc_shared<Cell>(1, q);
  q.fill(p, Cell{}, 1);
  q.submit([&](handler &h) {
    accessor a(b, h);
    local_accessor<Cell> l(4, h);
    h.parallel_for(nd_range<1>(4, 4), [=](nd_item<1> i) {
      a[0][0] = l[0] = group_broadcast(i.get_group(), *a.get_multi_ptr<access::decorated::no>());
    });
  });
}

void pointers(handler &h, accessor<int> a, local_accessor<int> l, int *raw) {
  h.parallel_for(nd_range<1>(4, 4), [=](nd_item<1> i) {
    decorated_global_ptr<int> g = a.get_multi_ptr<access::decorated::yes>();
    raw_global_ptr<const int> c = raw_global_ptr<int>(g);
    raw_local_ptr<int> near(l);
    multi_ptr<void, access::address_space::global_space, access::decorated::yes> erased = g;
    g = static_cast<decorated_global_ptr<int>>(erased) + 1;
    auto cast = address_space_cast<access::address_space::global_space, access::decorated::no>(raw);
    if (++g != nullptr && cast < cast + 1)
      *g = c[1] + *near.get_raw();
    device_event copied = i.async_work_group_copy(l.get_multi_ptr<access::decorated::yes>(), g, 4);
    i.wait_for(copied);
  });
}

void unified(queue &q) {
  void *untyped = malloc_device(64, q.get_device(), q.get_context());
  free(untyped, q);
  free(aligned_alloc_host<int>(64, 4, q.get_context()), q.get_context());
  free(malloc<float>(4, q, get_pointer_type(untyped, q.get_context())), q);
  usm_allocator<int, usm::alloc::shared> allocator(q);
  std::vector<int, decltype(allocator)> v(4, allocator), w = v;
  w = std::move(v);
}

constexpr int table[] = {1, 2, 3};
static_assert(span(table).size() == 3 && span(table).last(1)[0] == 3);
static_assert(bit_cast<std::uint32_t>(1.f) == 0x3f800000);

struct Owner {
  Owner(const Owner &);
};
} // namespace memory

template <> struct sycl::is_device_copyable<memory::Owner> : std::true_type {};
static_assert(sycl::is_device_copyable_v<std::tuple<int, std::pair<const memory::Owner, sycl::float4>>>);
static_assert(sycl::is_device_copyable_v<std::optional<std::array<memory::Owner, 2>>>);
static_assert(sycl::is_device_copyable_v<sycl::id<2>> && sycl::is_device_copyable_v<sycl::accessor<int>>);
static_assert(!sycl::is_device_copyable_v<std::variant<int, std::string>>);
static_assert(!sycl::is_device_copyable_v<sycl::queue> && !sycl::is_device_copyable_v<sycl::buffer<int>>);
