package mlir

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random program")
	programs  = flag.Uint64("programs", 100, "how many random programs to run")
)

func TestRandomProgramsGiveClangsResults(t *testing.T) {
	const perFile = 100
	for first, end := *firstSeed, *firstSeed+*programs; first < end; first += perFile {
		source := randomPrelude
		for seed := first; seed < min(first+perFile, end); seed++ {
			source += randomProgram(seed)
		}
		path := filepath.Join(t.ArtifactDir(), fmt.Sprint("random", first, ".cpp"))
		require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
		runBothWays(t, path)
	}
}

const randomPrelude = `#include "run.h"
struct Inner { short s; float f; };
struct Record { char c; unsigned small : 5; int bits : 11; Inner inner; long l; unsigned char bytes[4]; bool flag; };
static long whole(double x) { return x > -1e15 && x < 1e15 ? long(x) : 0; }
static Record mixed(Record r, int n) { r.bits += n; r.bytes[n & 3]++; return r; }
static int &either(bool first, int &x, int &y) { return first ? x : y; }
`

var integerTypes = []string{"bool", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long", "unsigned long"}

// program writes one function that ends, and whose behaviour is defined. Only
// operands whose order C++ fixes have effects.
type program struct {
	*rand.Rand
	// readable and writable are the integer variables in scope.
	readable, writable []string
	// jumps are the statements that may leave the current one.
	jumps []string
	names int
}

func randomProgram(seed uint64) string {
	p := &program{
		Rand:     rand.New(rand.NewPCG(seed, 0)),
		readable: []string{"a", "b"},
		writable: []string{"r.c", "r.small", "r.bits", "r.inner.s", "r.l", "r.flag", "q->bits", "q->l", "*p"},
	}
	return fmt.Sprintf(`TEST(program%d) {
int array[8] = {int(a), int(b), 3}, *p = array; float f = a; double d = b;
Record records[2] = {{1, 2, 3, {4, 5}, a}}, &r = records[0], *q = records + (b & 1);
%s
for (int v : array) note(v);
for (const Record &e : records) note(e.c), note(e.small), note(e.bits), note(e.inner.s), note_real(e.inner.f), note(e.l), note(e.bytes[1]), note(e.flag);
note_real(f), note_real(d);
return p - array;
}
`, seed, p.block(4, 8))
}

func (p *program) oneOf(choices ...string) string { return choices[p.IntN(len(choices))] }

func (p *program) name(prefix string) string {
	p.names++
	return fmt.Sprint(prefix, p.names)
}

// expand picks a template, and replaces each of its $ words.
func (p *program) expand(depth int, templates ...string) string {
	return os.Expand(p.oneOf(templates...), func(word string) string {
		switch word {
		case "int":
			return p.integer(depth - 1)
		case "real":
			return p.real(depth - 1)
		case "test":
			return p.test(depth - 1)
		case "object":
			return p.object(depth - 1)
		case "type":
			return p.oneOf(integerTypes...)
		default:
			return p.oneOf(strings.Split(word, " ")...)
		}
	})
}

func (p *program) object(depth int) string {
	if depth <= 0 || p.IntN(3) > 0 {
		return "(" + p.oneOf(p.writable...) + ")"
	}
	return p.expand(depth, "array[$int & 7]", "records[$int & 1].bytes[$int & 3]", "either($int, *p, array[2])", "($int ? r.l : q->l)")
}

func (p *program) integer(depth int) string {
	if depth <= 0 {
		return p.expand(0, p.oneOf(p.readable...), p.oneOf(p.readable...), "$object", "${0 1 2 7 255 65537 0x80000000u 5000000000 3ul 'x' true}")
	}
	return "(" + p.expand(depth, "$int ${+ - * & | ^} $int", "$int ${+ - *} $int", "$int ${< > <= >= == != && ||} $int", "${- ~ ! +} $int",
		"$int ${/ %} (($int & 15) + 1)", "$int ${/ %} (-2 - int($int & 7))", "$int ${<< >>} ($int & 31)", "($type)$int", "$int ? $int : $int",
		"whole($real)", "$real ${< >= == !=} $real", "$object", "mixed(*q, $int).bits", "[=](int n) mutable { return n + $int; }($int)") + ")"
}

func (p *program) real(depth int) string {
	if depth <= 0 {
		return p.oneOf("f", "d", "r.inner.f", "0.1f", "2.5", "1e10f")
	}
	return "(" + p.expand(depth, "$real ${+ - * /} $real", "$real ${+ *} $int", "-$real", "${float double}($int)", "float($real)", "$int ? $real : $int") + ")"
}

// test is a condition, in which the effects show what was evaluated.
func (p *program) test(depth int) string {
	if depth <= 0 {
		return p.expand(2, "$int & 1", "note($int) & 2", "Traced($int & 7)", "++a & 1", "$int < $int")
	}
	return p.expand(depth, "($test) ${&& ||} ($test)", "!($test)", "($test) ? bool($test) : bool($test)", p.test(0))
}

// block writes statements in a scope of their own, from which more jumps may lead.
func (p *program) block(depth, count int, jumps ...string) string {
	outer := *p
	defer func() { p.readable, p.writable, p.jumps = outer.readable, outer.writable, outer.jumps }()
	p.jumps = append(p.jumps, jumps...)
	text := "{\n"
	for range count {
		text += p.statement(depth) + "\n"
	}
	return text + "}"
}

func (p *program) statement(depth int) string {
	if depth <= 0 || p.IntN(5) < 3 {
		return p.simpleStatement()
	}
	inner := func(jumps ...string) string { return p.block(depth-1, 1+p.IntN(3), jumps...) }
	name := p.name("n")
	loop := func() string {
		p.readable = append(p.readable, name)
		defer func() { p.readable = p.readable[:len(p.readable)-1] }()
		return inner("break", "continue")
	}
	switch p.IntN(9) {
	case 0:
		return fmt.Sprintf("if (%s) %s", p.test(2), inner())
	case 1:
		return fmt.Sprintf("if (%s) %s else %s", p.test(1), inner(), inner())
	case 2:
		return fmt.Sprintf("for (%s %s = 0; %[2]s < (%s & 3); %[2]s += %[4]d) %s",
			p.oneOf("int", "unsigned", "long"), name, p.integer(0), 1+p.IntN(2), loop())
	case 3:
		return fmt.Sprintf("{ int %s = 3; while (%[1]s-- && (%s)) %s }", name, p.test(1), loop())
	case 4:
		return fmt.Sprintf("{ int %s = 0; do %s while (++%[1]s < 3 && (%[3]s)); }", name, loop(), p.test(0))
	case 5:
		return fmt.Sprintf("switch (%s & 3) { case 0: %s %s %s case 2: %s }", p.integer(1), inner("break"), p.oneOf("default:", "case 1:"), inner("break"), inner("break"))
	case 6:
		return fmt.Sprintf("%s %s:;", inner("goto "+name), name)
	case 7:
		return fmt.Sprintf("{ int %s = 0; %[1]s_again: Traced %[1]s_t(%[1]s); %s }", name, inner(fmt.Sprintf("if (%s++ < 2) goto %[1]s_again", name)))
	default:
		outer := p.jumps
		defer func() { p.jumps = outer }()
		p.jumps = nil
		return fmt.Sprintf("note([&]() -> long { %s return 0; }());", inner())
	}
}

func (p *program) simpleStatement() string {
	switch name := p.name("v"); p.IntN(8) {
	case 0:
		text := p.expand(3, "$type "+name+" = $int;")
		if p.readable = append(p.readable, name); p.IntN(2) == 0 {
			p.writable = append(p.writable, name)
		}
		return text
	case 1:
		return p.expand(2, "Traced "+name+"($int & 7);", "const Traced &"+name+" = $int ? Traced(1) : Traced(2);")
	case 2:
		if len(p.jumps) > 0 && p.IntN(5) > 0 {
			return p.expand(1, "if ($test) { "+p.oneOf(p.jumps...)+"; }")
		}
		return p.expand(2, "if (($int & 7) == 5) return $int;")
	default:
		return p.expand(3, "$object ${= += -= *= &= |= ^=} $int;", "$object ${= +=} $int;", "$object ${<<= >>=} $int & 15;",
			"$object ${/= %=} ($int & 7) + 1;", "note(${array[1] r.small r.bits q->c}${++ --});", "note($int);", "note(bool($test));",
			"${f d q->inner.f} ${= += *= /=} $real;", "p = array + ($int & 7);", "*q = mixed(r, $int);", "q = &records[$int & 1];")
	}
}
