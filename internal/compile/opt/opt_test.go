package opt_test

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/opt"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
)

// That results are unchanged is tested on random programs in package quakec. These show that each saving is made.
func TestNeedlessStatementsGo(t *testing.T) {
	const head = "float a, b; vector v; entity e; .float n; string s; float(float x, float y) g = #1;\nfloat() f = {"
	for _, c := range []struct{ rule, source, want string }{
		{"results go straight to their place", "a = g(a + 1, b * 2) + 3;",
			"parm0 = add a, 1; parm1 = mul b, 2; call g, 2; a = add result0, 3; return"},
		{"a call overwrites the arguments", "return g(a + 1, g(1, 2));",
			"t0 = add a, 1; parm0 = 1; parm1 = 2; call g, 2; parm0 = t0; parm1 = result0; call g, 2; return result0"},
		{"a vector is built in place", "v = [a, b, a + b];", "v+2 = add a, b; v = a; v+1 = b; return"},
		{"but not over what it still needs", "v = v * v_x;", "t0 = mul v, v; v = t0; return"},
		{"a field is loaded once", "return e.n * e.n;", "t0 = load e, .n; t2 = mul t0, t0; return t2"},
		{"constant branches are decided", "if (2 > 3) a = 1; else b = 1;", "b = 1; return"},
		{"a jump to a return is one", "if (a) b = 1; else b = 2; return b;", "ifnot a, L0; b = 1; return b; L0:; b = 2; return b"},
		{"a loop tests at its foot", "while (a < 3) a++;", "L0:; t0 = lt a, 3; ifnot t0, L2; L3:; a = add a, 1; t0 = lt a, 3; if t0, L3; L2:; return"},
		{"a comparison with zero is the branch", "if ((a & 4) == 0) b = 1;", "t0 = bitand a, 4; if t0, L0; b = 1; L0:; return"},
		{"unless -0 could tell", "if (!a) b = 1;", "t0 = not a; ifnot t0, L0; b = 1; L0:; return"},
	} {
		var messages diag.List
		p := quakec.Compile(func(name string) (string, string, error) { return name, head + c.source + "};", nil }, "a.qc", nil, &messages).IR
		if p == nil {
			t.Fatal(messages.Err())
		}
		opt.New(p).Optimize(p.Funcs[1])
		got := strings.TrimSpace(strings.TrimPrefix(p.PrintFunc(p.Funcs[1]), "func f()"))
		got = strings.NewReplacer("\n\t", "; ", "\n", "; ").Replace(got)
		if got != c.want || p.Check() != nil {
			t.Errorf("%s:\n got %s\nwant %s\n%v", c.rule, got, c.want, p.Check())
		}
	}
}
