package promotion_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

const declarations = `#include <sycl/sycl.hpp>
#include <algorithm>
#include <bit>
#include <cmath>
#define HALF 0.5
constexpr int N = 4;
constexpr double wide = 0.1;
float pick(float), pick(double), only(float);
template <class T> float generic(T x) { return x; }
SYCL_EXTERNAL void f(float &r, float x, float y, double &d, int &i, int j, long &l, bool &b) {
`

// After a literal, @ says that it is reported and may be fixed, and ! that it is only reported.
var statements = []string{
	// The result goes straight back to float.
	"r = x * 0.1@;",
	"r = -(x * -0.1@ + 1e-3@) / 3.@;",
	"r *= 0.1@; r += x * 0.5@ - 1.0@;",
	"r = x * (1.0@ / 3.0@);",
	"r = x * 3.14159265358979323846@;",
	"r = x + i * 0.5@;",
	"r = b ? x * 0.5@ : 0.0@;",
	"r = only(x * 0.1@) * 2.0@;",
	"r = generic(float(x * 0.1@));",
	"r = x * 1e30@;",
	"r = x * 0.5@ + 100000.0@;",
	"r = 1.0@ / (x + 1e-12@);",
	"r = x * (2 * 3.14159@ / 360.0@) + N * 0.5@;",
	"r = x < 0.5@ ? 1.0@ - x : (y * 0.25@);",
	"r = x * 1'000.5@ * 0x1p-3@;",

	// Something else sees the type.
	"r = std::max(x * 0.5!, 1.0);",
	"r = pick(x * 0.1!);",
	"r = generic(x * 0.1!);",
	"r = std::sqrt(x * 0.1!);",
	"l = std::bit_cast<long>(x * 1.0!);",
	"{ auto t = x * 0.1!; i = sizeof t; }",
	"r = [](float z) { return z * 0.1!; }(x);",
	"d = x * 0.1!;",
	"d += x * 0.1!;",
	"r = x * 0.1! + d;",
	"r = x * 0.1! * wide; r = x * (0.5 * wide);",
	"i = x * 0.1!;",
	"i = int(x + 0.5!);",
	"i *= x * 0.1!;",
	"b = x * 1e-30!;",

	// The double is there for its range or its digits.
	"r = x * 1e30! * 1e30! / 1e37!;",
	"r *= 1e30! * 1e30! / 1e37!;",
	"r = x * 1e-30! * y;",
	"r = x * 1e-60!;",
	"r = x * 1e60!;",
	"r = (x + 6755399441055744.0!) - 6755399441055744.0!;",
	"r = (x + 12582912.0!) - y;",
	"r = (1.0! + x) - 1.0!;",
	"r = (x + 1e-10!) - x;",
	"r = (x * 2.0! + y) - (x * 2.0!);",
	"r = x * (1e30! * 1e30!);",
	"r = x * (1.0! - 0.9999!);",
	"r = x * 0.99999999!;",
	"r = x * 4294967295.0!;",
	"r = x * (1.0! * i - j);",
	"r = (x * 1.0! + i) - j;",
	"r = x + 1e-9! - 1.0!;",
	"r = (1.0! + x) - 1.00001!;",

	// A comparison must give the same answer.
	"b = x < 0.5@ || 0.0@ == x || x > -2.0@;",
	"b = x < 0.1@ || 0.1@ > x;",
	"b = x > 0.1! || x == 0.1!;",
	"b = x < 0.99999999!;",
	"b = x * 0.1@ < y;",
	"b = x * 0.1! == y;",
	"b = x + 0.5@ < y || x * 0.5@ < 1e-9@;",
	"b = x < y + 1e-9!;",
	"b = 1.0! + x > 1.0!;",
	"b = x + y * 0.5! > x;",

	// A literal that cannot be edited keeps the others in double.
	"r = x * 0.1! * HALF!;",

	// These are no promotions.
	"r = double(x) * 0.1; d = d * 0.1; r = i * 0.5; r = 2.f * 0.1; r = x * 0.1f;",
}

func TestOnlyPrecisionMayChange(t *testing.T) {
	marked := declarations + strings.Join(statements, "\n") + "\n}\n"
	plain := strings.NewReplacer("@", "", "!", "").Replace(marked)
	path := filepath.Join(t.TempDir(), "a.cpp")
	require.NoError(t, os.WriteFile(path, []byte(plain), 0o644))
	unit := frontendtest.ParseWith(t, "builtin", path, "-std=c++20")

	type mark struct {
		column int
		sign   string
	}
	lines, marks := strings.Split(plain, "\n"), map[int][]mark{}
	for _, f := range unit.Functions {
		for _, p := range f.Promotions {
			length := len(p.Text)
			if strings.HasPrefix(lines[p.Place.Line-1][p.Place.Column-1:], "HALF") {
				length = len("HALF")
			}
			marks[p.Place.Line-1] = append(marks[p.Place.Line-1], mark{p.Place.Column - 1 + length, map[bool]string{true: "@", false: "!"}[p.Fixable]})
		}
	}
	for i, want := range strings.Split(marked, "\n") {
		slices.SortFunc(marks[i], func(a, b mark) int { return b.column - a.column })
		got := lines[i]
		for _, m := range marks[i] {
			got = got[:m.column] + m.sign + got[m.column:]
		}
		assert.Equal(t, want, got)
	}
}
