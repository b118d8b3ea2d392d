package lower

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/frontend"
)

const declarations = `int g(int, int = 7); constexpr bool yes() { return true; } int host;
struct Guard { Guard(int); ~Guard(); int n; }; struct Pair { int a; float b = 2; };
`

func TestTheShapeOfBodies(t *testing.T) {
	for code, want := range map[string]string{
		"p[1] = x + 2;":                      "(store (element (load $p) 1) (binary (load $x) 2))",
		"x += g(host);":                      "(update $x (call g (load global) 7))",
		"float f = 1.5 * 2;":                 "(declare $f 3 -)",
		"Pair v{x};":                         "(declare $v (aggregate (load $x) 2) -)",
		"Guard v(1);":                        "(declare $v (construct Guard 1) (call ~Guard $v))",
		"x = Guard(1).n;":                    "(full (store $x (load (field (temporary (construct Guard 1) (call ~Guard $))))))",
		"if (x < 1) return; else x++;":       "(block (if (binary (load $x) 1) (block (return -)) (block (update $x 1))))",
		"for (int i = 0; i < x; ++i) {}":     "(block (declare $i 0 -) (loop (binary (load $i) (load $x)) (block block) (update $i 1)))",
		"switch (x) { case 1: break; }":      "(block (switch (load $x) (block (case 1 1) break)))",
		"return; g(1);":                      "(return -) (dead (block (call g 1 7)))",
		"if (yes()) x = 1; else x = 2;":      "(block (dead (block (call yes))) (store $x 1) (dead (block (store $x 2))))",
		"throw 1;":                           "unsupported",
		"x = __builtin_offsetof(Row, v[x]);": "(store $x (convert unknown))",
	} {
		s := parse(t, declarations+"struct Row { int v[2]; }; void f(int x, int *p) { "+code+" }")
		body := s.Function(s.named("f"))
		assert.Equal(t, "(block "+want+")", s.show(body, body.Root), code)
	}
}

func TestAnOperatorCallAndItsOperandsHaveTheRangesOfTheirText(t *testing.T) {
	s := parse(t, "struct N { int operator+(int) const; }; int f(N &x) {\n  return x +\n    12;\n}")
	sum := s.Function(s.named("f")).Root.Args[0].Args[0]
	assert.Equal(t, frontend.Range{Line: 2, Column: 10, EndLine: 3, EndColumn: 7}, sum.Range)
	assert.Equal(t, frontend.Range{Line: 2, Column: 10, EndLine: 2, EndColumn: 11}, sum.Args[0].Range)
	assert.Equal(t, frontend.Range{Line: 3, Column: 5, EndLine: 3, EndColumn: 7}, sum.Args[1].Range)
}

// libclang's own evaluator gives each of these conditions a value.
func TestAConditionFoldsOnlyIfAllOfItIsConstant(t *testing.T) {
	for condition, folds := range map[string]bool{
		"yes() || g(x)": true, "!(false && g(x))": true, "(Pair{1}, true)": true, "ignores(x)": true,
		"!(g(x) && false)": false, "(x * 0.1, true)": false, "(Pair{x}, true)": false, "reads(x)": false,
		"([v = g(x)] {}, true)": false,
	} {
		s := parse(t, declarations+`constexpr bool ignores(const int &) { return true; }
			constexpr bool reads(const int &v) { return v > 0.5 || true; }
			void f(int x) { if (`+condition+") x++; }")
		body := s.Function(s.named("f"))
		assert.Equal(t, folds, !strings.Contains(s.show(body, body.Root), "(if "), condition)
	}
}

func TestAConstantMayHoldACallThatNamesNoFunction(t *testing.T) {
	for _, code := range []string{
		"x = (Cell{}.*&Cell::self)().one;", "x = Cell{(Cell{}.*&Cell::get)()}.one;", "x = (Cell{}.*&Cell::get)() || x;",
	} {
		s := parse(t, `struct Cell { enum { one = 1 }; int v;
			constexpr Cell self() const { return *this; } constexpr int get() const { return 1; } };
			void f(int x) { `+code+" }")
		body := s.Function(s.named("f"))
		shown := s.show(body, body.Root)
		assert.Equal(t, 1, strings.Count(shown, "(call "), "%s: %s", code, shown)
		assert.NotContains(t, shown, "unknown", code)
	}
}

// These are icpx's answers.
func TestIfConstevalKeepsOnlyTheConstGlobalsThatAreSetAtStart(t *testing.T) {
	for use, kept := range map[string]bool{"late": true, "table[0]": true, "pair.a": true, "host": false, "outside": false} {
		s := parse(t, declarations+`const int late = g(1), table[] = {g(1)}; const Pair pair{g(1)}; extern const int outside;
			void f(int x) { if consteval { x = `+use+"; } }")
		body := s.Function(s.named("f"))
		assert.Equal(t, kept, strings.Contains(s.show(body, body.Root), "global"), use)
	}
}

func TestACallThroughAConstPointerIsFollowedAndReported(t *testing.T) {
	s := parse(t, "int g(int); void f(int x) { int (*const pointer)(int) = g; pointer(x); }")
	body := s.Function(s.named("f"))
	assert.Contains(t, s.show(body, body.Root), "(sequence (unsupported (load $pointer)) (call g (load $x)))")
}

func TestTheObjectBeforeAConstantPointerIsEvaluated(t *testing.T) {
	s := parse(t, `int g(int); constexpr int h() { return 1; } struct Table { int v; static constexpr int (*call)(int) = g; };
		void f(int x) { Table{h()}.call(x); }`)
	body := s.Function(s.named("f"))
	shown := s.show(body, body.Root)
	assert.Contains(t, shown, "(call h)")
	assert.NotContains(t, shown, "dead")
}
