package ast

// Walk visits n, which may be nil, and then if visit returns true, each node within it in source order.
func Walk(n Node, visit func(Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	each := func(nodes ...Node) { walkAll(nodes, visit) }
	switch n := n.(type) {
	case *VarDecl:
		each(n.Type)
		walkSpecs(n.Specs, visit)
	case *TypeDecl:
		each(n.Type)
		walkSpecs([]*Spec{n.Spec}, visit)
	case *EnumDecl:
		walkSpecs(append([]*Spec{{Name: n.Name}}, n.Values...), visit)
	case *FieldType:
		each(n.Elem)
	case *PointerType:
		each(n.Elem)
	case *FuncType:
		each(n.Result)
		walkAll(n.Params, visit)
	case *StructType:
		walkAll(n.Members, visit)
	case *Block:
		walkAll(n.List, visit)
	case *ExprStmt:
		each(n.X)
	case *If:
		each(n.Cond, n.Then, n.Else)
	case *Loop:
		if n.TestsLast {
			each(n.Body, n.Cond)
		} else {
			each(n.Init, n.Cond, n.Post, n.Body)
		}
	case *Switch:
		each(n.Tag, n.Body)
	case *Case:
		each(n.Value, n.Last)
	case *Return:
		each(n.X)
	case *List:
		walkAll(n.Elems, visit)
	case *Paren:
		each(n.X)
	case *Unary:
		each(n.X)
	case *Binary:
		each(n.X, n.Y)
	case *Assign:
		each(n.X, n.Y)
	case *Ternary:
		each(n.Cond, n.Then, n.Else)
	case *Call:
		each(n.Func)
		walkAll(n.Args, visit)
	case *Select:
		each(n.X, n.Field)
	case *Index:
		each(n.X, n.Index)
	case *Cast:
		each(n.To, n.X)
	}
}

func walkAll[N Node](nodes []N, visit func(Node) bool) {
	for _, n := range nodes {
		Walk(n, visit)
	}
}

func walkSpecs(specs []*Spec, visit func(Node) bool) {
	for _, s := range specs {
		if s.Name != nil {
			Walk(s.Name, visit)
		}
		walkAll(s.Dims, visit)
		if s.Params != nil {
			walkAll(s.Params.Params, visit)
		}
		walkAll([]Expr{s.Init, s.Builtin, s.Frame, s.Next}, visit)
		if s.Body != nil {
			Walk(s.Body, visit)
		}
	}
}
