package golang

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// MaxLeaves is the most machine values that one Go value may be made of.
const MaxLeaves = 1 << 15

// value is a Go value as its leaves. Like an ir.Value, it may name variables.
type value []ir.Value

// leaf is one machine value within a Go value.
type leaf struct {
	typ    ir.Type
	goType types.Type // of the smallest part of the value that holds it
	path   string     // from the value, as in ".rows[2].name"
}

// layouts flattens types:
//
//	bool, integers, float32   a Float
//	pointer to a struct       a Float: 0 for nil, or a number in the type's pool
//	slice                     such a pointer to the first element, and the length
//	func                      a FuncRef, then an Entity if the type is in bound
//	struct, array             the leaves of each part in turn
type layouts struct {
	entityType, vecType types.Type
	bound               typeutil.Map // the signatures of method values and of literals that capture
	leaves              map[types.Type][]leaf
	entities            map[types.Type]bool
}

func newLayouts(sdk *types.Package) layouts {
	return layouts{
		entityType: sdk.Scope().Lookup("Entity").Type(),
		vecType:    sdk.Scope().Lookup("Vec3").Type(),
		leaves:     map[types.Type][]leaf{},
		entities:   map[types.Type]bool{},
	}
}

// layoutAt is layout for a type that the source uses at pos.
func (c *compiler) layoutAt(t types.Type, pos token.Pos) []leaf {
	leaves, err := c.layout(t)
	if err != nil {
		c.failf(pos, "%v", err)
	}
	return leaves
}

func (l *layouts) layout(t types.Type) ([]leaf, error) {
	if leaves, ok := l.leaves[t]; ok {
		return leaves, nil
	}
	leaves, err := l.flatten(t)
	if err == nil {
		l.leaves[t] = leaves
	}
	return leaves, err
}

// size returns the number of leaves of a type that is known to have a layout.
func (l *layouts) size(t types.Type) int {
	leaves, _ := l.layout(t)
	return len(leaves)
}

func (l *layouts) flatten(t types.Type) ([]leaf, error) {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.TypeArgs() != nil {
		return nil, fmt.Errorf("QuakeGo has no generic types; declare %s for one element type", named.Obj().Name())
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return flattenBasic(t, u)
	case *types.Pointer:
		switch {
		case l.isEntity(t):
			return []leaf{{ir.Entity, t, ""}}, nil
		case isStruct(u.Elem()):
			return []leaf{{ir.Float, t, ""}}, nil
		}
		return nil, fmt.Errorf("QuakeGo has no %s, only pointers to structs; pass the value and return the new one", typeName(t))
	case *types.Slice:
		return []leaf{{ir.Float, t, ""}, {ir.Float, types.Typ[types.Int], ".len"}}, nil
	case *types.Signature:
		if l.bound.At(u) != nil {
			return []leaf{{ir.FuncRef, t, ""}, {ir.Entity, t, gonames.ReceiverSuffix}}, nil
		}
		return []leaf{{ir.FuncRef, t, ""}}, nil
	case *types.Struct:
		return l.flattenStruct(t, u)
	case *types.Array:
		return l.flattenArray(t, u)
	case *types.Tuple:
		var leaves []leaf
		for v := range u.Variables() {
			part, err := l.layout(v.Type())
			if err != nil {
				return nil, err
			}
			leaves = append(leaves, part...)
		}
		return leaves, nil
	case *types.Map:
		return nil, errors.New("QuakeGo has no maps; use a switch, or search a slice of structs")
	case *types.Chan:
		return nil, errors.New("QuakeGo has no channels; keep the value in a variable or in an entity's field")
	}
	return nil, errors.New("QuakeGo has no interfaces; use a func field, or a pointer to a struct of funcs")
}

func flattenBasic(t types.Type, u *types.Basic) ([]leaf, error) {
	switch {
	case u.Info()&types.IsString != 0:
		return []leaf{{ir.String, t, ""}}, nil
	case u.Info()&(types.IsBoolean|types.IsInteger) != 0, u.Kind() == types.Float32, u.Kind() == types.UntypedFloat:
		return []leaf{{ir.Float, t, ""}}, nil
	case u.Kind() == types.Float64:
		return nil, errors.New("QuakeGo has no float64; use float32, as in `var x float32 = 1.5`")
	}
	return nil, fmt.Errorf("QuakeGo has no %s; use float32, an integer or quake.Vec3", u)
}

func (l *layouts) flattenStruct(t types.Type, u *types.Struct) ([]leaf, error) {
	if l.isVector(t) {
		return []leaf{{ir.Vector, t, ""}}, nil
	}
	if l.isEntityStruct(t) {
		return nil, fmt.Errorf("an entity cannot be copied or made from a literal; use *%s, from quake.Spawn and quake.As", typeName(t))
	}
	var leaves []leaf
	for i := range u.NumFields() {
		if !isStored(u, i) {
			continue
		}
		part, err := l.layout(u.Field(i).Type())
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", u.Field(i).Name(), err)
		}
		if leaves = appendUnder(leaves, "."+u.Field(i).Name(), part); len(leaves) > MaxLeaves {
			return nil, tooLarge(t)
		}
	}
	return leaves, nil
}

func (l *layouts) flattenArray(t types.Type, u *types.Array) ([]leaf, error) {
	element, err := l.layout(u.Elem())
	switch {
	case err != nil:
		return nil, err
	case len(element) == 0:
		return nil, fmt.Errorf("the elements of %s hold nothing; to repeat something, range over an integer", typeName(t))
	case u.Len() > MaxLeaves/int64(len(element)):
		return nil, tooLarge(t)
	}
	var leaves []leaf
	for i := range u.Len() {
		leaves = appendUnder(leaves, fmt.Sprintf("[%d]", i), element)
	}
	return leaves, nil
}

func tooLarge(t types.Type) error {
	return fmt.Errorf("%s is made of more than %d values, which is the limit", typeName(t), MaxLeaves)
}

func appendUnder(leaves []leaf, path string, part []leaf) []leaf {
	for _, l := range part {
		leaves = append(leaves, leaf{l.typ, l.goType, path + l.path})
	}
	return leaves
}

// offsetOf returns the number of leaves before field i.
func (l *layouts) offsetOf(s *types.Struct, i int) int {
	offset := 0
	for before := range i {
		if isStored(s, before) {
			offset += l.size(s.Field(before).Type())
		}
	}
	return offset
}

// isEntity reports whether t points to quake.Entity or to a struct that embeds an entity.
func (l *layouts) isEntity(t types.Type) bool {
	pointer, ok := t.Underlying().(*types.Pointer)
	return ok && l.isEntityStruct(pointer.Elem())
}

func (l *layouts) isEntityStruct(t types.Type) bool {
	is, known := l.entities[t]
	if s, ok := t.Underlying().(*types.Struct); ok && !known {
		l.entities[t] = false // in case it embeds itself
		is = types.Identical(t, l.entityType) || slices.ContainsFunc(slices.Collect(s.Fields()), l.isBase)
		l.entities[t] = is
	}
	return is
}

// isBase reports whether a field of an entity type is the same entity as another type.
func (l *layouts) isBase(field *types.Var) bool { return field.Embedded() && l.isEntity(field.Type()) }

func (l *layouts) isVector(t types.Type) bool {
	return types.IdenticalIgnoreTags(t.Underlying(), l.vecType.Underlying())
}

// holdsEntity reports whether the zero value of a type would have a nil entity in it.
func (l *layouts) holdsEntity(t types.Type) bool {
	leaves, _ := l.layout(t)
	return slices.ContainsFunc(leaves, func(part leaf) bool { return l.isEntity(part.goType) })
}

func isStored(s *types.Struct, i int) bool {
	return s.Field(i).Name() != "_" && tagName(s.Tag(i)) != "-"
}

func tagName(tag string) string { return reflect.StructTag(tag).Get("quake") }

func isStruct(t types.Type) bool {
	_, ok := t.Underlying().(*types.Struct)
	return ok
}

func is(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// pointee returns what t points to, or nil if it is not a pointer.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return nil
}

func typeName(t types.Type) string { return types.TypeString(types.Default(t), (*types.Package).Name) }

func zeros(leaves []leaf) value {
	v := make(value, len(leaves))
	for i, l := range leaves {
		v[i] = ir.Zero(l.typ)
	}
	return v
}

func (v value) isConst() bool {
	return !slices.ContainsFunc(v, func(x ir.Value) bool { return !x.IsConst() })
}

func number(n int) ir.Value { return ir.Number(float32(n)) }
