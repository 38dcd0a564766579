// Package arb translates the assembly languages of OpenGL's ARB_vertex_program
// and ARB_fragment_program extensions, version 1.0, in which Doom 3's effects
// are written. Every register is four floats, and there are no branches.
package arb

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
	"github.com/temblor-engine/temblor/internal/compile/shader/write"
)

// Header returns the text that starts a stage's program.
func Header(stage shader.Stage) string { return [...]string{"!!ARBvp1.0", "!!ARBfp1.0"}[stage] }

// Find returns where a stage's program starts in text, or -1. As in Doom 3, one
// file may hold both programs, and whatever is outside them does not count.
func Find(text string, stage shader.Stage) int {
	at := 0
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) { // a comment ends at either
		code, _, _ := strings.Cut(line, "#")
		if i := strings.Index(code, Header(stage)); i >= 0 {
			return at + i
		}
		at += len(line)
	}
	return -1
}

// Translate links a vertex program and a fragment program, which may be in the
// same file. A missing one is replaced by what OpenGL would do without it:
// transform the vertex and pass on its colour and coordinates, or multiply the
// colour by texture 0.
func Translate(vertex, fragment shader.Source) (program *shader.Program, err error) {
	defer tree.Catch(&err)
	var v, f *parser
	if !vertex.Missing() {
		v = parse(vertex, shader.Vertex)
	}
	if !fragment.Missing() {
		f = parse(fragment, shader.Fragment)
	} else {
		f = parse(fixedFragment(v), shader.Fragment)
	}
	if v == nil {
		v = fixedVertex(f)
	}
	return write.Program(link(v, f)), nil
}

// Check reports whether one stage's program is valid by itself.
func Check(source shader.Source, stage shader.Stage) (err error) {
	defer tree.Catch(&err)
	parse(source, stage)
	return nil
}

// fixedFragment uses as much of the colour and texture 0 as v, if there is one, provides for.
func fixedFragment(v *parser) shader.Source {
	text := "!!ARBfp1.0 TEMP c, t; MOV c, 1.0;"
	if v == nil || v.results["color"] != nil {
		text += "MOV c, fragment.color;"
	}
	if v == nil || v.results["texcoord[0]"] != nil {
		text += "TXP t, fragment.texcoord[0], texture[0], 2D; MUL c, c, t;"
	}
	return shader.Source{Name: "the fixed-function fragment stage", Text: text + "MOV result.color, c; END"}
}

// fixedVertex provides what f reads. Any error is at the place where f reads it.
func fixedVertex(f *parser) *parser {
	v := newParser(shader.Vertex, f.start)
	v.invariant = true
	for _, name := range slices.Sorted(maps.Keys(f.varyings)) {
		v.Pos = f.varyings[name].Pos
		value := v.Attribute("vertex." + name)
		var unit int
		if _, err := fmt.Sscanf(name, "texcoord[%d]", &unit); err == nil {
			value = v.Multiply(v.State(tree.Matrix(4, 4), shader.Value{Kind: shader.FromTextureMatrix, Index: unit}), value)
		} else if name == "fogcoord" { // the distance ahead of the eye
			row := v.State(vec4(), shader.Value{Kind: shader.FromModelView, Transpose: true, Column: 2})
			value = v.Splat(v.Builtin("abs", v.Builtin("dot", row, v.Attribute("vertex.position"))), 4)
		}
		v.body = append(v.body, v.Set(v.Ref(v.result(name)), value))
	}
	return v
}

func link(v, f *parser) *tree.Program {
	p := &tree.Program{Language: shader.ARB, Main: [2]*tree.Func{v.main(), f.main()}}
	if v.Pos = v.start; v.invariant {
		p.Position = v.Transformed(v.Attribute("vertex.position"))
	} else {
		p.Position = v.required("position")
	}
	f.Pos = f.start
	p.Color = f.withFog(f.required("color"))
	if depth := f.results["depth"]; depth != nil {
		p.Depth = f.FragDepth(f.Part(f.Ref(depth), 2))
	}
	for _, name := range slices.Sorted(maps.Keys(f.varyings)) {
		to := f.varyings[name]
		if v.results[name] == nil {
			tree.Fail(to.Pos, "fragment.%s is undefined: the vertex program does not write result.%[1]s", name)
		}
		f.Pos = to.Pos
		from := v.Ref(v.results[name])
		switch name {
		case "color", "color.secondary":
			from = v.Builtin("saturate", from)
		case "fogcoord":
			from = v.Construct(vec4(), v.Part(from, 0), v.Float(0, 0, 1))
		}
		p.Varyings = append(p.Varyings, tree.Varying{From: from, To: f.Ref(to)})
	}
	return p
}

func (p *parser) main() *tree.Func {
	return &tree.Func{Name: p.stage.String() + " program", Pos: p.start, Body: append(p.setup, p.body...), Defined: true}
}

func (p *parser) required(name string) *tree.Expr {
	if p.results[name] == nil {
		p.Fail("the program does not write result.%s", name)
	}
	return p.Ref(p.results[name])
}

// withFog applies the program's fog option, if it has one.
func (p *parser) withFog(color *tree.Expr) *tree.Expr {
	if p.fog == "" {
		return color
	}
	params, distance := p.load(named("state.fog.params")), p.Part(p.Ref(p.varying("fogcoord")), 0)
	thickness := p.Multiply(p.Part(params, 0), distance)
	var clear *tree.Expr
	switch p.fog {
	case "ARB_fog_linear":
		clear = p.Multiply(p.Binary("-", p.Part(params, 2), distance), p.Part(params, 3))
	case "ARB_fog_exp2":
		thickness = p.Multiply(thickness, thickness)
		fallthrough
	default:
		clear = p.Builtin("exp", p.Unary("-", thickness))
	}
	color = p.Builtin("saturate", color)
	fogged := p.Builtin("mix", p.First(p.load(named("state.fog.color")), 3), p.First(color, 3), p.Builtin("saturate", clear))
	return p.Construct(vec4(), fogged, p.Part(color, 3))
}

func parse(source shader.Source, stage shader.Stage) *parser {
	text, err := source.Clean()
	if err != nil {
		panic(err)
	}
	pos := diag.Pos{File: &diag.File{Name: source.Name}, Line: 1}
	at := Find(text, stage)
	if at < 0 {
		tree.Fail(pos, "there is no %s program: it starts with %s", stage, Header(stage))
	}
	pos.Line += int32(strings.Count(text[:at], "\n"))
	p := newParser(stage, pos)
	p.scanner = scanner{text: text, at: at + len(Header(stage)), lineStart: strings.LastIndexByte(text[:at], '\n') + 1, here: pos}
	p.program()
	return p
}

func vec4() tree.Type { return tree.Vector(tree.Float, 4) }
