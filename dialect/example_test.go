package dialect_test

import (
	"fmt"
	"log"

	"github.com/syclcheck/syclcheck/dialect"
)

func Example() {
	extended, err := dialect.Builtin().Extend(dialect.Spec{
		Types: []dialect.TypeSpec{{Name: "marray", Mnemonic: "marray"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"sycl::id<2>", "sycl::marray<float, 4>", "sycl::ext::oneapi::bfloat16", "std::array"} {
		before, _ := dialect.Builtin().Explain(name)
		after, _ := extended.Explain(name)
		fmt.Printf("%s: %s, then %s\n", name, before, after)
	}
	// Output:
	// sycl::id<2>: dialect, then dialect
	// sycl::marray<float, 4>: undefined, then dialect
	// sycl::ext::oneapi::bfloat16: nested, then nested
	// std::array: outside, then outside
}
