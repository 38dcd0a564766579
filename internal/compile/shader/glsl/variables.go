package glsl

import (
	_ "embed" // for the declarations
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// maxUnits is gl_MaxTextureCoords.
const maxUnits = 8

//go:embed variables.glsl
var predefined string

// builtin returns the built-in variable or struct of a name, or nil. Each is
// declared when it is first named, so a short shader does not pay for them all.
func (p *parser) builtin(name string) *symbol {
	if s := p.builtins[name]; s != nil {
		return s
	}
	text := p.builtinDeclaration(name)
	if text == "" {
		return nil
	}
	rest, pos, within := p.Rest, p.Pos, p.predefined
	p.Rest, p.predefined = scan.Tokens(shader.Source{Text: text}, shader.GLSL), true
	for i := range p.Rest {
		if p.Rest[i].Pos = pos; rest[0].Text == name {
			p.Rest[i].Pos = rest[0].Pos
		}
	}
	p.declaration()
	s := p.builtins[name]
	p.connect(s)
	p.Rest, p.Pos, p.predefined = rest, pos, within
	return s
}

// matrixState reads a name such as gl_ModelViewMatrixInverseTranspose.
func matrixState(name string) (v shader.Value, ok bool) {
	name, v.Transpose = strings.CutSuffix(name, "Transpose")
	name, v.Inverse = strings.CutSuffix(name, "Inverse")
	v.Kind, ok = map[string]shader.Kind{
		"gl_ModelViewMatrix": shader.FromModelView, "gl_ProjectionMatrix": shader.FromProjection,
		"gl_ModelViewProjectionMatrix": shader.FromModelViewProjection, "gl_TextureMatrix": shader.FromTextureMatrix,
	}[name]
	return v, ok
}

func (p *parser) builtinDeclaration(name string) string {
	if v, ok := matrixState(name); ok && v.Kind == shader.FromTextureMatrix {
		return "uniform mat4 " + name + "[gl_MaxTextureCoords];"
	} else if ok {
		return "uniform mat4 " + name + ";"
	}
	for section := range strings.SplitSeq(predefined, "// ") {
		if strings.HasPrefix(section, "Both") || strings.HasPrefix(section, "The "+p.stage.String()) {
			for _, form := range [...]string{" " + name + ";", " " + name + "[", " " + name + " =", " " + name + " {"} {
				if at := strings.Index(section, form); at >= 0 {
					line, _, _ := strings.Cut(section[strings.LastIndexByte(section[:at], '\n')+1:], "\n")
					return line
				}
			}
		}
	}
	return ""
}

// connect ties a built-in variable to the state that it shows. A uniform that is left alone is a material's to supply.
func (p *parser) connect(s *symbol) {
	if v, ok := matrixState(s.name); ok {
		s.variable.FromState(v)
	}
	switch s.name {
	case "gl_NormalMatrix":
		s.variable.FromState(shader.Value{Kind: shader.FromModelView, Inverse: true, Transpose: true})
	case "gl_FragCoord":
		s.value, s.storage = p.FragCoord(), "input"
	case "gl_FrontFacing":
		s.variable.Storage, s.storage = tree.FrontFacing, "input"
	case "gl_PointCoord":
		p.need120(s.name)
		s.value, s.storage = p.Unsupported(s.variable.Type, "gl_PointCoord is undefined: materials are drawn as triangles"), "input"
	}
}
