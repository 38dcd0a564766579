package parser

import "github.com/temblor-engine/temblor/internal/compile/quakec/ast"

func modifier(word string) (ast.Modifiers, bool) {
	switch word {
	case "const":
		return ast.Const, true
	case "var":
		return ast.Var, true
	case "nosave":
		return ast.NoSave, true
	case "noref", "__unused", "__used":
		return ast.NoRef, true
	case "static":
		return ast.Static, true
	case "optional":
		return ast.Optional, true
	case "__wrap":
		return ast.Wrap, true
	case "local", "nonstatic", "inline", "__in", "__deprecated":
		return 0, true
	}
	return 0, false
}

func (p *parser) isTypeName(t *token) bool {
	if t.kind != tName {
		return false
	}
	switch t.text {
	case "void", "float", "vector", "string", "entity", "int", "__variant":
		return true
	}
	return len(p.typeNames) > 0 && p.typeNames[t.text]
}

// startsModifier tells a modifier from a variable of that name.
func (p *parser) startsModifier() bool {
	_, ok := modifier(p.tok.text)
	return ok && p.tok.kind == tName &&
		(p.ahead.kind == tName || p.ahead.kind == '.' && p.ahead.followSpace || p.tok.text == "__deprecated")
}

func (p *parser) startsDeclaration() bool {
	if p.isTypeName(&p.tok) {
		return p.ahead.kind == tName || p.ahead.kind == '(' || p.ahead.isOp(ast.Mul)
	}
	// No expression starts with two names, so the first is a type that is declared further on, or a slip.
	return p.tok.kind == '.' || p.startsModifier() || p.startsEnum() || p.tok.kind == tName && p.ahead.kind == tName && !p.ahead.startsLine
}

func (p *parser) startsEnum() bool {
	return (p.tok.isWord("enum") || p.tok.isWord("enumflags")) && (p.ahead.kind == tName || p.ahead.kind == '{' || p.ahead.kind == ':')
}

// declaration reads one at the top level.
func (p *parser) declaration() ast.Decl {
	at := ast.At{At: p.tok.pos}
	switch {
	case p.startsEnum():
		return p.enum()
	case p.acceptWord("typedef"):
		if p.startsEnum() {
			decl := p.enum()
			decl.Name = p.ident()
			p.typeNames[decl.Name.Name] = true
			p.endStatement()
			return decl
		}
		decl := &ast.TypeDecl{At: at, Type: p.typeExpr()}
		decl.Spec = p.declarator()
		p.typeNames[decl.Spec.Name.Name] = true
		p.functionTypes[decl.Spec.Name.Name] = decl.Spec.Params != nil || p.isFunctionType(decl.Type)
		p.endStatement()
		return decl
	case p.tok.isWord("struct") && p.ahead.kind == tName && !p.typeNames[p.ahead.text]:
		p.advance()
		name := p.ident()
		p.typeNames[name.Name] = true
		return &ast.TypeDecl{At: at, Type: p.structBody(at), Spec: &ast.Spec{Name: name}}
	}
	return p.varDecl()
}

func (p *parser) enum() *ast.EnumDecl {
	decl := &ast.EnumDecl{At: ast.At{At: p.tok.pos}, IsFlags: p.tok.text == "enumflags"}
	p.advance()
	if decl.IsClass = p.acceptWord("class"); decl.IsClass || p.tok.kind == tName && !p.isTypeName(&p.tok) {
		decl.Name = p.ident()
		p.typeNames[decl.Name.Name] = true
	}
	// The values are floats whichever is asked for: as constants, they convert.
	if p.accept(':'); !p.acceptWord("float") {
		p.acceptWord("int")
	}
	if p.isTypeName(&p.tok) {
		p.failAt(p.tok.pos, "an enum can hold only numbers; declare each value as a const %s", p.tok.text)
	}
	for p.expect('{'); !p.isLost && p.tok.kind != '}'; {
		spec := &ast.Spec{Name: p.ident()}
		if p.acceptEquals() {
			spec.Init = p.single()
		}
		if decl.Values = append(decl.Values, spec); !p.accept(',') {
			break
		}
	}
	p.expect('}')
	return decl
}

// declHead reads modifiers and a type.
func (p *parser) declHead() *ast.VarDecl {
	decl := &ast.VarDecl{At: ast.At{At: p.tok.pos}, Settings: p.tok.settings}
	for p.startsModifier() {
		m, _ := modifier(p.tok.text)
		decl.Modifiers |= m
		if p.advance(); p.accept('(') { // why it is deprecated
			p.accept(tString)
			p.expect(')')
		}
	}
	decl.Type = p.typeExpr()
	return decl
}

func (p *parser) varDecl() *ast.VarDecl {
	decl := p.declHead()
	for !p.isLost {
		spec := p.declarator()
		if p.isLost {
			break
		}
		decl.Specs = append(decl.Specs, spec)
		p.definition(spec, spec.Dims == nil && (spec.Params != nil || p.isFunctionType(decl.Type)))
		if decl.End = p.previous; p.accept(',') {
			continue
		}
		if spec.Body == nil && p.tok.startsLine && p.tok.kind != ';' && !p.isLost {
			p.messages.Warnf(p.previous, `this declaration should end in ";"`) // fteqcc lets it pass, so mods do it
		} else if spec.Body == nil {
			p.endStatement()
		}
		break
	}
	return decl
}

func (p *parser) typeExpr() ast.TypeExpr {
	at := ast.At{At: p.tok.pos}
	defer func(depth int) { p.depth = depth }(p.depth)
	var t ast.TypeExpr
	switch {
	case !p.enter():
		return p.ident()
	case p.accept('.'):
		return &ast.FieldType{At: at, Elem: p.typeExpr()}
	case p.accept(tRange):
		return &ast.FieldType{At: at, Elem: &ast.FieldType{At: at, Elem: p.typeExpr()}}
	case p.acceptWord("struct"):
		if p.tok.kind == tName && p.ahead.kind != '{' {
			t = p.ident()
			break
		}
		p.accept(tName)
		t = p.structBody(at)
	case p.isTypeName(&p.tok):
		t = p.ident()
	case p.tok.isWord("class") || p.tok.isWord("union") || p.tok.isWord("accessor") || p.tok.isWord("__out") || p.tok.isWord("__inout"):
		p.failAt(at.At, "fteqcc's %s is not supported", p.tok.text)
		return p.ident()
	case p.tok.kind == tName && p.ahead.kind == tName:
		t = p.ident()
	default:
		p.expected("a type")
		return p.ident()
	}
	for (p.tok.kind == '(' || p.tok.isOp(ast.Mul)) && p.enter() {
		if p.accept(tOperator) {
			t = &ast.PointerType{At: at, Elem: t}
		} else {
			t = p.parameters(t)
		}
	}
	return t
}

func (p *parser) structBody(at ast.At) *ast.StructType {
	t := &ast.StructType{At: at}
	for p.expect('{'); !p.isLost && !p.accept('}'); {
		t.Members = append(t.Members, p.varDecl())
	}
	return t
}

func (p *parser) parameters(result ast.TypeExpr) *ast.FuncType {
	t := &ast.FuncType{At: ast.At{At: p.tok.pos}, Result: result}
	if p.expect('('); p.tok.isWord("void") && p.ahead.kind == ')' {
		p.advance()
	}
	for !p.isLost && p.tok.kind != ')' {
		if t.IsVariadic = p.accept(tEllipsis); t.IsVariadic {
			break
		}
		param, spec := p.declHead(), &ast.Spec{}
		if p.tok.kind == tName {
			spec = p.declarator()
		}
		if p.acceptEquals() {
			spec.Init = p.single()
		}
		param.Specs = []*ast.Spec{spec}
		if t.Params = append(t.Params, param); !p.accept(',') && p.tok.kind != tEllipsis {
			break
		}
	}
	p.expect(')')
	return t
}

// declarator reads a name and what follows it in C's manner.
func (p *parser) declarator() *ast.Spec {
	spec := &ast.Spec{Name: p.ident()}
	defer func(depth int) { p.depth = depth }(p.depth)
	if p.tok.kind == '(' && p.enter() {
		spec.Params = p.parameters(nil)
		return spec
	}
	for p.tok.kind == '[' && p.ahead.kind != tFrame && p.enter() {
		p.advance()
		var length ast.Expr
		if p.tok.kind != ']' {
			length = p.single()
		}
		spec.Dims = append(spec.Dims, length)
		p.expect(']')
	}
	return spec
}

// definition reads the initial value, the builtin's number or the body, if there is one.
func (p *parser) definition(spec *ast.Spec, isFunction bool) {
	hasEquals := p.acceptEquals()
	switch {
	case p.accept('#'):
		if spec.Builtin = p.unary(); p.accept(':') {
			if spec.BuiltinName = p.tok.text; p.tok.kind == tString {
				spec.BuiltinName = p.stringLiteral().Value
			} else {
				p.ident()
			}
		}
	case isFunction && (p.tok.kind == '[' || p.tok.kind == '{'):
		if p.accept('[') {
			spec.Frame = p.single()
			p.accept(',')
			spec.Next = p.single()
			p.expect(']')
		}
		outer := p.function
		p.function = spec.Name.Name
		spec.Body = p.block()
		p.function = outer
	case isFunction && p.tok.isWord("asm"):
		p.failAt(p.tok.pos, "fteqcc's asm is not supported")
	case hasEquals:
		spec.Init = p.initializer()
	}
}

// isFunctionType reports whether t is written as a function's type, or names one.
func (p *parser) isFunctionType(t ast.TypeExpr) bool {
	switch t := t.(type) {
	case *ast.FuncType:
		return true
	case *ast.Ident:
		return p.functionTypes[t.Name]
	}
	return false
}

func (p *parser) initializer() ast.Expr {
	if p.tok.kind != '{' {
		return p.single()
	}
	list := &ast.List{Typed: ast.Typed{At: p.tok.pos}}
	defer p.leave()
	if p.enter() {
		p.advance()
	}
	for !p.isLost && p.tok.kind != '}' {
		if list.Elems = append(list.Elems, p.initializer()); !p.accept(',') {
			break
		}
	}
	p.expect('}')
	return list
}
