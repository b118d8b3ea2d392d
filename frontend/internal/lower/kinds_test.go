package lower

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// The method "all" has each kind of cursor that is lowered. Nothing in "opaque" is.
const everyKind = `namespace std { class type_info; }
template <class T> concept Any = true;
struct Base { virtual ~Base(); };
struct Pair { int a, b; };
struct Row { int v[2]; };
struct Sample : Base {
  template <class... T> int all(int x, Base *base, const int *p, T...) {
    int cells[2] = {1, 'c'};
    Pair pair(1, 2);
    x = -(x + cells[0]) ? pair.a : (int)1.5f + int(x) + static_cast<int>(x) + __builtin_bit_cast(int, x);
    x += sizeof(x) + sizeof...(T) + Any<int> + requires { x; } + true + _Generic(x, int: x) + ({ x; }) + (Pair){x}.a;
    (void)"text", (void)2i, (void)nullptr, (void)__null, (void)this, (void)typeid(int), (void)[] {};
    (void)dynamic_cast<Sample *>(base), (void)reinterpret_cast<long>(p), (void)const_cast<int *>(p);
    delete new int(all(x, base, p));
    if (x) ; else goto end;
    switch (x) { case 1: break; default: [[fallthrough]]; case 2:; }
    while (x) continue;
    do {} while (x);
    for (;x;) asm("");
    for (int cell : cells) try { throw cell; } catch (...) {}
  end:
    return x;
  }
};
int start(Sample s) { return s.all(1, &s, nullptr); }
void opaque(int x) { __builtin_offsetof(Row, v[x]); }
`

// The kinds of expressions, of statements, and of OpenACC's statements in libclang 22.
var kindRanges = [][2]libclang.CursorKind{{100, 156}, {200, 311}, {320, 333}}

func TestEveryKindOfCursorIsLoweredOrUnknown(t *testing.T) {
	s := parse(t, everyKind)
	all := cxx.Find(s.named("start"), func(c libclang.Cursor) bool { return c.Kind == libclang.CallExpr }).Referenced().Definition()
	s.Function(all).Root.Walk(func(n *node) bool {
		return assert.NotEqual(t, frontend.UnknownNode, n.Kind, "line %d: %s", n.Place.Line, n.Text)
	})
	// Only OpenCL has addrspace_cast, which is lowered as the other casts are.
	lowered := map[libclang.CursorKind]bool{libclang.AddrspaceCastExpr: true}
	cxx.Find(all, func(c libclang.Cursor) bool {
		lowered[c.Kind] = c.Kind != libclang.UnexposedExpr && c.Kind != libclang.UnexposedStmt
		return false
	})

	// No C++ gives most of the other kinds, so one cursor plays each in turn.
	function := s.named("opaque")
	actor := cxx.Last(cxx.Body(function))
	for _, kinds := range kindRanges {
		for actor.Kind = kinds[0]; actor.Kind <= kinds[1]; actor.Kind++ {
			if !lowered[actor.Kind] {
				b := s.newBuilder(function, s.Place(function))
				b.statement(actor)
				if assert.Len(t, b.statements, 1, actor.Kind.Spelling()) {
					assert.Equal(t, frontend.UnknownNode, b.statements[0].Kind, actor.Kind.Spelling())
				}
			}
		}
	}
}
