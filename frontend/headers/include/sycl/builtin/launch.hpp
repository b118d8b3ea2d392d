// Where device code starts. syclcheck takes each instantiation of the three
// kernel_* functions for a kernel, and hooks their declarations with
// function-like macros: declare each once, and call it with explicit template
// arguments.
namespace sycl::detail {

template <typename T> T &as_lvalue(T &&temporary) { return static_cast<T &>(temporary); }

template <typename KernelName, typename KernelType> void kernel_single_task(const KernelType &kernelFunc) {
  if constexpr (std::is_invocable_v<const KernelType &>)
    kernelFunc();
  else
    kernelFunc(provided<kernel_handler>());
}

template <typename KernelName, typename KernelType, typename Item, typename... Reducers>
void kernel_parallel_for(const KernelType &kernelFunc) {
  if constexpr (std::is_invocable_v<const KernelType &, Item, Reducers &...>)
    kernelFunc(provided<Item>(), detail::as_lvalue(provided<Reducers>())...);
  else
    kernelFunc(provided<Item>(), detail::as_lvalue(provided<Reducers>())..., provided<kernel_handler>());
}

template <typename KernelName, typename KernelType, typename Group>
void kernel_parallel_for_work_group(const KernelType &kernelFunc) {
  if constexpr (std::is_invocable_v<const KernelType &, Group>)
    kernelFunc(provided<Group>());
  else
    kernelFunc(provided<Group>(), provided<kernel_handler>());
}

class unnamed_kernel;
template <typename Name, typename KernelType>
using kernel_name_t = std::conditional_t<std::is_same_v<Name, unnamed_kernel>, KernelType, Name>;

template <typename KernelType, typename... Args>
using accepts = std::disjunction<std::is_invocable<const KernelType &, Args...>,
                                 std::is_invocable<const KernelType &, Args..., kernel_handler>>;

template <typename Item> struct without_offset : type_identity<Item> {};
template <int Dimensions> struct without_offset<item<Dimensions>> : type_identity<item<Dimensions, false>> {};

// Takes apart the arguments of parallel_for: reductions, then the kernel.
template <typename Name, typename Item, typename... Reducers> struct launcher {
  template <typename Reducer, typename... Rest>
  static void launch(const reduction_variable<Reducer> &, const Rest &...rest) {
    launcher<Name, Item, Reducers..., Reducer>::launch(rest...);
  }

  template <typename KernelType> static void launch(const KernelType &kernelFunc) {
    using KernelName = kernel_name_t<Name, KernelType>;
    // Try one form at a time: each that fits instantiates a generic lambda.
    if constexpr (accepts<KernelType, Item, Reducers &...>::value)
      kernel_parallel_for<KernelName, KernelType, Item, Reducers...>(kernelFunc);
    else if constexpr (accepts<KernelType, Item &, Reducers &...>::value)
      kernel_parallel_for<KernelName, KernelType, Item &, Reducers...>(kernelFunc);
    else
      kernel_parallel_for<KernelName, KernelType, typename without_offset<Item>::type, Reducers...>(kernelFunc);
  }

  // A kernel object's code is not in this translation unit.
  static void launch(const kernel &) {}
};

} // namespace sycl::detail
