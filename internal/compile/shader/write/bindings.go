package write

import (
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// bindings finds what the program has been given already. It is given only what it reaches.
type bindings struct {
	slots   map[shader.Value]int
	runs    map[run]int
	params  map[string]int
	kinds   []tree.Base // of each texture
	lookups []*tree.Expr
}

// A run is a stretch of a uniform that is indexed at run time, and so is laid out in order.
type run struct {
	v             *tree.Var
	first, length int
}

func newBindings() bindings {
	return bindings{slots: map[shader.Value]int{}, runs: map[run]int{}, params: map[string]int{}}
}

func (m *module) attribute(name string, pos diag.Pos) int {
	list := &m.program.Attributes
	if i := slices.IndexFunc(*list, func(a shader.Attribute) bool { return a.Name == name }); i >= 0 {
		return i
	}
	if len(*list) == shader.MaxAttributes {
		tree.Fail(pos, "the program reads more than %d attributes", shader.MaxAttributes)
	}
	*list = append(*list, shader.Attribute{Name: name, Input: shader.InputNamed(name), Pos: pos})
	return len(*list) - 1
}

func (m *module) texture(leaf tree.Leaf, kind tree.Base, pos diag.Pos) int {
	list := &m.program.Textures
	if i := slices.IndexFunc(*list, func(t shader.Texture) bool { return t.Name == leaf.Name }); i >= 0 {
		return i
	}
	if len(*list) == shader.MaxTextures {
		tree.Fail(pos, "the program uses more than %d textures", shader.MaxTextures)
	}
	*list = append(*list, shader.Texture{Name: strings.Clone(leaf.Name), Unit: leaf.Unit, Cube: kind == tree.TextureCube, Pos: pos})
	m.kinds = append(m.kinds, kind)
	return len(*list) - 1
}

// origin returns where one vector of a uniform comes from.
func (m *module) origin(v *tree.Var, vector int, pos diag.Pos) shader.Value {
	leaf := v.Leaf(vector)
	if _, t, _ := v.Type.Locate(vector); t.Base.IsTexture() {
		return shader.Value{Kind: shader.FromConstant, Constant: shader.Vec4{float32(m.texture(leaf, t.Base, pos))}}
	}
	if leaf.Kind != shader.FromParam {
		return leaf.Value
	}
	i, ok := m.params[leaf.Name]
	if !ok {
		i, m.params[leaf.Name] = len(m.params), len(m.params)
		m.program.Params = append(m.program.Params, shader.Param{Name: strings.Clone(leaf.Name), Pos: pos})
	}
	for c, x := range leaf.Default {
		m.program.Params[i].Default[c], m.program.Params[i].HasDefault = float32(x), true
	}
	return shader.Value{Kind: shader.FromParam, Index: i}
}

func (m *module) appendSlot(v shader.Value, pos diag.Pos) {
	if len(m.program.Uniforms) == shader.MaxVectors {
		tree.Fail(pos, "the program reads more than %d uniform vectors", shader.MaxVectors)
	}
	m.slots[v] = len(m.program.Uniforms)
	m.program.Uniforms = append(m.program.Uniforms, v)
}

func (m *module) slot(v shader.Value, pos diag.Pos) string {
	if _, ok := m.slots[v]; !ok {
		m.appendSlot(v, pos)
	}
	return fmt.Sprintf("tb_u.v[%d]", m.slots[v])
}

// fromUniform reports whether e is a uniform, or a part of one no smaller than a vector.
func fromUniform(e *tree.Expr) bool {
	for (e.Op == tree.Part || e.Op == tree.Element) && !e.Args[0].Type.IsVector() {
		e = e.Args[0]
	}
	return e.Op == tree.Ref && e.Var.Storage == tree.Uniform
}

// A site is the start of part of a uniform. While index is empty, vector counts
// from the start of v. After that it counts from the start of the block, and index is added.
type site struct {
	v      *tree.Var
	vector int
	index  string
}

func (s *stage) site(e *tree.Expr) site {
	if e.Op == tree.Ref {
		return site{v: e.Var}
	}
	at, whole := s.site(e.Args[0]), e.Args[0].Type
	if e.Op == tree.Part {
		at.vector += whole.Offset(e.Index).Vectors
		return at
	}
	if at.index == "" {
		r := run{at.v, at.vector, whole.Size().Vectors}
		if _, ok := s.runs[r]; !ok {
			s.runs[r] = len(s.program.Uniforms)
			for i := range r.length {
				s.appendSlot(s.origin(r.v, r.first+i, e.Pos), e.Pos)
			}
		}
		at.vector = s.runs[r]
	}
	at.index += fmt.Sprintf("%s * %di + ", s.index(e), e.Type.Size().Vectors)
	return at
}

func (s *stage) uniform(e *tree.Expr) value { return s.load(s.site(e), e.Type, e.Pos) }

// load builds a value from the uniform block, where all is vectors of floats.
func (s *stage) load(at site, t tree.Type, pos diag.Pos) value {
	if t.IsArray() || t.IsStruct() || t.IsMatrix() {
		parts := make([]string, t.Parts())
		for i := range parts {
			parts[i] = s.load(site{at.v, at.vector + t.Offset(i).Vectors, at.index}, t.Part(i), pos).text
		}
		return value{text: s.compose(t, parts), fixed: true}
	}
	text := fmt.Sprintf("tb_u.v[%s%di]", at.index, at.vector)
	if at.index == "" {
		source := s.origin(at.v, at.vector, pos)
		if t.Base.IsTexture() {
			n := int(source.Constant[0])
			return value{text: fmt.Sprintf("%di", n), simple: true, fixed: true, texture: n + 1}
		}
		text = s.slot(source, pos)
	}
	if t.Rows < 4 {
		text += ".xyzw"[:1+t.Rows]
	}
	switch t.Base {
	case tree.Float:
		return value{text: text, simple: true, fixed: true}
	case tree.Bool:
		return value{text: "(" + text + " != " + s.zero(t.Of(tree.Float)) + ")", fixed: true}
	}
	return value{text: s.typeName(t) + "(" + text + ")", fixed: true}
}

// sample uses a texture. One that was passed to a function or picked from an
// array is only a number, so it goes to a function that switches among them all.
func (s *stage) sample(e *tree.Expr) value {
	if e.FragmentOnly && s.kind != shader.Fragment {
		tree.Fail(e.Pos, "only the fragment stage can choose a mipmap level by itself: use textureSampleLevel")
	}
	args := s.arguments(e)
	if n := args[0].texture; n > 0 {
		return value{text: s.sampleText(e, n-1, args)}
	}
	i := slices.IndexFunc(s.lookups, func(other *tree.Expr) bool {
		return other.Text == e.Text && slices.EqualFunc(other.Args, e.Args, func(a, b *tree.Expr) bool { return a.Type == b.Type })
	})
	if i < 0 {
		i, s.lookups = len(s.lookups), append(s.lookups, e)
	}
	return s.let(value{text: fmt.Sprintf("tb_lookup%d(%s)", i, strings.Join(texts(args), ", "))})
}

func (m *module) sampleText(e *tree.Expr, texture int, args []value) string {
	return m.fill(e, args, func(mark byte) string {
		switch mark {
		case 'T':
			return fmt.Sprint("tb_texture", texture)
		case 'S':
			return fmt.Sprint("tb_sampler", texture)
		}
		return m.slot(shader.Value{Kind: shader.FromTopDown, Index: texture / 4}, e.Pos) + swizzleText([]int{texture % 4})
	})
}

func (m *module) declareLookup(number int, e *tree.Expr) {
	args, params := make([]value, len(e.Args)), make([]string, len(e.Args))
	for i, a := range e.Args {
		args[i].text = fmt.Sprint("p", i)
		params[i] = args[i].text + ": " + m.typeName(a.Type)
	}
	result := m.typeName(e.Type)
	fmt.Fprintf(&m.decls, "fn tb_lookup%d(%s) -> %s {\n", number, strings.Join(params, ", "), result)
	fmt.Fprintf(&m.decls, "    var result = %s(0);\n    switch p0 {\n", result)
	for i, kind := range m.kinds {
		if kind == e.Args[0].Type.Base {
			fmt.Fprintf(&m.decls, "        case %di: { result = %s; }\n", i, m.sampleText(e, i, args))
		}
	}
	m.decls.WriteString("        default: {}\n    }\n    return result;\n}\n\n")
}

func (m *module) declareBindings() {
	for i, e := range m.lookups {
		m.declareLookup(i, e)
	}
	m.program.UniformSize = 16 * len(m.program.Uniforms)
	fmt.Fprintf(&m.decls, "struct tb_Uniforms { v: array<vec4f, %d> }\n", len(m.program.Uniforms))
	m.decls.WriteString("@group(0) @binding(0) var<uniform> tb_u: tb_Uniforms;\n")
	for i, t := range m.program.Textures {
		kind := "2d"
		if t.Cube {
			kind = "cube"
		}
		fmt.Fprintf(&m.decls, "@group(0) @binding(%d) var tb_texture%d: texture_%s<f32>; // %s\n", 1+2*i, i, kind, t.Name)
		fmt.Fprintf(&m.decls, "@group(0) @binding(%d) var tb_sampler%d: sampler;\n", 2+2*i, i)
	}
}
