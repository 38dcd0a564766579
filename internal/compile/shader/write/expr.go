package write

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// A value is WGSL for an expression whose effects have been written.
type value struct {
	text        string // safe as an operand, and before a dot
	simple      bool   // cheap to repeat
	fixed       bool   // no later statement changes it
	addressable bool   // part of a var: naga indexes nothing else reliably
	texture     int    // its number plus one, if it is a known texture
}

// spillEvery keeps WGSL expressions shallow, and lines short.
const spillEvery = 8

func (s *stage) let(v value) value {
	name := s.unique("")
	s.line("let ", name, " = ", v.text, ";")
	return value{text: name, simple: true, fixed: true, texture: v.texture}
}

func (s *stage) cheap(v value) value {
	if v.simple {
		return v
	}
	return s.let(v)
}

func (s *stage) variable(t tree.Type, initial string) value {
	v := &tree.Var{Type: t}
	s.declare(v, initial)
	return s.vars[v]
}

// operands evaluates in order, saving each value that a later operand could change.
func (s *stage) operands(args []*tree.Expr) []value {
	last := -1
	for i, a := range args {
		if a.Effects {
			last = i
		}
	}
	values, size := make([]value, len(args)), 0
	for i, a := range args {
		if values[i] = s.expr(a); i < last && !values[i].fixed {
			values[i] = s.let(values[i])
		}
		size += len(values[i].text)
		s.checkRoom(size)
	}
	return values
}

func texts(values []value) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = v.text
	}
	return all
}

// effects writes e and drops its value.
func (s *stage) effects(e *tree.Expr) {
	if e.Op == tree.Assign || e.Op == tree.Exchange {
		s.assign(e, false)
	} else if e.Effects {
		s.expr(e)
	}
}

func (s *stage) expr(e *tree.Expr) value {
	if fromUniform(e) {
		return s.uniform(e)
	}
	v := s.operation(e)
	if e.Height%spillEvery == spillEvery-1 && !v.simple && !v.addressable && v.text != "" {
		return s.let(v)
	}
	return v
}

func (s *stage) operation(e *tree.Expr) value {
	switch e.Op {
	case tree.Const:
		return value{text: s.literal(e.Type, e.Value), simple: e.Type.IsScalar(), fixed: true}
	case tree.Ref:
		return s.ref(e)
	case tree.Part:
		v := s.expr(e.Args[0])
		v.text += partText(e)
		return v
	case tree.Element:
		return s.element(e)
	case tree.Swizzle:
		v := s.expr(e.Args[0])
		return value{text: v.text + swizzleText(e.Lanes), simple: v.simple, fixed: v.fixed}
	case tree.Construct:
		return value{text: s.typeName(e.Type) + "(" + strings.Join(texts(s.operands(e.Args)), ", ") + ")"}
	case tree.Native:
		if e.FragmentOnly && s.kind != shader.Fragment {
			tree.Fail(e.Pos, "only the fragment stage has derivatives")
		}
		return value{text: s.fill(e, s.arguments(e), nil)}
	case tree.Sample:
		return s.sample(e)
	case tree.Choose:
		return s.choose(e)
	case tree.Assign, tree.Exchange:
		return s.assign(e, true)
	case tree.Old:
		return s.places[len(s.places)-1].value()
	case tree.Sequence:
		s.effects(e.Args[0])
		return s.runtime(e.Args[1])
	case tree.Let:
		body := e.Args[len(e.Vars)]
		for i, v := range s.operands(e.Args[:len(e.Vars)]) {
			s.vars[e.Vars[i]] = s.cheap(v)
		}
		return s.runtime(body)
	case tree.Call:
		return s.call(e)
	}
	tree.Fail(e.Pos, "%s", e.Text)
	return value{}
}

// runtime is expr for a value that WGSL must not take for a constant: the tree
// has not folded what is done with it, and WGSL forbids folding 1.0 / 0.0.
func (s *stage) runtime(e *tree.Expr) value {
	if e.IsConst() {
		return s.let(s.expr(e))
	}
	return s.expr(e)
}

func (s *stage) ref(e *tree.Expr) value {
	v := e.Var
	if known, ok := s.vars[v]; ok {
		return known
	}
	result := value{simple: true, fixed: v.Storage != tree.Private, addressable: true}
	switch v.Storage {
	case tree.Attribute:
		result.text = s.shared(v.Name, "vec4f", fmt.Sprintf("tb_attribute%d(vertex)", s.attribute(v.Name, e.Pos)))
	case tree.Pixel:
		result.text = s.shared("pixel", "vec4f", "in.position")
	case tree.FrontFacing:
		result.text = s.shared("front", "bool", "front")
	default:
		s.hold(v.Type)
		result.text = s.global(v.Name, s.typeName(v.Type), s.zero(v.Type))
	}
	s.vars[v] = result
	return result
}

func partText(e *tree.Expr) string {
	if whole := e.Args[0].Type; whole.IsStruct() {
		return "." + fieldName(whole.Struct, e.Index)
	}
	return "[" + strconv.Itoa(e.Index) + "]"
}

func swizzleText(lanes []int) string {
	text := "."
	for _, lane := range lanes {
		text += "xyzw"[lane : lane+1]
	}
	return text
}

// component returns one component of a scalar or vector.
func component(text string, t tree.Type, i int) string {
	if t.IsScalar() {
		return text
	}
	return text + swizzleText([]int{i})
}

// index evaluates the index of an Element, now, and keeps it in range.
func (s *stage) index(e *tree.Expr) string {
	return s.let(value{text: fmt.Sprintf("clamp(%s, 0i, %di)", s.expr(e.Args[1]).text, e.Args[0].Type.Parts()-1)}).text
}

// A table identifies a constant that is indexed at run time.
type table struct {
	first *float64
	t     tree.Type
}

func (s *stage) element(e *tree.Expr) value {
	var whole value
	if x := e.Args[0]; x.IsConst() {
		key := table{&x.Value[0], x.Type}
		if s.tables[key] == "" {
			s.hold(x.Type)
			s.tables[key] = s.global("table", s.typeName(x.Type), s.literal(x.Type, x.Value))
			s.weigh(len(s.prologue[len(s.prologue)-1]))
		}
		whole.text = s.tables[key]
	} else if whole = s.expr(x); !whole.addressable {
		whole = s.variable(x.Type, whole.text)
	}
	return value{text: whole.text + "[" + s.index(e) + "]", simple: true, addressable: true}
}

// arguments evaluates those of a Native or Sample, saving any that its text repeats.
func (s *stage) arguments(e *tree.Expr) []value {
	args := s.operands(e.Args)
	for i := range args {
		if strings.Count(e.Text, "$"+strconv.Itoa(i)) > 1 {
			args[i] = s.cheap(args[i])
		}
	}
	return args
}

// fill replaces the $ marks in e.Text. $R is the result's type, and other knows any further letters.
func (m *module) fill(e *tree.Expr, args []value, other func(mark byte) string) string {
	var b strings.Builder
	for text := e.Text; ; {
		before, after, found := strings.Cut(text, "$")
		if b.WriteString(before); !found {
			return b.String()
		}
		switch mark := after[0]; {
		case mark == 'R':
			b.WriteString(m.typeName(e.Type))
		case mark <= '9':
			b.WriteString(args[mark-'0'].text)
		default:
			b.WriteString(other(mark))
		}
		text = after[1:]
	}
}

// slight reports whether e is so little work that a branch around it would cost more.
func slight(e *tree.Expr) bool {
	return e.Height < spillEvery && !e.Effects && e.Op != tree.Sample && !slices.ContainsFunc(e.Args, func(a *tree.Expr) bool { return !slight(a) })
}

func (s *stage) choose(e *tree.Expr) value {
	if e.Type.IsFlat() && slight(e.Args[1]) && slight(e.Args[2]) {
		v := s.operands(e.Args)
		return value{text: fmt.Sprintf("select(%s, %s, %s)", v[2].text, v[1].text, s.splat(e.Type.Of(tree.Bool), v[0].text))}
	}
	condition := s.expr(e.Args[0]).text
	var result value
	if e.Type.Base != tree.Void {
		result = s.variable(e.Type, s.zero(e.Type))
		result.fixed = true
	}
	arm := func(x *tree.Expr) func() {
		return func() {
			if v := s.expr(x); result.text != "" {
				s.line(result.text, " = ", v.text, ";")
			}
		}
	}
	s.branch(e.Pos, condition, arm(e.Args[1]), arm(e.Args[2]))
	return result
}

func (s *stage) splat(t tree.Type, scalar string) string { return s.compose(t, []string{scalar}) }

// compose returns a value made of the given parts.
func (m *module) compose(t tree.Type, parts []string) string {
	if t.IsScalar() {
		return parts[0]
	}
	return m.typeName(t) + "(" + strings.Join(parts, ", ") + ")"
}

func (s *stage) zero(t tree.Type) string {
	if t.IsArray() || t.IsStruct() {
		return s.typeName(t) + "()"
	}
	return s.literal(t, make([]float64, t.Size().Scalars))
}

func (s *stage) literal(t tree.Type, scalars []float64) string {
	if t.IsArray() || t.IsStruct() || t.Rows > 1 {
		parts := make([]string, t.Parts())
		for i := range parts {
			parts[i] = s.literal(t.Part(i), scalars[t.Offset(i).Scalars:])
		}
		if t.IsVector() && len(slices.Compact(slices.Clone(parts))) == 1 {
			parts = parts[:1]
		}
		return s.compose(t, parts)
	}
	var text string
	switch x := scalars[0]; {
	case t.Base == tree.Bool:
		return strconv.FormatBool(x != 0)
	case t.Base == tree.Uint:
		return fmt.Sprintf("%du", uint32(x))
	case t.Base != tree.Float && x == math.MinInt32:
		return "(-2147483647i - 1i)"
	case t.Base != tree.Float:
		text = fmt.Sprintf("%di", int32(x))
	case math.IsInf(x, 0) || math.IsNaN(x): // WGSL has no such constants
		return "bitcast<f32>(" + s.shared("bits", "u32", fmt.Sprintf("%du", math.Float32bits(float32(x)))) + ")"
	default:
		if text = strconv.FormatFloat(x, 'g', -1, 32); math.Abs(x) == math.MaxFloat32 {
			text = strconv.FormatFloat(x, 'g', -1, 64) // the short form is a little over
		}
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		text += "f"
	}
	if text[0] == '-' {
		return "(" + text + ")"
	}
	return text
}
