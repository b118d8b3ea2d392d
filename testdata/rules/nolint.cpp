// Suppressions, and those that are stale.
// verify: expected
// verify: expected,target target=no-fp64
#include <sycl/sycl.hpp>

int counter;

void run(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = counter; });  // NOLINT
  q.single_task([=] { p[0] = counter; });  // NOLINT(mutable-global)
  q.single_task([=] { p[0] = counter; });  // NOLINT(bugprone-x, syclcheck-*)
  // NOLINTNEXTLINE(syclcheck-mutable-global)
  q.single_task([=] { p[0] = counter; });
  // NOLINTBEGIN(mutable-global)
  q.single_task([=] { p[0] = counter; });
  q.single_task([=] { throw 1; });  // expected-error {{[host-only-construct]}}
  // NOLINTEND(mutable-global)
  q.single_task([=] { p[0] = counter + *"// NOLINT"; });  // expected-error {{[mutable-global]}}
  q.single_task([=] { p[0] = counter; });  // NOLINT(bugprone-x) expected-error {{[mutable-global]}}

  q.single_task([=] { p[0] = 1; });  // NOLINT
  q.single_task([=] { p[0] = 1; });  // NOLINT(recursion) expected-warning {{for 'recursion' suppresses no finding [unused-suppression]}}
  q.single_task([=] { p[0] = 1; });  // NOLINT(recursion, unused-suppression)
  q.single_task([=] { p[0] = 1; });  // NOLINT(syclcheck-recusion) expected-warning {{'syclcheck-recusion', which is not a rule}}
  q.single_task([=] { p[0] = 1; });  // NOLINT(unsupported-aspect) target-warning {{'unsupported-aspect'}}
  q.single_task([=] { p[0] = 1; });  // NOLINT(duplicate-kernel-name)
  // NOLINTBEGIN(host-only-construct) expected-warning {{with the same rules after it}}
  q.single_task([=] { throw 1; });  // expected-error {{[host-only-construct]}}
}
