// Package check resolves the names and types of a QuakeC syntax tree, writing
// them into it, and reports what is wrong or suspect.
//
// It declares every global first and then looks into bodies and initial values,
// so the order of declarations decides only the layout. It accepts what mods
// have long been allowed, such as a call with too few arguments, and warns.
// The counterpart in id's qcc is the type matching in pr_comp.c.
package check

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// MaxScalars is the most values that one array or struct may hold.
const MaxScalars = 1 << 15

// Info lists what a program declares.
type Info struct {
	Globals    []*ast.Object // in the order first declared
	NumObjects int           // IDs are below this
	byName     map[string]*ast.Object

	// IntToFloat and FloatToInt are the builtins itof and ftoi, if the program declares them.
	IntToFloat, FloatToInt *ast.Object
}

// Lookup returns the global of that name that every file can see, or nil.
func (i *Info) Lookup(name string) *ast.Object { return i.byName[name] }

type checker struct {
	Info
	messages *diag.List
	settings ast.Settings // of the declaration being checked
	basic    [ast.NullKind + 1]*ast.Type

	statics   map[fileName]*ast.Object
	declIndex map[*ast.Object]int // which declaration first names each global
	current   int
	repeats   []repeat
	priors    map[*ast.Spec]*ast.Object // what each __wrap replaces

	fn      function
	folding int // how many constants deep number is
	folded  map[*ast.Object]float32
}

type fileName struct {
	file *diag.File
	name string
}

// Check annotates program, and adds its findings to messages.
func Check(program *ast.Program, messages *diag.List) *Info {
	c := &checker{
		Info:     Info{byName: make(map[string]*ast.Object, len(program.Decls))},
		messages: messages,
		statics:  map[fileName]*ast.Object{}, folded: map[*ast.Object]float32{},
		declIndex: make(map[*ast.Object]int, len(program.Decls)),
		priors:    map[*ast.Spec]*ast.Object{},
		fn:        function{locals: map[string]*ast.Object{}, scopes: map[*ast.Object]*scope{}},
	}
	for kind := range c.basic {
		c.basic[kind] = &ast.Type{Kind: ast.Kind(kind)}
	}
	for i, decl := range program.Decls {
		c.current = i
		c.declareGlobals(decl)
	}
	c.IntToFloat, c.FloatToInt = c.helper("itof", ast.FloatKind, ast.IntKind), c.helper("ftoi", ast.IntKind, ast.FloatKind)
	for i, decl := range program.Decls {
		if decl, ok := decl.(*ast.VarDecl); ok {
			c.current, c.settings = i, decl.Settings
			for _, spec := range decl.Specs {
				c.definition(decl, spec)
			}
		}
	}
	c.finishGlobals()
	return &c.Info
}

// warn adds a warning, unless a pragma has silenced its sort.
func (c *checker) warn(quiet ast.Settings, pos diag.Pos, format string, args ...any) {
	if c.settings&quiet == 0 {
		c.messages.Warnf(pos, format, args...)
	}
}

// fail adds an error and returns the type of what has one.
func (c *checker) fail(n ast.Node, format string, args ...any) *ast.Type {
	c.messages.Errorf(n.Pos(), format, args...)
	return c.basic[ast.InvalidKind]
}

func (c *checker) newObject(name *ast.Ident, role ast.Role, t *ast.Type) *ast.Object {
	o := &ast.Object{Name: name.Name, Pos: name.At, Role: role, Type: t, ID: c.NumObjects}
	c.NumObjects++
	name.Object, name.Type = o, t
	return o
}

func (c *checker) global(name string, from *diag.File) *ast.Object {
	if len(c.statics) > 0 {
		if o := c.statics[fileName{from, name}]; o != nil {
			return o
		}
	}
	return c.byName[name]
}

// helper returns the program's function of that name and type, for the compiler to call, or nil.
func (c *checker) helper(name string, result ast.Kind, params ...ast.Kind) *ast.Object {
	o := c.byName[name]
	if o == nil || o.Role != ast.Function || !isDefinition(o.Spec) || o.Type.Elem.Kind != result ||
		!slices.EqualFunc(o.Type.Members, params, func(p *ast.Object, kind ast.Kind) bool { return p.Type.Kind == kind }) {
		return nil
	}
	return o
}

// splitPart takes the _x, _y or _z off a name, and returns 1, 2 or 3 for it, or 0.
func splitPart(name string) (string, int8) {
	if n := len(name) - 2; n > 0 && name[n] == '_' && name[n+1] >= 'x' && name[n+1] <= 'z' {
		return name[:n], int8(name[n+1]-'x') + 1
	}
	return name, 0
}

func hasParts(o *ast.Object) bool {
	return o != nil && o.Role != ast.TypeName &&
		(o.Type.Kind == ast.VectorKind || o.Type.Kind == ast.FieldKind && o.Type.Elem.Kind == ast.VectorKind)
}

// findLocal and findGlobal return the object that id names, and which part of it.
func (c *checker) findLocal(id *ast.Ident) (*ast.Object, int8) {
	if o := c.fn.locals[id.Name]; o != nil {
		return o, 0
	}
	if whole, part := splitPart(id.Name); part > 0 && hasParts(c.fn.locals[whole]) {
		return c.fn.locals[whole], part
	}
	return nil, 0
}

func (c *checker) findGlobal(id *ast.Ident) (*ast.Object, int8) {
	if o := c.global(id.Name, id.At.File); o != nil {
		return o, 0
	}
	if whole, part := splitPart(id.Name); part > 0 {
		if o := c.global(whole, id.At.File); hasParts(o) {
			return o, part
		}
	}
	return nil, 0
}

// resolve binds id, and returns its type. After a dot, only a local that is a field hides a global.
func (c *checker) resolve(id *ast.Ident, afterDot bool) *ast.Type {
	id.Object, id.Part = c.findLocal(id)
	if id.Object == nil || afterDot && !isField(id.Object.Type) {
		id.Object, id.Part = c.findGlobal(id)
	}
	o := id.Object
	switch {
	case o == nil && id.Name == "__NULL__":
		return c.basic[ast.NullKind]
	case o == nil && id.Name == "":
		return c.basic[ast.InvalidKind] // the parser has spoken
	case o == nil:
		return c.fail(id, "%s is not declared%s", id.Name, c.suggest(id.Name))
	case o.Role == ast.TypeName:
		return c.fail(id, "%s is a type, not a value", id.Name)
	case !o.IsLocal && !o.IsRead && c.settings&ast.AutoPrototype == 0 && c.declIndex[o] > c.current:
		c.messages.Warnf(id.At, "%s is used before it is declared at %s, which other compilers refuse without #pragma autoproto", o.Name, o.Pos)
	}
	switch {
	case id.Part == 0:
		return o.Type
	case o.Type.Kind == ast.FieldKind:
		return &ast.Type{Kind: ast.FieldKind, Elem: c.basic[ast.FloatKind]}
	}
	return c.basic[ast.FloatKind]
}

// isField reports whether t is a field, or an array of them.
func isField(t *ast.Type) bool {
	for t.Kind == ast.ArrayKind {
		t = t.Elem
	}
	return t.Kind == ast.FieldKind
}

// maxSuggestions bounds the searches for what a name may have meant, each of which looks at every global.
const maxSuggestions = 20

// suggest returns a clause that names a declared name one slip away, or "".
func (c *checker) suggest(name string) string {
	if c.messages.Count(diag.Error) < maxSuggestions {
		for _, objects := range [][]*ast.Object{c.fn.declared, c.Globals} {
			for _, o := range objects {
				if len(name) > 2 && isOneSlip(strings.ToLower(name), strings.ToLower(o.Name)) {
					return "; did you mean " + o.Name + "?"
				}
			}
		}
	}
	return ""
}

// isOneSlip reports whether a and b differ by at most a letter added, dropped or changed, or two swapped.
func isOneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
