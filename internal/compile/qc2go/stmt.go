package qc2go

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// attempt runs translate, and returns the statements that it wants first. If
// it gave up on s, they are a note and a panic.
func (t *translator) attempt(s ast.Node, translate func()) (lines []string, ok bool) {
	reads := len(t.fn.reads)
	t.fn.before, t.fn.notes, t.fn.failure = nil, nil, ""
	translate()
	if t.fn.failure != "" {
		t.fn.reads = t.fn.reads[:reads]
		return t.giveUp(s, t.fn.failure), false
	}
	for _, note := range t.fn.notes {
		t.out.todo("%s", note)
	}
	return t.fn.before, true
}

func (t *translator) giveUp(s ast.Node, reason string) []string {
	return []string{"// " + Marker + ": " + reason + "\n// " + t.out.sourceLine(s.Pos()), `panic("` + Marker + `")`}
}

func (t *translator) write(lines []string) { t.out.lines = append(t.out.lines, lines...) }

// simple writes a statement that has no others within it.
func (t *translator) simple(s ast.Node, translate func()) {
	lines, _ := t.attempt(s, translate)
	defer t.scope(len(lines) > 1)()
	t.write(lines)
}

// scope opens a block if there are temporaries that a goto might pass, and returns what closes it.
func (t *translator) scope(hasTemporaries bool) (end func()) {
	if !hasTemporaries || !t.fn.hasGoto {
		return func() {}
	}
	t.out.line("{")
	return func() { t.out.line("}") }
}

// block writes what s holds, without braces, and reports whether it ends in a way that Go knows to return.
func (t *translator) block(s ast.Stmt) (returns bool) {
	b, ok := s.(*ast.Block)
	if !ok {
		return t.statements([]ast.Stmt{s})
	}
	t.out.trail(b.Pos())
	returns = t.statements(b.List)
	if t.out.reach(b.End); t.out.lines[len(t.out.lines)-1] == "" {
		t.out.lines = t.out.lines[:len(t.out.lines)-1]
	}
	return returns
}

func (t *translator) statements(list []ast.Stmt) (returns bool) {
	outer := len(t.fn.labels)
	for _, s := range list {
		if label, ok := s.(*ast.Label); ok {
			t.fn.labels = append(t.fn.labels, label.Name)
		}
	}
	for i, s := range list {
		if empty, ok := s.(*ast.ExprStmt); ok && empty.X == nil {
			continue
		}
		t.out.reach(s.Pos())
		written := len(t.out.lines)
		returns = t.statement(s)
		if len(t.out.lines) > written && (i+1 == len(list) || list[i+1].Pos().Line > s.Pos().Line) {
			t.out.trail(s.Pos())
		}
	}
	t.fn.labels = t.fn.labels[:outer]
	return returns
}

func (t *translator) statement(s ast.Stmt) (returns bool) {
	w := t.out
	switch s := s.(type) {
	case *ast.Block:
		w.line("{")
		returns = t.block(s)
		w.line("}")
	case *ast.VarDecl:
		t.localDeclaration(s)
	case *ast.ExprStmt:
		t.simple(s, func() { t.discard(s.X) })
	case *ast.If:
		return t.ifStatement(s, false)
	case *ast.Loop:
		t.loop(s)
	case *ast.Switch:
		t.switchStatement(s)
	case *ast.Break:
		w.line("break")
	case *ast.Continue:
		w.line("continue")
	case *ast.Label:
		t.fn.labelAt[s.Name] = len(w.lines)
		w.line("%s: ;", identifier(s.Name))
	case *ast.Goto:
		if !slices.Contains(t.fn.labels, s.Name) {
			t.write(t.giveUp(s, "Go cannot jump into a block"))
			break
		}
		t.fn.isTarget[s.Name] = true
		w.line("goto %s", identifier(s.Name))
	case *ast.Return:
		t.simple(s, func() { t.returnStatement(s) })
		return true
	}
	return returns
}

func (t *translator) returnStatement(s *ast.Return) {
	switch {
	case t.fn.result.Kind == ast.VoidKind:
		if s.X != nil && s.X.Checked().HasEffects {
			t.discard(s.X)
		}
		t.first("return")
	case s.X == nil:
		t.first("return %s", t.zero(t.fn.result))
	default:
		t.first("return %s", t.valueFor(s.X, t.fn.result).text)
	}
}

// test translates a condition. One that cannot be is false, after a panic.
func (t *translator) test(cond ast.Expr) (before []string, value expr) {
	before, ok := t.attempt(cond, func() { value = t.condition(cond) })
	if !ok {
		value = primary(goBool, "false")
	}
	return before, value
}

// ifStatement writes s, which may follow an "else {" that it can then be joined to.
func (t *translator) ifStatement(s *ast.If, followsElse bool) (returns bool) {
	w := t.out
	start := len(w.lines)
	before, test := t.test(s.Cond)
	if s.IsNot {
		test = not(test)
	}
	if followsElse && len(before) == 0 && len(w.lines) == start && w.lines[start-1] == "} else {" {
		w.lines[start-1] = "} else if " + test.text + " {"
	} else {
		if followsElse {
			defer w.line("}")
		}
		defer t.scope(len(before) > 0)()
		t.write(before)
		w.line("if %s {", test.text)
	}
	if s.Then.Pos().Line > s.Pos().Line {
		w.trail(s.Pos())
	}
	returns = t.block(s.Then)
	if s.Else == nil {
		w.line("}")
		return false
	}
	next, isChain := s.Else.(*ast.If)
	if isChain {
		w.reach(next.Pos())
		w.line("} else {")
		return t.ifStatement(next, true) && returns
	}
	w.line("} else {")
	returns = t.block(s.Else) && returns
	w.line("}")
	return returns
}

// continues reports whether body holds a continue for the loop around it.
func continues(body ast.Stmt) (found bool) {
	ast.Walk(body, func(n ast.Node) bool {
		_, isContinue := n.(*ast.Continue)
		_, isLoop := n.(*ast.Loop)
		found = found || isContinue
		return !isLoop
	})
	return found
}

func (t *translator) loop(s *ast.Loop) {
	w := t.out
	if s.Init != nil {
		t.statement(s.Init)
	}
	var before []string
	test := primary(goBool, "true")
	if s.Cond != nil {
		before, test = t.test(s.Cond)
	}
	post, _ := t.attempt(s, func() { t.discard(s.Post) })
	leave := append(before, "if "+not(test).text+" {\nbreak\n}")
	if s.TestsLast {
		post, leave = leave, nil
	}
	header := ""
	if !s.TestsLast && len(before) == 0 {
		if leave = nil; test.text != "true" {
			header = test.text
		}
	}
	switch {
	case len(post) == 1 && !s.TestsLast:
		header, post = "; "+header+"; "+post[0], nil
	case len(post) > 0 && continues(s.Body):
		// What ends a round must also follow a continue, so it starts every round but the first.
		again := t.temporary()
		header, leave = again+" := false; ; "+again+" = true", slices.Concat([]string{"if " + again + " {"}, post, []string{"}"}, leave)
		if post = nil; !s.TestsLast && len(before) == 0 {
			leave = append(leave, "if "+not(test).text+" {\nbreak\n}")
		}
	}
	w.line("for %s {", header)
	t.write(leave)
	t.block(s.Body)
	end := t.scope(len(post) > 1)
	t.write(post)
	end()
	w.line("}")
}

func (t *translator) switchStatement(s *ast.Switch) {
	tag, cases := "", map[*ast.Case]string{}
	before, ok := t.attempt(s, func() { tag = t.cases(s, cases) })
	defer t.scope(len(before) > 0)()
	if t.write(before); !ok {
		return
	}
	t.out.line("switch %s {", tag)
	list := s.Body.List
	for len(list) > 0 {
		var labels []string
		for len(list) > 0 {
			c, isCase := list[0].(*ast.Case)
			if !isCase || len(labels) > 0 && (c.Value == nil || labels[0] == "") {
				break
			}
			t.out.reach(c.Pos())
			labels, list = append(labels, cases[c]), list[1:]
		}
		if labels[0] == "" {
			t.out.line("default:")
		} else {
			t.out.line("case %s:", strings.Join(labels, ", "))
		}
		end := slices.IndexFunc(list, func(s ast.Stmt) bool { _, isCase := s.(*ast.Case); return isCase })
		if end < 0 {
			end = len(list)
		}
		body := &ast.Block{List: list[:end]}
		list = list[end:]
		falls := len(list) > 0 && ast.FallsThrough(body)
		if end > 0 {
			if _, endsInBreak := body.List[end-1].(*ast.Break); endsInBreak {
				body.List = body.List[:end-1]
			}
		}
		if t.statements(body.List); falls {
			t.out.line("fallthrough")
		}
	}
	t.out.reach(s.Body.End)
	t.out.line("}")
}

// cases translates each label, "" being the default, and returns the tag. Go
// has no ranges and refuses a value twice, so then the labels are conditions.
func (t *translator) cases(s *ast.Switch, texts map[*ast.Case]string) string {
	typ, tag := ast.TypeOf(s.Tag), t.expr(s.Tag)
	if typ.Kind == ast.FloatKind {
		if tag = t.as(tag, goFloat); tag.isConst {
			tag = primary(goFloat, "float32(%s)", tag.text)
		}
	}
	isPlain, seen := true, map[string]bool{}
	values := map[*ast.Case][2]expr{}
	for _, c := range s.Cases {
		if !slices.Contains(s.Body.List, ast.Stmt(c)) || s.Body.List[0] != ast.Stmt(s.Cases[0]) || typ.Kind == ast.FuncKind ||
			c.Value != nil && t.effectOf(c.Value) > pure {
			t.unsupported("this switch has a form that Go's does not")
		}
		if c.Value == nil {
			continue
		}
		pair := [2]expr{t.valueFor(c.Value, typ)}
		key := pair[0].text
		if pair[0].isConst {
			key = numberText(pair[0].value)
		}
		if c.Last != nil {
			pair[1] = t.valueFor(c.Last, typ)
		}
		isPlain = isPlain && c.Last == nil && !seen[key]
		values[c], texts[c], seen[key] = pair, pair[0].text, true
	}
	if len(s.Cases) == 0 {
		t.unsupported("this switch has no case")
	}
	if isPlain {
		return tag.text
	}
	tag = t.keep(tag)
	for c, pair := range values {
		if texts[c] = join(goBool, tag, "==", compareLevel, pair[0]).text; c.Last != nil {
			texts[c] = joinLogic(join(goBool, tag, ">=", compareLevel, pair[0]), ast.And, join(goBool, tag, "<=", compareLevel, pair[1])).text
		}
	}
	return ""
}
