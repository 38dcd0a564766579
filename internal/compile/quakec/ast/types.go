package ast

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
)

// Kind is a sort of type.
type Kind uint8

// The kinds.
const (
	InvalidKind Kind = iota // of what had an error; it fits everywhere, so that one fault gives one message
	VoidKind
	FloatKind
	VectorKind
	StringKind
	EntityKind
	IntKind     // 32 bits for the builtins that want them; the machine cannot compute with it
	VariantKind // __variant: up to three words of anything
	NullKind    // __NULL__: the zero of any type
	FieldKind
	FuncKind
	PointerKind
	ArrayKind
	StructKind
)

// Type is a checked type.
type Type struct {
	Kind       Kind
	Elem       *Type     // what a field, a pointer or an array holds, or a function returns
	Len        int       // of an array; of a struct, its Scalars
	Members    []*Object // of a struct, or a function's parameters
	IsVariadic bool
	Name       string // of a struct
}

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind >= ArrayKind }

// Scalars returns how many values that are not aggregates make up t.
func (t *Type) Scalars() int {
	switch t.Kind {
	case ArrayKind:
		return t.Len * t.Elem.Scalars()
	case StructKind:
		return t.Len // the checker adds them up once, since structs can nest deeply
	}
	return 1
}

// Held returns the type of what a field, or an array of fields, holds. Of any other type it returns t.
func (t *Type) Held() *Type {
	switch t.Kind {
	case ArrayKind:
		return &Type{Kind: ArrayKind, Len: t.Len, Elem: t.Elem.Held()}
	case FieldKind:
		return t.Elem
	}
	return t
}

// Equal reports whether t and u are the same, apart from the names of parameters.
func (t *Type) Equal(u *Type) bool {
	if t == u || t == nil || u == nil {
		return t == u
	}
	return t.Kind == u.Kind && t.Kind != StructKind && t.Len == u.Len && t.IsVariadic == u.IsVariadic && t.Elem.Equal(u.Elem) &&
		slices.EqualFunc(t.Members, u.Members, func(a, b *Object) bool { return a.Type.Equal(b.Type) })
}

// String returns the type as QuakeC writes it.
func (t *Type) String() string {
	switch t.Kind {
	case FieldKind:
		return "." + t.Elem.String()
	case PointerKind:
		return t.Elem.String() + "*"
	case ArrayKind:
		dims := ""
		for ; t.Kind == ArrayKind; t = t.Elem {
			dims += fmt.Sprintf("[%d]", t.Len)
		}
		return t.String() + dims
	case StructKind:
		return t.Name
	case FuncKind:
		var params []string
		for _, p := range t.Members {
			params = append(params, strings.TrimSpace(p.Type.String()+" "+p.Name))
		}
		if t.IsVariadic {
			params = append(params, "...")
		}
		return t.Elem.String() + "(" + strings.Join(params, ", ") + ")"
	}
	return [...]string{"invalid", "void", "float", "vector", "string", "entity", "int", "__variant", "__NULL__"}[t.Kind]
}

// Format adds to fmt's verbs %a, which is the type with "a" or "an" before it.
func (t *Type) Format(f fmt.State, verb rune) {
	text := t.String()
	if verb == 'a' && strings.ContainsAny(text[:1], "aeiou") {
		text = "an " + text
	} else if verb == 'a' {
		text = "a " + text
	}
	_, _ = io.WriteString(f, text) // fmt's own buffer cannot fail
}

// Role tells what a name stands for.
type Role uint8

// The roles.
const (
	Variable Role = iota
	Constant      // it has an initial value and is never assigned
	Function      // or a builtin; one that is assigned is a Variable with a Body for its initial value
	Field         // a field that takes room in each entity, or an array of them
	TypeName
)

// Object is what a name stands for.
type Object struct {
	Name      string
	Pos       diag.Pos // where it is first declared
	Role      Role
	Modifiers Modifiers
	Type      *Type
	ID        int // counts the program's objects from 0

	Decl *VarDecl // with Spec, the definition if there is one, else the first declaration; nil for an enum's value
	Spec *Spec
	Enum float32 // an enum's value

	IsLocal    bool // or a parameter
	IsSystem   bool // declared before end_sys_globals, or a field before end_sys_fields
	IsRead     bool
	IsAssigned bool
}
