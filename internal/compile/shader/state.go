package shader

import (
	"encoding/binary"
	"math"
)

// Vec4 is one parameter.
type Vec4 = [4]float32

// State is all that a program can read in one draw, but vertices and textures.
type State struct {
	// ModelView goes from the model to OpenGL's eye space: x right, y up,
	// looking down -z. Projection goes on to OpenGL's clip space. The renderer's
	// depth is (w-z)/2w of that, so choose Projection to agree with the base pass.
	ModelView, Projection Matrix
	// Texture holds the texture matrices. Those past its end are the identity.
	Texture []Matrix
	// Viewport is left, top, width and height in the target's pixels.
	// gl_FragCoord counts from its bottom left corner.
	Viewport Vec4
	// TopDown has bit i set if Program.Textures[i] is a render target whose
	// first row is the picture's top. A program sees it as OpenGL has it, with
	// t = 0 at the bottom. Loaded images and lightmaps are not turned over.
	TopDown uint8
	// Env and Local are ARB's program.env and program.local, by Stage. Those
	// past the end are zero, as in OpenGL.
	Env, Local [2][]Vec4
	// Params has a value for each of Program.Params.
	Params []Vec4
}

// Stage is one half of a program.
type Stage uint8

// The stages.
const (
	Vertex Stage = iota
	Fragment
)

func (s Stage) String() string { return [...]string{"vertex", "fragment"}[s] }

// Kind is the part of a State that a Value comes from.
type Kind uint8

// The kinds.
const (
	FromParam Kind = iota
	FromEnv
	FromLocal
	FromConstant
	FromViewport
	FromTopDown // 1 or 0 for each of the textures 4*Index to 4*Index+3
	FromModelView
	FromProjection
	FromModelViewProjection
	FromTextureMatrix
)

// A Value names one vector of a State.
type Value struct {
	Kind  Kind
	Stage Stage // of Env and Local
	Index int   // in Params, Env, Local or Texture
	// A matrix is inverted, then transposed, and then one column is taken.
	Inverse, Transpose bool
	Column             int
	Constant           Vec4
}

// Pack writes the uniform block to the first UniformSize bytes of block. It does not allocate.
func (p *Program) Pack(block []byte, s *State) {
	var matrix Matrix
	var held Value // a matrix's columns come together, so keep the last one made
	for at, u := range p.Uniforms {
		var v Vec4
		switch u.Kind {
		case FromParam:
			v = s.Params[u.Index]
		case FromEnv:
			v = orZero(s.Env[u.Stage], u.Index)
		case FromLocal:
			v = orZero(s.Local[u.Stage], u.Index)
		case FromConstant:
			v = u.Constant
		case FromViewport:
			v = s.Viewport
		case FromTopDown:
			for i := range v {
				v[i] = float32(s.TopDown >> (4*u.Index + i) & 1)
			}
		default:
			whole := u
			if whole.Column = 0; whole != held {
				matrix, held = s.matrix(whole), whole
			}
			v = matrix[u.Column]
		}
		for i, f := range v {
			binary.LittleEndian.PutUint32(block[16*at+4*i:], math.Float32bits(f))
		}
	}
}

func orZero(vectors []Vec4, i int) Vec4 {
	if i < len(vectors) {
		return vectors[i]
	}
	return Vec4{}
}

func (s *State) matrix(v Value) Matrix {
	m := Identity()
	switch {
	case v.Kind == FromModelView:
		m = s.ModelView
	case v.Kind == FromProjection:
		m = s.Projection
	case v.Kind == FromModelViewProjection:
		m = s.Projection.Mul(s.ModelView)
	case v.Index < len(s.Texture):
		m = s.Texture[v.Index]
	}
	if v.Inverse {
		m = m.Inverse()
	}
	if v.Transpose {
		m = m.Transpose()
	}
	return m
}
