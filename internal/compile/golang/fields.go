package golang

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/compile/ir"
)

type entityFields struct {
	fieldRefs   map[*types.Var]value // for each field of an entity type, a FieldRef to a leaf
	fieldNames  map[string]bool
	fieldOwners map[string]string // the Go field behind each name
	declared    map[types.Type]bool
	hooks       map[ir.Value]*hook // by the engine's field
}

// hook lets a field that the engine calls hold a method value. The engine
// passes no receiver, so the field gets a trampoline, which finds the real
// function and its receiver in two more fields of self.
type hook struct {
	function   ir.Value // a FieldRef
	trampoline ir.Value
}

func (c *compiler) declareFields() {
	c.entityFields = entityFields{
		fieldRefs: map[*types.Var]value{}, fieldNames: map[string]bool{}, fieldOwners: map[string]string{},
		declared: map[types.Type]bool{}, hooks: map[ir.Value]*hook{},
	}
	c.declareEntityType(c.entityType)
	for _, name := range []string{"Think", "Touch", "Blocked"} {
		field, _, _ := types.LookupFieldOrMethod(c.entityType, true, nil, name)
		if refs := c.fieldRefs[field.(*types.Var)]; len(refs) == 2 {
			c.declareHook(strings.ToLower(name), refs[0], refs[1])
		}
	}
	for _, name := range c.entityTypes {
		c.declareEntityType(name.Type())
	}
}

func (c *compiler) declareHook(name string, field, receiver ir.Value) {
	function := c.program.NewField(name+gonames.HookedSuffix, ir.FuncRef, 0, c.pos(token.NoPos)).Value()
	f := c.newBody(c.newFunc(gonames.TrampolinePrefix+name, token.NoPos), nil, nil)
	f.b.Move(f.receiver(), f.b.Load(f.self(), receiver, ir.Entity))
	f.b.Call(f.b.Load(f.self(), function, ir.FuncRef), nil)
	c.hooks[field] = &hook{function, f.b.Func.Value()}
}

func (c *compiler) declareEntityType(t types.Type) {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || c.declared[named] {
		return
	}
	c.declared[named] = true
	s := named.Underlying().(*types.Struct)
	for i := range s.NumFields() {
		field := s.Field(i)
		switch {
		case !isStored(s, i) || c.isBase(field):
		case c.fieldRefs[field] != nil:
			c.errorf(named.Obj().Pos(), "%s repeats the fields of another entity type; embed a pointer to that type instead", named.Obj().Name())
			return
		default:
			attempt(func() { c.declareField(named, s, i) })
		}
	}
}

func (c *compiler) declareField(owner *types.Named, s *types.Struct, i int) {
	field := s.Field(i)
	goName := owner.Obj().Name() + "." + field.Name()
	leaves, names := c.layoutAt(field.Type(), field.Pos()), c.fieldLeafNames(owner, s, i, "")
	refs := make(value, len(leaves))
	for j, l := range leaves {
		name := names[j]
		if !claim(c.fieldNames, name, l.typ == ir.Vector) {
			other := c.fieldOwners[name]
			if other == "" {
				other = "a part of a vector"
			}
			c.failf(field.Pos(), "%s and %s are both called %q in progs.dat; declare the field once, in an entity type that the others embed, or give this one a tag such as `quake:\"%[3]s2\"`", goName, other, name)
		}
		if len(name) > 2 && name[len(name)-2] == '_' {
			c.msgs.Warnf(c.pos(field.Pos()), "saved games will lose %s: engines take a name that ends like %q for a part of a vector", goName, name)
		}
		if fate := keyFate(name); fate != "" {
			c.msgs.Warnf(c.pos(field.Pos()), "maps and saved games cannot set %s, as engines %s", goName, fate)
		}
		f := c.system.Fields[name]
		if f == nil {
			f = c.program.NewField(name, l.typ, 0, c.pos(field.Pos()))
		}
		f.SourceName, f.SourceType = goName+l.path, typeName(l.goType)
		refs[j], c.fieldOwners[name] = f.Value(), goName
	}
	c.fieldRefs[field] = refs
}

// keyFate says what ED_ParseEdict does with a key that it keeps from the field of that name, or is "".
func keyFate(name string) string {
	switch {
	case name == "angle":
		return `read the key "angle" into Angles.Y; use that, or give this field another name`
	case name == "light":
		return "read the key \"light\" as \"light_lev\"; add the tag `quake:\"light_lev\"`"
	case strings.HasPrefix(name, "_"):
		return "skip a key that starts with _; give the field another name"
	}
	return ""
}

// fieldLeafNames names the leaves of field i of s. sdk/quake does the same by reflection.
func (c *compiler) fieldLeafNames(owner types.Type, s *types.Struct, i int, prefix string) []string {
	field, name := s.Field(i), tagName(s.Tag(i))
	switch {
	case name != "":
		if strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r == '"' || r == ',' }) {
			c.failf(field.Pos(), "%q cannot be the name of a field; use one word", name)
		}
	case prefix == "" && field.Embedded() && isStruct(field.Type()) && !c.isVector(field.Type()):
		return c.structLeafNames(field.Type(), prefix)
	case field.Exported() || prefix != "":
		name = strings.ToLower(field.Name())
	default:
		name = "." + field.Name()
		if named, ok := types.Unalias(owner).(*types.Named); ok {
			name = named.Obj().Name() + name
		}
	}
	return c.leafNames(field.Type(), prefix+name)
}

func (c *compiler) structLeafNames(t types.Type, prefix string) (names []string) {
	s := t.Underlying().(*types.Struct)
	for i := range s.NumFields() {
		if isStored(s, i) {
			names = append(names, c.fieldLeafNames(t, s, i, prefix)...)
		}
	}
	return names
}

func (c *compiler) leafNames(t types.Type, name string) (names []string) {
	if isStruct(t) && !c.isVector(t) {
		return c.structLeafNames(t, name+".")
	}
	if array, ok := t.Underlying().(*types.Array); ok {
		for i := range int(array.Len()) {
			names = append(names, c.leafNames(array.Elem(), name+"."+strconv.Itoa(i))...)
		}
		return names
	}
	for _, l := range c.leaves[t] {
		names = append(names, name+l.path)
	}
	return names
}

// loadField reads the leaves that refs name.
func (f *body) loadField(entity ir.Value, refs value, leaves []leaf) value {
	v := make(value, len(refs))
	for i, ref := range refs {
		v[i] = f.b.Load(entity, ref, leaves[i].typ)
		if h := f.hooks[ref]; h != nil {
			plain := f.b.NewLabel()
			f.b.IfNot(f.b.Binary(ir.Eq, v[i], h.trampoline), plain)
			f.b.Move(v[i], f.b.Load(entity, h.function, ir.FuncRef))
			f.b.Mark(plain)
		}
	}
	return v
}

func (f *body) storeField(entity ir.Value, refs, v value) {
	if len(refs) > 0 && f.hooks[refs[0]] != nil && v[0].Type == ir.FuncRef {
		f.b.Store(entity, refs[0], f.hooked(entity, refs, v))
		return
	}
	for i, ref := range refs {
		f.b.Store(entity, ref, v[i])
	}
}

// hooked returns what the engine's field refs[0] must hold for it to call v, and fills the fields that serve it.
func (f *body) hooked(entity ir.Value, refs, v value) ir.Value {
	h := f.hooks[refs[0]]
	if h == nil || v[0].IsConst() && !f.takesReceiver[v[0]] {
		return v[0]
	}
	f.b.Store(entity, h.function, v[0])
	f.b.Store(entity, refs[1], v[1])
	if v[0].IsConst() {
		return h.trampoline
	}
	result, isNil := f.b.Copy(v[0]), f.b.NewLabel()
	f.b.IfNot(v[0], isNil)
	f.b.Move(result, h.trampoline)
	f.b.Mark(isNil)
	return result
}
