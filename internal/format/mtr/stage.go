package mtr

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

func newStage(at Place) *Stage {
	one := Constant(1)
	return &Stage{Place: at, Source: One, Color: [4]Expr{one, one, one, one}}
}

// readStage parses the stage whose opening brace has just been taken.
func (p *parser) readStage() *Stage {
	s := newStage(p.place())
	p.stage, s.Map.Wrap = s, p.wrap
	s.Fault = p.attempt(func() {
		blended := false
		for !p.accept("}") {
			keyword := strings.ToLower(p.word(`a keyword or "}"`))
			blended = blended || keyword == "blend"
			if !p.surfaceKeyword(keyword) && !p.colorKeyword(keyword) && !p.programKeyword(keyword) && !p.imageOption(&s.Map, keyword) {
				p.fail("a stage has no keyword %.40q", keyword)
			}
		}
		if s.Lighting && !blended {
			s.Destination = One
		}
		if cause := s.complete(); cause != "" {
			panic(&Error{s.Place, cause})
		}
	})
	if s.Fault != nil {
		p.skipBlock()
	}
	return s
}

// complete fills in what a stage left unsaid, and returns what is wrong with it as a whole.
func (s *Stage) complete() (cause string) {
	direction := s.TexGen == TexGenNormal || s.TexGen == TexGenReflect || s.TexGen == TexGenSkybox
	switch {
	case s.Program.Language != NoProgram && s.TexGen != "":
		return "texGen is for a stage with no program"
	case s.Program.Language != NoProgram:
		return ""
	case s.Lighting:
		return "a lighting stage needs a program"
	case len(s.Params)+len(s.Textures)+len(s.Attributes) > 0:
		return "the stage has bindings but no program"
	case s.Map.Name == "":
		return "the stage has neither a map nor a program"
	case s.Map.Cube != direction:
		return "a cubeMap goes with texGen normal, reflect or skybox"
	case s.TexGen != "":
	case s.Map.Name == Lightmap:
		s.TexGen, s.Overbright = TexGenLightmap, true
	case s.Map.Name == CurrentRender:
		s.TexGen = TexGenScreen
	default:
		s.TexGen = TexGenBase
	}
	return ""
}

func (p *parser) surfaceKeyword(keyword string) bool {
	s := p.stage
	switch keyword {
	case "if":
		s.Condition = p.expression()
	case "blend":
		p.blend()
	case "map", "cubemap":
		s.Map.Cube = keyword == "cubemap"
		s.Map = p.image(s.Map)
	case "texgen":
		names := []string{"base", "lightmap", "screen", "normal", "reflect", "skybox"}
		s.TexGen = TexGen(names[p.choice(names...)])
	case "scroll", "translate", "scale", "centerscale", "shear":
		t := Transform{kind: keyword, a: p.expression()}
		p.expect(",")
		t.b = p.expression()
		s.Transforms = append(s.Transforms, t)
	case "rotate":
		s.Transforms = append(s.Transforms, Transform{kind: keyword, a: p.expression()})
	case "customlighting":
		s.Lighting = true
	case "output":
		const mostShrink = 256
		if s.Output, s.Shrink = strings.ToLower(p.argument("a picture's name")), 1; !p.atLineEnd() {
			s.Shrink = p.whole("how many times smaller it is", 1, mostShrink)
		}
	default:
		return false
	}
	return true
}

func (p *parser) blend() {
	s, ahead := p.stage, p.scanner
	switch name := strings.ToLower(ahead.argument("a blend")); name {
	case "blend":
		s.Source, s.Destination = SrcAlpha, OneMinusSrcAlpha
	case "add":
		s.Source, s.Destination = One, One
	case "filter", "modulate":
		s.Source, s.Destination = DstColor, Zero
	case "none":
		s.Source, s.Destination = Zero, One
	case "diffusemap", "bumpmap", "specularmap":
		s.Output = name // see gatherInteraction
	default:
		if !strings.HasPrefix(name, "gl_") {
			p.fail("expected blend, add, filter, none or two factors such as gl_one, but found %.40q", name)
		}
		factors := [NumFactors]string{
			"gl_zero", "gl_one", "gl_src_color", "gl_one_minus_src_color", "gl_dst_color", "gl_one_minus_dst_color",
			"gl_src_alpha", "gl_one_minus_src_alpha", "gl_dst_alpha", "gl_one_minus_dst_alpha", "gl_src_alpha_saturate",
		}
		s.Source = Factor(p.choice(factors[:]...))
		p.expect(",")
		s.Destination = Factor(p.choice(factors[:SrcAlphaSaturate]...))
		return
	}
	p.scanner = ahead
}

func (p *parser) colorKeyword(keyword string) bool {
	s := p.stage
	switch keyword {
	case "red", "green", "blue", "alpha":
		s.Color[strings.IndexByte("rgba", keyword[0])] = p.expression()
	case "rgb", "rgba":
		e := p.expression()
		for i := range len(keyword) {
			s.Color[i] = e
		}
	case "color":
		s.Color = p.vector()
	case "colored":
		for i := range s.Color {
			s.Color[i] = Expr{{op: opParm, value: float64(i)}}
		}
	case "vertexcolor":
		s.VertexColor = TimesVertexColor
	case "inversevertexcolor":
		s.VertexColor = TimesInverseVertexColor
	case "alphatest":
		s.AlphaTest = p.expression()
	case "maskred", "maskgreen", "maskblue", "maskalpha", "maskdepth":
		s.Masked |= 1 << strings.IndexByte("rgbad", keyword[len("mask")])
	case "maskcolor":
		s.Masked |= MaskRed | MaskGreen | MaskBlue
	case "overbright":
		s.Overbright = true
	case "nofog":
		s.NoFog = true
	default:
		return false
	}
	return true
}

// vector takes one expression for all four parts, or two to four with the rest from (0, 0, 0, 1).
func (p *parser) vector() [4]Expr {
	first := p.expression()
	v, n := [4]Expr{first, nil, Constant(0), Constant(1)}, 1
	for ; n < len(v) && p.accept(","); n++ {
		v[n] = p.expression()
	}
	if n == 1 {
		return [4]Expr{first, first, first, first}
	}
	return v
}

func (p *parser) imageOption(image *Image, word string) bool {
	switch word {
	case "nearest", "linear":
		image.Nearest, image.Linear = word == "nearest", word == "linear"
	case "noclamp":
		image.Wrap = Repeat
	case "clamp":
		image.Wrap = Clamp
	case "zeroclamp", "alphazeroclamp":
		image.Wrap = ZeroClamp
	case "uncompressed", "highquality", "forcehighquality", "nopicmip": // which every image is
	default:
		return false
	}
	return true
}

// image takes any options and then a name.
func (p *parser) image(image Image) Image {
	for {
		word := p.argument("an image")
		switch name := Canonical(word); {
		case p.accept("("):
			p.fail("image programs such as %.40s(...) are not supported", word)
		case name == "cubemap":
			image.Cube = true
		case !p.imageOption(&image, name):
			if ending := path.Ext(name); slices.Contains([]string{".tga", ".png", ".jpg", ".pcx", ".lmp"}, ending) {
				name = strings.TrimSuffix(name, ending)
			}
			image.Name = name
			return image
		}
	}
}

func (p *parser) programKeyword(keyword string) bool {
	s := p.stage
	switch keyword {
	case "program", "vertexprogram", "fragmentprogram", "glslprogram", "wgslprogram":
		p.program(keyword)
	case "vertexparm", "fragmentparm":
		name := LocalName(strings.TrimSuffix(keyword, "parm"), p.whole("a parameter's number", 0, MaxParams-1))
		p.param(name)
	case "shaderparm":
		p.param(p.argument("a parameter's name"))
	case "fragmentmap":
		p.texture(fmt.Sprintf("texture[%d]", p.whole("a texture's number", 0, MaxTextures-1)))
	case "shadertexture":
		p.texture(p.argument("a texture's name"))
	case "shaderattribute":
		if s.Attributes == nil {
			s.Attributes = map[string]string{}
		}
		name, inputs := p.argument("an attribute's name"), []string{"position", "color", "normal", "tangent", "bitangent", "uv", "lightmapuv"}
		s.Attributes[name] = inputs[p.choice(inputs...)]
	default:
		return false
	}
	return true
}

// program tells the language from the keyword, or else from the file's ending.
func (p *parser) program(keyword string) {
	name, program := strings.ReplaceAll(p.argument("a program's file"), `\`, "/"), &p.stage.Program
	language := ARB
	switch ending := strings.ToLower(path.Ext(name)); {
	case keyword == "wgslprogram" || ending == ".wgsl":
		language = WGSL
	case keyword == "glslprogram" || slices.Contains([]string{".glsl", ".vert", ".frag", ".vs", ".fs", ".glslvp", ".glslfp"}, ending):
		language = GLSL
	}
	if program.Language != NoProgram && (program.Language != language || language == WGSL) {
		p.fail("%.80s cannot go with the program that the stage has already", name)
	}
	if program.Language = language; keyword != "fragmentprogram" || language == WGSL {
		program.Vertex = name
	}
	if keyword != "vertexprogram" || language == WGSL {
		program.Fragment = name
	}
}

func (p *parser) param(name string) {
	s := p.stage
	if slices.ContainsFunc(s.Params, func(other Param) bool { return other.Name == name }) {
		p.fail("parameter %.40s is given twice", name)
	} else if len(s.Params) == MaxParams {
		p.fail("a stage can have at most %d parameters", MaxParams)
	}
	param, ahead := Param{Name: name}, p.scanner
	if param.Engine = valueNamed(strings.ToLower(ahead.maybeWord())); param.Engine == Written {
		param.Value = p.vector()
	} else {
		p.scanner = ahead
	}
	s.Params = append(s.Params, param)
}

func valueNamed(name string) Value {
	switch name {
	case "bumpmatrix_s", "diffusematrix_s", "specularmatrix_s":
		return TextureMatrixS
	case "bumpmatrix_t", "diffusematrix_t", "specularmatrix_t":
		return TextureMatrixT
	case "specularcolor":
		return DiffuseColor
	}
	names := [NumValues]string{
		"", "vieworigin", "globalvieworigin", "modelrow0", "modelrow1", "modelrow2", "texturematrix_s", "texturematrix_t", "stagecolor",
		"viewsize", "viewlens", "fog", "lightorigin", "lightcolor", "lightproject_s", "lightproject_t", "lightproject_q", "lightfalloff_s", "diffusecolor",
	}
	return Value(max(slices.Index(names[:], name), 0))
}

func (p *parser) texture(name string) {
	s := p.stage
	if slices.ContainsFunc(s.Textures, func(other Texture) bool { return other.Name == name }) {
		p.fail("texture %.40s is given twice", name)
	} else if len(s.Textures) == MaxTextures {
		p.fail("a stage can have at most %d textures", MaxTextures)
	}
	s.Textures = append(s.Textures, Texture{name, p.image(Image{Wrap: p.wrap})})
}
