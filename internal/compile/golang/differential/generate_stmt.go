package differential

import (
	"slices"
	"strconv"
	"strings"
)

func (g *generator) statements(n, depth int) {
	for range n {
		g.current.cost += g.weight
		if depth > 0 && g.oneIn(3) {
			g.compound(depth - 1)
		} else {
			g.simple()
		}
	}
}

// block writes statements in a scope that holds the variables given. It ends by writing them all, which uses them.
func (g *generator) block(depth int, declared ...variable) {
	outer := len(g.scope)
	g.scope = append(g.scope, declared...)
	g.statements(1+g.IntN(2), depth)
	g.showFrom(outer)
	g.scope = g.scope[:outer]
}

func (g *generator) showFrom(first int) {
	for _, v := range g.scope[first:] {
		if hasFunction(v.typ) && g.current.isLeaf {
			g.printf("_ = %s", v.name)
		} else {
			g.printf("%s(%s)", v.typ.show, v.name)
		}
	}
}

// hasFunction reports whether writing a t calls a function value.
func hasFunction(t *goType) bool {
	return t.kind == kindFunc || t.element != nil && hasFunction(t.element) ||
		t.kind == kindStruct && slices.ContainsFunc(t.fields, func(field variable) bool { return hasFunction(field.typ) })
}

func (g *generator) simple() {
	t := pick(g, g.types)
	target := g.path(t, forWriting, 2)
	switch n := g.IntN(12); {
	case n < 3 && target != "":
		g.printf("%s = %s", target, g.expr(t, 3))
	case n == 3 && target != "":
		other := g.path(t, forWriting, 1)
		if i := g.path(g.integer, forWriting, 1); i != "" {
			g.printf("%s, %s, %s = %s, %[3]s, %[2]s", i, target, other, g.expr(g.integer, 1))
		}
	case n < 6:
		g.update()
	case n == 6:
		if fn := g.earlierFunction(); fn != nil {
			g.keepResults(fn, g.call(fn, 1))
		}
	case n == 7 && !g.current.isPure && len(g.functions) > 2:
		g.engineStatement()
	case n == 8 && g.loops != nil:
		g.printf("if %s { %s %s }", g.expr(g.boolean, 2), g.choice("break", "continue"), g.choice("", pick(g, g.loops)))
	case n == 9 && g.current.name != "main":
		g.printf("if %s {", g.expr(g.boolean, 2))
		g.returnStatement()
		g.printf("}")
	default:
		v := variable{name: g.name("v"), typ: t, readOnly: t.kind == kindEntity && g.oneIn(2)}
		if !t.needsSet && g.oneIn(4) {
			g.printf("var %s %s", v.name, t.name)
		} else {
			g.printf("%s := %s", v.name, g.expr(t, 3))
		}
		g.scope = append(g.scope, v)
	}
}

func (g *generator) earlierFunction() *function {
	if g.functions != nil {
		if fn := pick(g, g.functions); g.canCall(fn) {
			return fn
		}
	}
	return nil
}

func (g *generator) update() {
	t := pick(g, []*goType{g.integer, g.float, g.narrow})
	switch target := g.path(t, forWriting, 2); {
	case target == "":
	case t == g.integer:
		g.printf("%s %s (%s%%99 | 1)", target, g.choice("/=", "%=", "&=", "|=", "&^="), g.expr(t, 2))
	case g.oneIn(3):
		g.printf("%s%s", target, g.choice("++", "--"))
	case t == g.float:
		g.printf("%s %s %s", target, g.choice("+=", "-=", "/="), g.expr(t, 2))
	default:
		g.printf("%s %s %s", target, g.choice("+=", "-=", "^="), g.expr(t, 2))
	}
}

// engineStatement sets or calls the functions that the engine calls.
func (g *generator) engineStatement() {
	e, method := g.expr(pick(g, g.entities), 1), g.functions[2]
	action := g.choice(
		g.expr(method.receiver, 1)+"."+method.name,
		"func() { quake.ToAll.Entity(quake.Self) }",
		g.expr(g.entities[0], 1)+g.choice(".Think", ".Touch", ".Use"),
		"nil",
	)
	switch g.IntN(5) {
	case 0:
		g.printf("%s.Animate(%s, %s)\nquake.ToAll.Coord(%[1]s.NextThink)", e, g.expr(g.integer, 1), action)
	case 1:
		g.printf("%s.Think, %[1]s.NextThink = %s, 1", e, action)
	case 2:
		g.printf("%s.%s = %s", e, g.choice("Touch", "Use"), action)
	case 3:
		if g.spend(method.cost) {
			g.printf("if f := %s.%s; f != nil { f() }", e, g.choice("Think", "Touch", "Use"))
		}
	default:
		if g.spend(method.cost) {
			g.printf("quake.Break()")
		}
	}
}

// keepResults makes a call and writes its results.
func (g *generator) keepResults(fn *function, call string) {
	outer := len(g.scope)
	var names []string
	for _, t := range fn.results {
		names = append(names, g.name("r"))
		g.scope = append(g.scope, variable{name: names[len(names)-1], typ: t})
	}
	if names != nil {
		call = strings.Join(names, ", ") + " := " + call
	}
	g.printf("%s", call)
	g.showFrom(outer)
	g.scope = g.scope[:outer]
}

func (g *generator) returnStatement() {
	var results []string
	for _, t := range g.current.results {
		results = append(results, g.expr(t, 2))
	}
	g.printf("return %s", strings.Join(results, ", "))
}

func (g *generator) compound(depth int) {
	switch g.IntN(7) {
	case 0, 1:
		g.printf("if %s {", g.expr(g.boolean, 3))
		if g.block(depth); g.oneIn(2) {
			g.printf("} else %s{", g.choice("", "if "+g.expr(g.boolean, 2)))
			g.block(depth)
		}
		g.printf("}")
	case 2:
		g.switchStatement(depth)
	case 3:
		label := g.name("skip")
		g.printf("if %s { goto %s }\n{", g.expr(g.boolean, 2), label)
		g.block(depth)
		g.printf("}\n%s:\nquake.ToAll.Long(%d)", label, g.serial)
	default:
		g.loop(depth)
	}
}

func (g *generator) switchStatement(depth int) {
	tagged, n := g.oneIn(2), 2+g.IntN(2)
	if tagged {
		g.printf("switch %s & 7 {", g.expr(g.integer, 2))
	} else {
		g.printf("switch {")
	}
	otherwise := g.IntN(n + 1)
	for i := range n {
		switch {
		case i == otherwise:
			g.printf("default:")
		case tagged:
			g.printf("case %d, %s:", i, g.choice(strconv.Itoa(i+4), g.expr(g.integer, 1)))
		default:
			g.printf("case %s:", g.expr(g.boolean, 2))
		}
		if g.block(depth); i < n-1 && g.oneIn(4) {
			g.printf("fallthrough")
		}
	}
	g.printf("}")
}

func (g *generator) loop(depth int) {
	label := g.name("loop")
	declared := []variable{{name: g.name("i"), typ: g.integer, readOnly: true}}
	i := declared[0].name
	g.printf("%s:", label)
	switch t := pick(g, g.types); {
	case t.kind == kindArray || t.kind == kindSlice:
		declared = append(declared, variable{name: g.name("v"), typ: t.element})
		g.printf("for %s, %s := range %s {", i, declared[1].name, g.expr(t, 1))
	case t.kind == kindEntity:
		declared[0].typ = g.entities[0]
		g.printf("for %s := range quake.%s {", i, g.choice("Entities()", "Within(quake.Vec3{}, 1)", `Matching("target", `+g.expr(g.text, 1)+")"))
	case g.oneIn(2):
		declared[0].readOnly = false // assigning to it must not change the count
		g.printf("for %s := range %s %% 4 {", i, g.expr(g.integer, 2))
	default:
		g.printf("for %s := 0; %[1]s < 3 && (%[1]s == 0 || %s); %[1]s++ {", i, g.expr(g.boolean, 1))
	}
	g.loops, g.weight = append(g.loops, label), g.weight*3
	g.block(depth, declared...)
	g.printf("continue %s\n}", label)
	g.loops, g.weight = g.loops[:len(g.loops)-1], g.weight/3
	if len(g.loops) == 0 {
		g.loops = nil
	}
}
