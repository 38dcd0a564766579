// Package glsl translates the OpenGL Shading Language, versions 1.10 and 1.20.
//
// GLSL declares everything before its use, so one pass over the preprocessed
// tokens parses, checks and builds the tree. The two stages are then linked by
// GLSL's rules. Where drivers differ over what is valid, the stricter reading is
// taken, so that a program that passes here is one that others accept too.
package glsl

import (
	"fmt"
	"maps"
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
	"github.com/temblor-engine/temblor/internal/compile/shader/write"
)

// Translate links a vertex shader and a fragment shader. A missing one is
// replaced by what OpenGL would do without it: transform the vertex and pass on
// its colour and coordinates, or multiply the colour by the sampler texture0.
func Translate(vertex, fragment shader.Source) (program *shader.Program, err error) {
	defer tree.Catch(&err)
	var v *parser
	if !vertex.Missing() {
		v = parse(vertex, shader.Vertex)
	}
	if fragment.Missing() {
		fragment = fixedFragment(v)
	}
	f := parse(fragment, shader.Fragment)
	if v == nil {
		v = parse(fixedVertex(f), shader.Vertex)
	}
	return write.Program(link(v, f)), nil
}

// Check reports whether one shader is valid by itself.
func Check(source shader.Source, stage shader.Stage) (err error) {
	defer tree.Catch(&err)
	parse(source, stage)
	return nil
}

// A symbol is what a name means: a variable, a struct or some functions.
type symbol struct {
	name      string
	pos       diag.Pos
	storage   string // the qualifier, or "" for a variable that is free to change
	variable  *tree.Var
	value     *tree.Expr // of a constant or built-in input
	initial   *tree.Expr // of a uniform
	structure *tree.Struct
	functions []*function

	centroid, invariant bool
	used, written       bool
	elements            map[int]diag.Pos // of an array, those used with a constant index
	indexed             bool             // at run time, or used whole
	implicit            bool             // its size comes from its uses
}

// A function is one overload.
type function struct {
	*tree.Func
	constant []bool // which parameters are const
}

// parser reads one shader.
type parser struct {
	scan.Reader
	dialect
	stage    shader.Stage
	start    diag.Pos
	scopes   scan.Scopes[symbol]
	builtins map[string]*symbol // those that the source has named so far
	globals  []*symbol
	setup    []tree.Stmt // gives globals their initial values
	unsized  []*symbol
	defined  []*tree.Func
	calls    map[*tree.Func][]call

	function   *tree.Func // the one being read
	loops      int
	returned   bool // it has a return statement
	predefined bool // a built-in declaration is being read
}

func parse(source shader.Source, stage shader.Stage) *parser {
	p := &parser{stage: stage, builtins: map[string]*symbol{}, calls: map[*tree.Func][]call{}}
	p.Rest, p.dialect = preprocess(scan.Tokens(source, shader.GLSL))
	p.start = diag.Pos{File: p.Rest[0].Pos.File, Line: 1}
	for p.declaration(); !p.At(""); {
		p.declaration()
	}
	for _, s := range p.unsized {
		p.settle(s)
	}
	return p
}

// need120 fails in version 1.10.
func (p *parser) need120(what string) {
	if p.version < 120 {
		p.Fail("%s needs #version 120", what)
	}
}

func (p *parser) needExtension(what, extension string) {
	if !p.enabled[extension] {
		p.Fail("%s needs the line: #extension %s : enable", what, extension)
	}
}

func (p *parser) writes(name string) bool { return p.builtins[name] != nil && p.builtins[name].written }

// fixedFragment uses as much of the colour and the first coordinates as v, if there is one, provides.
func fixedFragment(v *parser) shader.Source {
	color := "vec4(1.0)"
	if v == nil || v.writes("gl_FrontColor") {
		color = "gl_Color"
	}
	if v == nil || v.writes("gl_TexCoord") && v.builtins["gl_TexCoord"].uses(0) {
		color += " * texture2DProj(texture0, gl_TexCoord[0])"
	}
	return shader.Source{Name: "the fixed-function fragment stage", Text: "uniform sampler2D texture0; void main() { gl_FragColor = " + color + "; }"}
}

// fixedVertex provides the built-in varyings that f reads.
func fixedVertex(f *parser) shader.Source {
	text := "void main() { gl_Position = ftransform();"
	for _, s := range f.globals {
		text += map[string]string{
			"gl_Color":          "gl_FrontColor = gl_Color;",
			"gl_SecondaryColor": "gl_FrontSecondaryColor = gl_SecondaryColor;",
			"gl_FogFragCoord":   "gl_FogFragCoord = abs((gl_ModelViewMatrix * gl_Vertex).z);",
		}[s.name]
		for i := range maxUnits {
			if s.name == "gl_TexCoord" && s.uses(i) {
				text += fmt.Sprintf("gl_TexCoord[%d] = gl_TextureMatrix[%[1]d] * gl_MultiTexCoord%[1]d;", i)
			}
		}
	}
	return shader.Source{Name: "the fixed-function vertex stage", Text: text + "}"}
}

// uses reports whether element i of an array may be used.
func (s *symbol) uses(i int) bool {
	_, named := s.elements[i]
	return named || s.indexed && i < s.variable.Type.Parts()
}

// extent returns one more than the largest constant index that s has been used with.
func (s *symbol) extent() int {
	return 1 + slices.Max(slices.AppendSeq([]int{-1}, maps.Keys(s.elements)))
}

// settle gives an array that was declared without a size the one that its uses need.
func (p *parser) settle(s *symbol) {
	if v := s.variable; v != nil && v.Type.Dims[0] == tree.Unsized {
		p.Pos, s.implicit = s.pos, true
		v.Type = p.Array(v.Type.Part(0), max(s.extent(), 1))
	}
}
