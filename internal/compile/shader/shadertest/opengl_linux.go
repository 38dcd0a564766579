package shadertest

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/arb"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	gl "github.com/temblor-engine/temblor/internal/testenv/opengl"
)

// OpenGL's enumerants.
const (
	glTriangles, glDepthTest, glBuffers                   = 4, 0xb71, 0x4100
	glModelView, glProjection, glTexture                  = 0x1700, 0x1701, 0x1702
	glTexture0, glMinFilter, glTrilinear, glSeamlessCubes = 0x84c0, 0x2801, 0x2703, 0x884f
	glTexture1D, glTexture2D, glRectangle                 = 0xde0, 0xde1, 0x84f5
	glCube, glCubeSides, glRGBA, glUnsignedByte           = 0x8513, 0x8515, 0x1908, 0x1401
	glCompiled, glLinked, glActiveUniforms, glErrorString = 0x8b81, 0x8b82, 0x8b86, 0x8874
	glFogDensity, glFogStart, glFogEnd, glFogColor        = 0xb62, 0xb63, 0xb64, 0xb66
)

var (
	glslStages = [2]int{0x8b31, 0x8b30}
	arbEnd     = regexp.MustCompile(`(?m)^[^#\n]*?\bEND\b`)
	arbStages  = [2]int{0x8620, 0x8804}
)

// OpenGL compiles and draws programs from their source. Its methods need a current context.
type OpenGL struct{ *gl.Library }

func text(s string) gl.Argument { return gl.Pointer(&[]byte(s + "\x00")[0]) }

func floats(v shader.Vec4) []gl.Argument { return gl.Each(gl.Float, v[:]...) }

// status returns the log of a shader or program as an error, unless the flag is set.
func (o OpenGL) status(kind string, object gl.Argument, flag int) error {
	ok, log := new(int32), make([]byte, 512)
	if o.Call("glGet"+kind+"iv", object, gl.Word(flag), gl.Pointer(ok)); *ok != 0 {
		return nil
	}
	o.Call("glGet"+kind+"InfoLog", object, gl.Word(len(log)), gl.Word(0), gl.Pointer(&log[0]))
	return errors.New(strings.TrimRight(string(log), "\x00\n"))
}

func (o OpenGL) compile(source shader.Source, stage int) (gl.Argument, error) {
	object := gl.Word(uint32(o.Call("glCreateShader", gl.Word(glslStages[stage]))))
	o.Call("glShaderSource", object, gl.Word(1), gl.Pointer(&[]*byte{&[]byte(source.Text + "\x00")[0]}[0]), gl.Word(0))
	o.Call("glCompileShader", object)
	return object, o.status("Shader", object, glCompiled)
}

// load makes an ARB program current. OpenGL wants it alone, so it is cut from its file as Doom 3 does.
func (o OpenGL) load(source shader.Source, stage int) error {
	const ascii = 0x8875
	program := source.Text[max(arb.Find(source.Text, shader.Stage(stage)), 0):]
	if end := arbEnd.FindStringIndex(program); end != nil {
		program = program[:end[1]]
	}
	target := gl.Word(arbStages[stage])
	o.Call("glBindProgramARB", target, gl.Word(1+stage))
	if o.Call("glProgramStringARB", target, gl.Word(ascii), gl.Word(len(program)), text(program)); uint32(o.Call("glGetError")) != 0 {
		return errors.New(o.String(glErrorString))
	}
	o.Call("glEnable", target)
	return nil
}

// Accepts returns OpenGL's objection to a program, or nil. Unless linked, each stage is judged alone.
func (o OpenGL) Accepts(pair files.Pair, linked bool) error {
	object, err := o.build(pair, linked, nil)
	o.Call("glDeleteProgram", object)
	return err
}

func (o OpenGL) build(pair files.Pair, linked bool, attributes []shader.Attribute) (program gl.Argument, err error) {
	program = gl.Word(uint32(o.Call("glCreateProgram")))
	for stage, source := range pair.Sources {
		switch {
		case source.Missing() || err != nil:
		case pair.Language == shader.ARB:
			err = o.load(source, stage)
		default:
			var object gl.Argument
			object, err = o.compile(source, stage)
			o.Call("glAttachShader", program, object)
			o.Call("glDeleteShader", object)
		}
	}
	if err != nil || !linked || pair.Language == shader.ARB {
		return program, err
	}
	for i, a := range attributes {
		if !strings.HasPrefix(a.Name, "gl_") {
			o.Call("glBindAttribLocation", program, gl.Word(i+1), text(a.Name))
		}
	}
	o.Call("glLinkProgram", program)
	return program, o.status("Program", program, glLinked)
}

// Draw returns OpenGL's picture of a scene, in a context of its own. The translation p only lists what to bind.
func (o OpenGL) Draw(s *Scene, pair files.Pair, p *shader.Program) (picture *image.RGBA, err error) {
	failure := o.InContext(s.Width, s.Height, func() {
		var program gl.Argument
		if program, err = o.build(pair, true, p.Attributes); err != nil {
			return
		}
		if pair.Language == shader.GLSL {
			o.Call("glUseProgram", program)
			o.setUniforms(s, program, p)
		}
		o.setState(s)
		for i, t := range p.Textures {
			if pair.Language == shader.ARB {
				i = t.Unit
			}
			o.setTexture(i, s.Texture(t))
			if pair.Sources[shader.Fragment].Missing() {
				o.Call("glEnable", gl.Word(glTexture2D))
			}
		}
		o.Call("glClearColor", floats(s.Background)...)
		o.Call("glClearDepth", gl.Double(s.Depth))
		o.Call("glClear", gl.Word(glBuffers))
		o.Call("glEnable", gl.Word(glDepthTest))
		o.Call("glEnable", gl.Word(glSeamlessCubes))
		o.Call("glBegin", gl.Word(glTriangles))
		for _, v := range s.Triangles {
			o.vertex(v, p)
		}
		o.Call("glEnd")
		picture = o.Read(s.Width, s.Height)
	})
	return picture, errors.Join(err, failure)
}

func (o OpenGL) vertex(v Vertex, p *shader.Program) {
	inputs := Host(p).Inputs
	for i, a := range p.Attributes {
		value, number := v[inputs[a.Name]], 0
		is := func(format string) bool { _, err := fmt.Sscanf(a.Name, format, &number); return err == nil }
		switch name := strings.ToLower(a.Name); {
		case is("gl_MultiTexCoord%d") || is("vertex.texcoord[%d]"):
			o.Call("glMultiTexCoord4f", append(gl.Words(glTexture0+number), floats(value)...)...)
		case is("vertex.attrib[%d]") && number > 0:
			o.Call("glVertexAttrib4f", append(gl.Words(number), floats(value)...)...)
		case p.Language == shader.GLSL && !strings.HasPrefix(name, "gl_"):
			o.Call("glVertexAttrib4f", append(gl.Words(i+1), floats(value)...)...)
		case strings.Contains(name, "secondary"):
			o.Call("glSecondaryColor3f", floats(value)[:3]...)
		case strings.Contains(name, "fogcoord"):
			o.Call("glFogCoordf", gl.Float(value[0]))
		}
	}
	o.Call("glColor4f", floats(v[shader.Color])...)
	o.Call("glNormal3f", floats(v[shader.Normal])[:3]...)
	o.Call("glVertex4f", floats(v[shader.Position])...)
}

func (o OpenGL) setState(s *Scene) {
	load := func(mode int, m shader.Matrix) {
		o.Call("glMatrixMode", gl.Word(mode))
		o.Call("glLoadMatrixf", gl.Pointer(&m))
	}
	load(glModelView, s.State.ModelView)
	load(glProjection, s.State.Projection)
	for unit, m := range s.State.Texture {
		o.Call("glActiveTexture", gl.Word(glTexture0+unit))
		load(glTexture, m)
	}
	for stage, target := range arbStages {
		for kind, values := range map[string][]shader.Vec4{"Env": s.State.Env[stage], "Local": s.State.Local[stage]} {
			for i, v := range values {
				o.Call("glProgram"+kind+"Parameter4fARB", append(gl.Words(target, i), floats(v)...)...)
			}
		}
	}
	color, fog := s.Param(shader.Param{Name: "state.fog.color"}), s.Param(shader.Param{Name: "state.fog.params"})
	o.Call("glFogfv", gl.Word(glFogColor), gl.Pointer(&color))
	for i, name := range []int{glFogDensity, glFogStart, glFogEnd} {
		o.Call("glFogf", gl.Word(name), gl.Float(fog[i]))
	}
}

// setTexture binds an image to every target of a unit that could be meant.
func (o OpenGL) setTexture(unit int, picture Image) {
	o.Call("glActiveTexture", gl.Word(glTexture0+unit))
	targets := []int{glTexture1D, glTexture2D, glRectangle}
	if len(picture.Sides) > 1 {
		targets = []int{glCube}
	}
	for i, target := range targets {
		o.Call("glBindTexture", gl.Words(target, 1+3*unit+i)...)
		if target != glRectangle {
			o.Call("glTexParameteri", gl.Words(target, glMinFilter, glTrilinear)...)
		}
		for side, top := range picture.Sides {
			for level, texels := range mipmaps(top) {
				size, into := texels.Rect.Dx(), target
				switch {
				case target == glTexture1D: // the line through the middle
					line := make([]byte, texels.Stride)
					for x := range line {
						line[x] = byte((int(texels.Pix[(size-1)/2*len(line)+x]) + int(texels.Pix[size/2*len(line)+x])) / 2)
					}
					o.Call("glTexImage1D", append(gl.Words(target, level, glRGBA, size, 0, glRGBA, glUnsignedByte), gl.Pointer(&line[0]))...)
					continue
				case target == glRectangle && level > 0:
					continue
				case target == glCube:
					into = glCubeSides + side
				}
				o.Call("glTexImage2D", append(gl.Words(into, level, glRGBA, size, size, 0, glRGBA, glUnsignedByte), gl.Pointer(&texels.Pix[0]))...)
			}
		}
	}
}

// setUniforms asks OpenGL for the name and type of each uniform, and gives it the scene's value.
func (o OpenGL) setUniforms(s *Scene, program gl.Argument, p *shader.Program) {
	location := func(name string) gl.Argument {
		return gl.Word(int32(o.Call("glGetUniformLocation", program, text(name))))
	}
	for i, t := range p.Textures {
		o.Call("glUniform1i", location(t.Name), gl.Word(i))
	}
	values := map[string]shader.Vec4{}
	for _, param := range p.Params {
		if value := s.Param(param); !param.HasDefault || value != param.Default { // or OpenGL must find it too
			values[param.Name] = value
		}
	}
	count := new(int32)
	o.Call("glGetProgramiv", program, gl.Word(glActiveUniforms), gl.Pointer(count))
	for i := range *count {
		length, size, kind, buffer := new(int32), new(int32), new(int32), make([]byte, 256)
		o.Call("glGetActiveUniform", program, gl.Word(i), gl.Word(len(buffer)), gl.Pointer(length), gl.Pointer(size), gl.Pointer(kind), gl.Pointer(&buffer[0]))
		stem, isArray := strings.CutSuffix(string(buffer[:*length]), "[0]")
		for element := range *size {
			name := stem
			if isArray {
				name += fmt.Sprintf("[%d]", element)
			}
			o.setUniform(location(name), int(*kind), name, values)
		}
	}
}

func (o OpenGL) setUniform(location gl.Argument, kind int, name string, values map[string]shader.Vec4) {
	const vec2, integer, ivec2, boolean, mat2, sampler, mat2x3 = 0x8b50, 0x1404, 0x8b53, 0x8b56, 0x8b5a, 0x8b5d, 0x8b65
	if kind >= mat2 && kind < sampler || kind >= mat2x3 {
		shape := []string{"2", "3", "4", mat2x3 - mat2: "2x3", "2x4", "3x2", "3x4", "4x2", "4x3"}[kind-mat2]
		var scalars []float32
		given := false
		for c := range int(shape[0] - '0') {
			column, ok := values[fmt.Sprintf("%s[%d]", name, c)]
			scalars, given = append(scalars, column[:shape[len(shape)-1]-'0']...), given || ok
		}
		if given {
			o.Call("glUniformMatrix"+shape+"fv", location, gl.Word(1), gl.Word(0), gl.Pointer(&scalars[0]))
		}
		return
	}
	switch v, ok := values[name]; {
	case !ok:
	case kind == integer || kind >= ivec2 && kind < boolean:
		whole := [4]int32{int32(v[0]), int32(v[1]), int32(v[2]), int32(v[3])}
		o.Call(fmt.Sprintf("glUniform%div", max(kind-ivec2+2, 1)), location, gl.Word(1), gl.Pointer(&whole))
	case kind >= boolean:
		o.Call(fmt.Sprintf("glUniform%dfv", kind-boolean+1), location, gl.Word(1), gl.Pointer(&v))
	default:
		o.Call(fmt.Sprintf("glUniform%dfv", max(kind-vec2+2, 1)), location, gl.Word(1), gl.Pointer(&v))
	}
}
