package material

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// link readies a stage, or says why it will be skipped. outputs is nil except in an effect,
// where it has the Shrink of each picture that earlier stages draw.
func (b *build) link(s *mtr.Stage, outputs map[string]int) *stream.Stage {
	skip := func(v *version, reason string) *stream.Stage {
		b.warnings = append(b.warnings, warning{v, reason})
		return &stream.Stage{Stage: s, Tally: v, Skip: reason}
	}
	if s.Fault != nil {
		return skip(&version{all: b.versions, name: "a stage"}, s.Fault.Error())
	}
	program := s.Program
	if program.Language == mtr.NoProgram {
		name := "texgen_" + string(s.TexGen) + ".vfp"
		program = mtr.Program{Language: mtr.ARB, Vertex: name, Fragment: name}
	}
	v, cvarErr := b.program(program), b.needCvars(s.Cvars) // the condition is read even of a stage that is skipped
	if v.program == nil {
		return skip(v, v.fault)
	}
	linked := &stream.Stage{Stage: s, Tally: v, Program: v.program}
	err := errors.Join(cvarErr, linkInputs(linked), linkParams(linked), b.linkImages(linked, outputs), checkOutput(linked, outputs))
	if err != nil {
		return skip(v, s.String()+": "+strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	return linked
}

func checkOutput(s *stream.Stage, outputs map[string]int) error {
	switch earlier, exists := outputs[s.Output]; {
	case outputs != nil && strings.Contains(s.Program.Code, "@builtin(frag_depth)"):
		return errors.New("an effect cannot write depth")
	case s.Output == "":
	case strings.HasPrefix(s.Output, "_") || s.Output == mtr.LightImage || s.Output == mtr.LightFalloff:
		return fmt.Errorf("%s is a name for the engine's images, not for an output", s.Output)
	case s.Reads(s.Output):
		return fmt.Errorf("the stage reads %s, which it draws", s.Output)
	case exists && earlier != s.Shrink:
		return fmt.Errorf("an earlier stage made %s %d times smaller, not %d", s.Output, earlier, s.Shrink)
	}
	return nil
}

func linkInputs(s *stream.Stage) error {
	s.Inputs = map[string]shader.Input{}
	for _, a := range s.Program.Attributes {
		if input, ok := s.Attributes[a.Name]; ok {
			s.Inputs[a.Name] = shader.InputNamed(input)
		} else if a.Input == shader.Unbound {
			return fmt.Errorf("attribute %s (%v) has no shaderAttribute", a.Name, a.Pos)
		}
	}
	return nil
}

func linkParams(s *stream.Stage) error {
	find := func(name string) (mtr.Param, bool) {
		if i := slices.IndexFunc(s.Stage.Params, func(p mtr.Param) bool { return p.Name == name }); i >= 0 {
			return s.Stage.Params[i], true
		}
		return mtr.Param{}, false
	}
	for _, p := range s.Stage.Params {
		if p.Engine >= mtr.LightOrigin && !s.Lighting {
			return fmt.Errorf("parameter %s is about a light, but the stage is not customLighting", p.Name)
		}
	}
	for _, wanted := range s.Program.Params {
		p, ok := find(wanted.Name)
		if !ok && !wanted.HasDefault {
			return fmt.Errorf("parameter %s (%v) has no shaderParm", wanted.Name, wanted.Pos)
		}
		for i := 0; !ok && i < len(p.Value); i++ {
			p.Value[i] = mtr.Constant(float64(wanted.Default[i]))
		}
		s.Params = append(s.Params, p)
	}
	for _, u := range s.Program.Uniforms {
		if u.Kind == shader.FromLocal { // one that is not given is zero, as OpenGL defines it
			locals := &s.Locals[u.Stage]
			*locals = append(*locals, make([]mtr.Param, max(u.Index+1-len(*locals), 0))...)
			(*locals)[u.Index], _ = find(mtr.LocalName(u.Stage.String(), u.Index))
		}
	}
	return nil
}

func (b *build) linkImages(s *stream.Stage, outputs map[string]int) error {
	for _, wanted := range s.Program.Textures {
		image, ok := imageFor(s.Stage, wanted)
		if !ok {
			return fmt.Errorf("%s (%v) has no image", wanted.Name, wanted.Pos)
		}
		image.Cube = image.Cube || image.Name == normalCube
		sampled := stream.Sampled{Image: image}
		_, drawn := outputs[image.Name]
		var err error
		switch name := image.Name; {
		case image.Cube != wanted.Cube:
			err = fmt.Errorf("of %s and %s (%v), only one is a cube map", name, wanted.Name, wanted.Pos)
		case (name == mtr.LightImage || name == mtr.LightFalloff) && !s.Lighting:
			err = fmt.Errorf("%s is a light's, but the stage is not customLighting", name)
		case (name == mtr.OwnTexture || name == mtr.Lightmap) && outputs != nil:
			err = fmt.Errorf("an effect has no %s", name)
		case !drawn && !slices.Contains([]string{mtr.OwnTexture, mtr.Lightmap, mtr.CurrentRender, mtr.CurrentDepth, mtr.LightImage, mtr.LightFalloff}, name):
			sampled.Picture, err = b.picture(image)
		case image.Cube:
			err = fmt.Errorf("%s is not a cube map", name)
		}
		if err != nil {
			return err
		}
		s.Images = append(s.Images, sampled)
	}
	return nil
}

// imageFor finds the image that a stage gives a texture. ARB's unit 0 may be given as
// the stage's map, and a lighting stage has the units that Doom 3 fills for it.
func imageFor(s *mtr.Stage, wanted shader.Texture) (mtr.Image, bool) {
	if i := slices.IndexFunc(s.Textures, func(t mtr.Texture) bool { return t.Name == wanted.Name }); i >= 0 {
		return s.Textures[i].Image, true
	}
	if wanted.Unit == 0 && s.Map.Name != "" {
		return s.Map, true
	}
	name := map[int]string{0: normalCube, 2: mtr.LightFalloff, 3: mtr.LightImage, 6: specularTable}[wanted.Unit]
	return mtr.Image{Name: name, Linear: true, Wrap: mtr.Clamp}, name != "" && s.Lighting
}
