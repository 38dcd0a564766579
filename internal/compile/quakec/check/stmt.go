package check

import (
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// function is what the checker knows while it is in a body.
type function struct {
	name     string
	result   *ast.Type
	locals   map[string]*ast.Object
	declared []*ast.Object
	scopes   map[*ast.Object]*scope // where each local was last declared; none for a parameter
	scope    *scope
	labels   map[string]bool
	gotos    []*ast.Goto

	inSwitch            *ast.Switch
	caseValues          map[float32]*ast.Case
	canBreak, canRepeat bool
}

// scope is a block or a loop. QuakeC's locals outlive theirs, but someone who knows C expects them not to.
type scope struct{ hasEnded bool }

// enterScope returns the scope to give to leaveScope.
func (f *function) enterScope() (outer *scope) {
	outer, f.scope = f.scope, new(scope)
	return outer
}

func (f *function) leaveScope(outer *scope) { f.scope.hasEnded, f.scope = true, outer }

func (c *checker) function(spec *ast.Spec, t *ast.Type) {
	c.fn.name, c.fn.result = spec.Name.Name, t.Elem
	if spec.Frame != nil {
		c.frame(spec)
	}
	if prior := c.priors[spec]; prior != nil {
		c.fn.locals["prior"] = prior
	}
	for _, p := range t.Members {
		if c.fn.locals[p.Name] != nil && p.Name != "" {
			c.messages.Errorf(p.Pos, "%s already has a parameter %s", c.fn.name, p.Name)
		}
		c.fn.locals[p.Name] = p
	}
	c.statement(spec.Body)
	if t.Elem.Kind != ast.VoidKind && ast.FallsThrough(spec.Body) {
		c.warn(ast.QuietNoResult, spec.Body.End, "%s can end without returning %a", c.fn.name, t.Elem)
	}
	for _, g := range c.fn.gotos {
		if !c.fn.labels[g.Name] {
			c.fail(g, "%s has no label %s", c.fn.name, g.Name)
		}
	}
	for _, o := range c.fn.declared {
		switch {
		case o.Modifiers&ast.NoRef != 0 || o.Spec == nil:
		case !o.IsRead && !o.IsAssigned:
			c.warn(ast.QuietUnused, o.Pos, "%s is never used", o.Name)
		case !o.IsAssigned && o.Spec.Init == nil:
			c.warn(ast.QuietUnused, o.Pos, "%s is never set, so it is always zero", o.Name)
		}
	}
	clear(c.fn.locals)
	clear(c.fn.scopes)
	c.fn = function{locals: c.fn.locals, scopes: c.fn.scopes, declared: c.fn.declared[:0]}
}

// frame checks [frame, next], which also serves as a prototype of next.
func (c *checker) frame(spec *ast.Spec) {
	c.value(spec.Frame)
	c.require(spec.Frame, c.basic[ast.FloatKind], func() string { return "a frame" })
	if id, ok := spec.Next.(*ast.Ident); ok {
		if o, _ := c.findGlobal(id); o != nil {
			o.IsRead = true
		}
	}
	if t := c.value(spec.Next); t.Kind != ast.FuncKind && t.Kind != ast.InvalidKind {
		c.fail(spec.Next, "what follows a frame is a function, and this is %a", t)
	}
}

func (c *checker) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.Block:
		outer := c.fn.enterScope()
		for _, inner := range s.List {
			c.statement(inner)
		}
		c.fn.leaveScope(outer)
	case *ast.VarDecl:
		base := c.typeOf(s.Type)
		for _, spec := range s.Specs {
			c.declareLocal(s, spec, c.specType(base, spec))
		}
	case *ast.EnumDecl:
		c.enum(s, c.addLocal)
	case *ast.ExprStmt:
		c.discard(s.X)
	case *ast.If:
		c.condition(s.Cond)
		c.statement(s.Then)
		c.statement(s.Else)
	case *ast.Loop:
		c.loop(s)
	case *ast.Switch:
		c.switchStatement(s)
	case *ast.Case:
		c.caseLabel(s)
	case *ast.Break:
		if !c.fn.canBreak {
			c.fail(s, "this break is in no loop or switch; to call the builtin, write break()")
		}
	case *ast.Continue:
		if !c.fn.canRepeat {
			c.fail(s, "this continue is in no loop")
		}
	case *ast.Label:
		if c.fn.labels[s.Name] {
			c.fail(s, "%s already has a label %s", c.fn.name, s.Name)
		} else if c.fn.labels == nil {
			c.fn.labels = map[string]bool{}
		}
		c.fn.labels[s.Name] = true
	case *ast.Goto:
		c.fn.gotos = append(c.fn.gotos, s)
	case *ast.Return:
		c.returnStatement(s)
	}
}

func (c *checker) addLocal(o *ast.Object) {
	o.IsLocal = true
	c.fn.locals[o.Name], c.fn.scopes[o] = o, c.fn.scope
	c.fn.declared = append(c.fn.declared, o)
}

func (c *checker) declareLocal(decl *ast.VarDecl, spec *ast.Spec, t *ast.Type) {
	name := spec.Name
	switch {
	case spec.Body != nil || spec.Builtin != nil:
		c.fail(name, "%s cannot be defined within %s; is a } missing before it?", name.Name, c.fn.name)
		spec.Body, spec.Builtin = nil, nil
	case t.Kind == ast.VoidKind:
		t = c.fail(name, "only a function's result can be void")
	case spec.Init != nil:
		c.initializer(spec.Init, t, name.Name)
	}
	isStatic := decl.Modifiers&ast.Static != 0
	if old := c.fn.locals[name.Name]; old != nil && old.Type.Equal(t) && old.Role == ast.Variable && (old.Modifiers|decl.Modifiers)&(ast.Static|ast.Const) == 0 {
		name.Object, name.Type = old, t
		hadEnded := c.fn.scopes[old] != nil && c.fn.scopes[old].hasEnded
		if hadEnded {
			c.fn.scopes[old] = c.fn.scope
		}
		if spec.Init == nil || !hadEnded {
			c.warn(ast.QuietDuplicate, name.At, "%s is already declared on line %d, and is the same variable", name.Name, old.Pos.Line)
		}
		old.IsAssigned = old.IsAssigned || spec.Init != nil
		return
	}
	o := c.newObject(name, ast.Variable, t)
	o.Decl, o.Spec, o.Modifiers = decl, spec, decl.Modifiers
	if _, isNumber := c.number(spec.Init); decl.Modifiers&ast.Const != 0 && spec.Init != nil && (isNumber || isStatic) {
		o.Role = ast.Constant
	}
	c.addLocal(o)
}

// discard checks an expression whose value is not used.
func (c *checker) discard(e ast.Expr) {
	if e == nil {
		return
	}
	t := c.value(e)
	if logic, ok := e.(*ast.Binary); ok && (logic.Op == ast.And || logic.Op == ast.Or) {
		for inner := logic; inner != nil; inner, _ = inner.X.(*ast.Binary) {
			if _, assigns := inner.X.(*ast.Assign); assigns {
				c.messages.Warnf(inner.At, "in QuakeC = binds tighter than %s, so only what is before it is assigned; add brackets", inner.Op)
			}
		}
	}
	if !e.Checked().HasEffects && t.Kind != ast.InvalidKind {
		hint := ""
		if t.Kind == ast.FuncKind {
			hint = "; add () to call it"
		} else if b, ok := e.(*ast.Binary); ok && b.Op == ast.Eq {
			hint = "; write = to assign"
		}
		c.warn(ast.QuietNoEffect, e.Pos(), "this has no effect%s", hint)
	}
}

func (c *checker) condition(e ast.Expr) {
	c.truth(e)
	if a, ok := e.(*ast.Assign); ok && a.Op == ast.NoOp {
		c.warn(ast.QuietAssignmentAsTest, a.At, "this assigns; write == to compare, or add brackets if that is meant")
	}
}

func (c *checker) loop(s *ast.Loop) {
	defer c.fn.leaveScope(c.fn.enterScope())
	// What a for's own variables hide is seen again when it ends. As in fteqcc, a local of the same type is reused, not hidden.
	hidden := map[string]*ast.Object{}
	if decl, ok := s.Init.(*ast.VarDecl); ok {
		for _, spec := range decl.Specs {
			local := c.fn.locals[spec.Name.Name]
			if global, _ := c.findGlobal(spec.Name); global != nil || local != nil {
				hidden[spec.Name.Name] = local
			}
		}
	}
	c.statement(s.Init)
	if s.Cond != nil && !s.TestsLast {
		c.condition(s.Cond)
	}
	c.discard(s.Post)
	couldBreak, couldRepeat := c.fn.canBreak, c.fn.canRepeat
	c.fn.canBreak, c.fn.canRepeat = true, true
	c.statement(s.Body)
	c.fn.canBreak, c.fn.canRepeat = couldBreak, couldRepeat
	if s.TestsLast {
		c.condition(s.Cond)
	}
	for name, o := range hidden {
		if c.fn.locals[name] = o; o == nil {
			delete(c.fn.locals, name)
		}
	}
}

func (c *checker) switchStatement(s *ast.Switch) {
	if t := c.value(s.Tag); t.Kind == ast.VoidKind || t.Kind == ast.VariantKind || t.IsAggregate() {
		s.Tag.Checked().Type = c.fail(s.Tag, "cannot switch on %a", t)
	}
	outer, outerValues, couldBreak := c.fn.inSwitch, c.fn.caseValues, c.fn.canBreak
	c.fn.inSwitch, c.fn.caseValues, c.fn.canBreak = s, map[float32]*ast.Case{}, true
	c.statement(s.Body)
	c.fn.inSwitch, c.fn.caseValues, c.fn.canBreak = outer, outerValues, couldBreak
	hasDefault := false
	for _, label := range s.Cases {
		if label.Value == nil && hasDefault {
			c.fail(label, "this switch already has a default")
		}
		hasDefault = hasDefault || label.Value == nil
	}
}

func (c *checker) caseLabel(s *ast.Case) {
	if c.fn.inSwitch == nil {
		c.fail(s, "this case is in no switch")
		return
	}
	c.fn.inSwitch.Cases = append(c.fn.inSwitch.Cases, s)
	tag := ast.TypeOf(c.fn.inSwitch.Tag)
	for _, e := range []ast.Expr{s.Value, s.Last} {
		if e != nil {
			c.value(e)
			c.require(e, tag, func() string { return "the switch's value" })
		}
	}
	if s.Last != nil && tag.Kind != ast.FloatKind && tag.Kind != ast.InvalidKind {
		c.fail(s, "only floats have ranges")
	}
	if x, ok := c.number(s.Value); ok && s.Last == nil {
		if old := c.fn.caseValues[x]; old != nil {
			c.warn(ast.QuietDuplicate, s.Pos(), "the case on line %d takes %v first", old.Pos().Line, x)
		}
		c.fn.caseValues[x] = s
	}
}

func (c *checker) returnStatement(s *ast.Return) {
	want := c.fn.result
	switch {
	case s.X == nil && want.Kind != ast.VoidKind:
		c.warn(ast.QuietNoResult, s.Pos(), "%s should return %a", c.fn.name, want)
	case s.X == nil:
	case want.Kind != ast.VoidKind:
		c.value(s.X)
		c.require(s.X, want, func() string { return "the result of " + c.fn.name })
	case c.value(s.X).Kind > ast.VoidKind:
		c.warn(ast.QuietNoResult, s.Pos(), "%s is void, and yet returns %a", c.fn.name, ast.TypeOf(s.X))
	}
}
