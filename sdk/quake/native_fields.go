package quake

import (
	"iter"
	"reflect"
	"strconv"
	"strings"
)

// view is a pointer to one of the structs that As has made for an entity.
// Bytecode gives every entity every field; natively they come on first use.
type view = any

func viewOf[T any](e *Entity) *T {
	for _, v := range e.views {
		if t, ok := v.(*T); ok {
			return t
		}
	}
	return AsType(e, reflect.TypeFor[*T]()).Interface().(*T)
}

// AsType is [As] for a [Backend], which knows the type only as t, a pointer.
func AsType(e *Entity, t reflect.Type) reflect.Value {
	if t == reflect.TypeFor[*Entity]() {
		return reflect.ValueOf(e)
	}
	for _, v := range e.views {
		if reflect.TypeOf(v) == t {
			return reflect.ValueOf(v)
		}
	}
	if !isEntity(t) {
		panic("quake: " + t.Elem().String() + " does not embed *quake.Entity")
	}
	v := reflect.New(t.Elem())
	e.views = append(e.views, v.Interface())
	prepare(e, v.Elem())
	return v
}

// prepare ties a zero view to e and gives its fields their first values.
func prepare(e *Entity, view reflect.Value) {
	for field, value := range view.Fields() {
		if isBase(field) {
			unlocked(value).Set(AsType(e, field.Type))
		}
	}
	pointAtWorld(view)
	if native.backend != nil {
		walkStruct(view, "", func(name string, pointer any) bool {
			native.backend.LoadField(e, name, pointer)
			return true
		})
	}
}

// Reset zeroes every field of e, for a [Backend] that is about to use it.
// Pointers from [As] stay valid, and LoadField is called for their fields again.
func (e *Entity) Reset() {
	*e = Entity{
		GroundEntity: World, Chain: World, Enemy: World, AimEnt: World,
		GoalEntity: World, DmgInflictor: World, Owner: World, views: e.views,
	}
	for _, v := range e.views {
		view := reflect.ValueOf(v).Elem()
		view.SetZero()
		prepare(e, view)
	}
}

// Fields gives a [Backend] the progs.dat name of each field of e, with a
// pointer to it: first the engine's, in the engine's order, and then those of
// the types that [As] has been asked for.
func Fields(e *Entity) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, v := range append([]view{e}, e.views...) {
			if !walkStruct(reflect.ValueOf(v).Elem(), "", yield) {
				return
			}
		}
	}
}

// walkStruct names fields as the compiler does: see docs/quakego.md.
func walkStruct(v reflect.Value, prefix string, yield func(string, any) bool) bool {
	for field, value := range v.Fields() {
		name := field.Tag.Get("quake")
		switch {
		case name == "-" || field.Name == "_" || isBase(field):
			continue
		case name != "":
		case prefix == "" && field.Anonymous && field.Type.Kind() == reflect.Struct && field.Type != reflect.TypeFor[Vec3]():
			if !walkStruct(value, prefix, yield) {
				return false
			}
			continue
		case field.IsExported() || prefix != "":
			name = strings.ToLower(field.Name)
		default:
			name = v.Type().Name() + "." + field.Name
		}
		if !walk(value, prefix+name, yield) {
			return false
		}
	}
	return true
}

func walk(v reflect.Value, name string, yield func(string, any) bool) bool {
	switch {
	case v.Kind() == reflect.Struct && !v.Type().ConvertibleTo(reflect.TypeFor[Vec3]()):
		return walkStruct(v, name+".", yield)
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			if !walk(v.Index(i), name+"."+strconv.Itoa(i), yield) {
				return false
			}
		}
		return true
	}
	return yield(name, unlocked(v).Addr().Interface())
}

// pointAtWorld replaces each nil entity in v by World.
func pointAtWorld(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() && isEntity(v.Type()) {
			unlocked(v).Set(AsType(World, v.Type()))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			pointAtWorld(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			pointAtWorld(v.Index(i))
		}
	}
}

// isEntity reports whether t is *Entity or a pointer to a struct that embeds an entity.
func isEntity(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		return false
	}
	for field := range t.Elem().Fields() {
		if field.Type != t && isBase(field) {
			return true
		}
	}
	return t == reflect.TypeFor[*Entity]()
}

func isBase(field reflect.StructField) bool { return field.Anonymous && isEntity(field.Type) }

// unlocked lets an unexported field be set.
func unlocked(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}
