// Where an undefined type is reported, how often, and with which notes.
// verify: expected all-notes
#include <sycl/sycl.hpp>

namespace sycl { struct U { int x; }; }  // expected-note 4 {{'sycl::U' is declared here}}
struct Inner { sycl::U u; };             // expected-note {{'Inner' holds 'u', of type 'sycl::U'}}
struct Outer : Inner {};                 // expected-note {{'Outer' derives from 'Inner'}}

int leaf() { Outer o; return sizeof(o); }  // expected-error {{'sycl::U'}}
int far() { return leaf(); }
int near() { return leaf(); }              // expected-note {{calls 'leaf'}}
int further() { return far(); }

template <class T> T each(T x) { return x + sycl::U{1}.x; }  // expected-error {{'sycl::U'}}

int directBeatsEarlier() {
  Outer *o = nullptr;
  sycl::U first{1};  // expected-error {{'sycl::U'}}
  sycl::U second{2};
  return first.x + second.x;
}

SYCL_EXTERNAL int exported() { return sycl::U{1}.x; }  // expected-error {{'sycl::U'}} expected-note {{in SYCL_EXTERNAL function 'exported'}}

void run(sycl::queue &q, int *p) {
  q.single_task<class Long>([=] { p[0] = further(); });
  q.single_task<class Short>([=] {  // expected-note 3 {{in kernel 'Short'}}
    p[0] = near();                  // expected-note {{calls 'near'}}
    p[1] = each(1) + each(1.f);     // expected-note {{calls 'each'}}
    p[2] = directBeatsEarlier();    // expected-note {{calls 'directBeatsEarlier'}}
  });
}
