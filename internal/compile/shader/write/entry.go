package write

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// A slot is one location between the stages: up to four components, interpolated alike.
type slot struct {
	interpolation tree.Interpolation
	lanes         []lane
}

// A lane is one component of a varying.
type lane struct{ varying, component int }

// pack fills locations tightly, so that the limit is on floats and not on names.
func pack(varyings []tree.Varying) []slot {
	var slots []slot
	open := map[tree.Interpolation]int{}
	for i, v := range varyings {
		for component := range v.To.Type.Rows {
			at, ok := open[v.Interpolation]
			if !ok || len(slots[at].lanes) == 4 {
				at, slots = len(slots), append(slots, slot{interpolation: v.Interpolation})
				open[v.Interpolation] = at
			}
			if at >= shader.MaxVaryings {
				tree.Fail(v.To.Pos, "the varyings hold more than %d floats", 4*shader.MaxVaryings)
			}
			slots[at].lanes = append(slots[at].lanes, lane{i, component})
		}
	}
	return slots
}

// carrier returns the type in which a slot travels. Flat values may be integers, so they go as bits.
func (s slot) carrier() tree.Type {
	if s.interpolation == tree.Flat {
		return tree.Vector(tree.Uint, 4)
	}
	return tree.Vector(tree.Float, 4)
}

func (m *module) declareVaryings(slots []slot) {
	m.decls.WriteString("struct tb_Varyings {\n    @invariant @builtin(position) position: vec4f,\n")
	for i, s := range slots {
		how := [...]string{"", " @interpolate(linear)", " @interpolate(flat)"}[s.interpolation]
		fmt.Fprintf(&m.decls, "    @location(%d)%s v%d: %s,\n", i, how, i, m.typeName(s.carrier()))
	}
	m.decls.WriteString("}\n\n")
}

func (s *stage) reinterpret(text string, from, to tree.Base) string {
	if from == to {
		return text
	}
	return fmt.Sprintf("bitcast<%s>(%s)", s.typeName(tree.Scalar(to)), text)
}

func (s *stage) vertexEntry(p *tree.Program, slots []slot) {
	s.line(s.callee(p.Main[s.kind], p.Main[s.kind].Pos), "();")
	b := tree.Builder{Pos: s.source.Pos}
	mvp := b.State(tree.Matrix(4, 4), shader.Value{Kind: shader.FromModelViewProjection})
	outputs := []string{fmt.Sprintf("tb_place(%s, %s, vertex)", s.expr(p.Position).text, s.expr(mvp).text)}
	from := make([]value, len(p.Varyings))
	for i, v := range p.Varyings {
		from[i] = s.cheap(s.expr(v.From))
	}
	for _, slot := range slots {
		t := slot.carrier()
		zero := s.zero(t.Part(0))
		lanes := []string{zero, zero, zero, zero}
		for i, l := range slot.lanes {
			source := p.Varyings[l.varying].From.Type
			lanes[i] = s.reinterpret(component(from[l.varying].text, source, l.component), source.Base, t.Base)
		}
		outputs = append(outputs, s.compose(t, lanes))
	}
	s.line("return tb_Varyings(", strings.Join(outputs, ", "), ");")
	s.entry("@vertex\nfn " + shader.VertexEntry + "(in: HostInput) -> tb_Varyings {\n    let vertex = host_vertex(in);")
}

func (s *stage) fragmentEntry(p *tree.Program, slots []slot) {
	arrived := make([][]string, len(p.Varyings))
	for i, slot := range slots {
		for j, l := range slot.lanes {
			text := s.reinterpret(fmt.Sprintf("in.v%d.%c", i, "xyzw"[j]), slot.carrier().Base, p.Varyings[l.varying].To.Type.Base)
			arrived[l.varying] = append(arrived[l.varying], text)
		}
	}
	for i, v := range p.Varyings {
		s.store(s.place(v.To), value{text: s.compose(v.To.Type, arrived[i])})
	}
	s.line(s.callee(p.Main[s.kind], p.Main[s.kind].Pos), "();")
	color, result := "host_color("+s.expr(p.Color).text+", in.position)", "@location(0) vec4f"
	if p.Depth != nil {
		s.decls.WriteString("struct tb_Output { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }\n\n")
		color, result = "tb_Output("+color+", "+s.expr(p.Depth).text+")", "tb_Output"
	}
	s.line("return ", color, ";")
	facing := ""
	if _, used := s.globals["front"]; used {
		facing = ", @builtin(front_facing) front: bool"
	}
	s.entry("@fragment\nfn " + shader.FragmentEntry + "(in: tb_Varyings" + facing + ") -> " + result + " {")
}

func (s *stage) entry(header string) {
	s.decls.WriteString(header + "\n")
	for _, line := range s.prologue {
		s.weigh(len(line))
		s.decls.WriteString("    " + line + "\n")
	}
	s.decls.WriteString(s.text.String() + "}\n\n")
}
