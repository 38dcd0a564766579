package quakec_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/golang"
)

var programs = flag.Int("programs", 80, "how many random programs to try")

// generator writes programs in which calls and assignments disturb what is being computed around them.
type generator struct {
	*rand.Rand
	functions int // those before the one being written, which it may call
}

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// fill replaces each %f, %v, %e, %F, %V and %s by a float, a vector, an entity, a place of either type, or a statement.
func (g generator) fill(pattern string, depth int) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(pattern, "%")
		if out.WriteString(before); !found {
			return out.String()
		}
		out.WriteString(g.fill(g.pattern(after[0], depth), depth-1))
		pattern = after[1:]
	}
}

func (g generator) pattern(kind byte, depth int) string {
	call := "g1"
	if g.functions > 0 {
		call = fmt.Sprintf("f%d(%%f, %%v)", g.IntN(g.functions))
	}
	switch isLeaf := depth <= 0 || g.IntN(5) == 0; {
	case kind == 'F':
		return g.pick("a", "b", "g1", "g2", "u_x", "gv_y", "%e.n", "%e.w_z", "table[2]", "table[g2 & 3]")
	case kind == 'V':
		return g.pick("u", "v", "gv", "%e.w")
	case kind == 'e':
		return g.pick("e1", "e2", "e1.link")
	case kind == 'f' && isLeaf:
		return g.pick("%F", "%F", "0", "1", "2", "0.5", "7")
	case kind == 'f':
		return g.pick("(%f + %f)", "(%f - %f)", "small(%f * %f)", "(%f & %f)", "(%f | %f)", "(%f < %f)", "(%f == %f)", "(%f != 0)",
			"(%f && %f)", "(%f || %f)", "(!%f)", "(%f > 1 ? %f : %f)", "small(%v * %v)", "(%v == %v)", "(%e == %e)", call, call, "(%F = small(%f))", "(b++)")
	case kind == 'v' && isLeaf:
		return g.pick("%V", "%V", "'1 -2 3'")
	case kind == 'v':
		return g.pick("(%v + %v)", "(%v - %v)", "short(%v * %f)", "short(%f * %v)", "[%f, %f, %f]")
	case isLeaf:
		return g.pick("%F = small(%f);", "%V = short(%v);", "%F += small(%f);", "e1.link = %e;", "u = u * u_x; u = short(u);", "u = [u_y, u_z, u_x];", "a = b + gv_x;")
	}
	return g.pick("{ %s %s }", "{ %s %s %s }", "if (%f != 0) { %s }", "if (%f < %f && !(%f & 1) || !%f) { %s } else { %s }",
		"if (%f > 3) return small(%f);", "for (i = 0; i < 2 && fuel > 0; i++) { fuel--; if (%f == 1) continue; %s }",
		"while (fuel > 0 && %f > 0) { fuel--; %s if (%f < 2) break; }", "switch (%f & 3) { case 0: %s case 1: %s break; default: %s }")
}

func randomProgram(seed uint64) string {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	text := `float g1, g2, fuel, table[4]; vector gv; entity e1, e2; .float n; .vector w; .entity link;
		float(float x) small = { return x - floor(x / 64 + 0.5) * 64; };
		vector(vector v) short = { return [small(v_x), small(v_y), small(v_z)]; };
	`
	for ; g.functions < 4; g.functions++ {
		text += fmt.Sprintf("float(float a, vector u) f%d = { local float b = 3, i; local vector v = '4 5 6';\n", g.functions) +
			g.fill("%s\n%s\nreturn small(%f + a + b + u * v); };\n", 4)
	}
	return text + `void(vector v) show = { dprint(vtos(v * 16 + '0.25 0.25 0.25'), "\n"); };
		void() test = {
			e1 = spawn(); e2 = spawn(); e1.link = e2; fuel = 30; g2 = 5;
			local float result = f3(2, '1 2 3');
			show([result, g1, g2]); show(gv); show(e1.w); show(e2.w); show([e1.n, e2.n, fuel]);
			show([table[0] + table[1] * 64, table[2], table[3]]);
		};`
}

// The plain build is the oracle for the optimiser, and for qc2go's spelling out of the order of evaluation.
func TestRandomProgramsPrintTheSameByEveryRoute(t *testing.T) {
	sdk, err := golang.LoadSDK(".")
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(*programs) {
		text := randomProgram(seed)
		mod := runnable(t, text)
		want, err := run(emitted(t, mod.compile(t).IR, emit.Options{NoOptimize: true}))
		if err != nil || strings.Count(want, "\n") != 6 {
			t.Fatalf("seed %d: %v\n%s", seed, err, want)
		}
		if got, err := run(emitted(t, mod.compile(t).IR, emit.Options{})); got != want {
			t.Fatalf("seed %d: optimised, it prints\n%s(%v) and not\n%s\n%s", seed, got, err, want, text)
		}
		if got, err := run(mod.throughGo(t, sdk)); got != want {
			t.Fatalf("seed %d: as Go, it prints\n%s(%v) and not\n%s\n%s", seed, got, err, want, text)
		}
	}
}
