// Package shader is the contract between a mod's GPU program and the renderer
// that draws with it. The packages glsl, arb and wgsl below it each turn source
// text into a Program; none of them touches a GPU.
//
// A Program is WGSL with two holes. A Host fills them: it says where vertices
// come from and what becomes of a colour. Before each draw the renderer
// describes the world in a State, as OpenGL would hold it, and Pack copies the
// parts that the program reads into its uniform block.
//
// Programs live in OpenGL's conventions: clip depth runs from -w (near) to w,
// the window's origin is at the bottom left, and so is a render target's. The
// module converts to the renderer's: depth 1 near and 0 far, rows from the top.
//
// The C engine has no counterpart. Conventions follow Doom 3's where it has one.
package shader

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
)

// Limits of one program.
const (
	MaxSource     = 1 << 20 // bytes in a file
	MaxTextures   = 8
	MaxAttributes = 16
	MaxVectors    = 1024 // in the uniform block, so it takes at most 16 KiB
	MaxVaryings   = 15   // vectors from the vertex stage to the fragment stage
	// MaxRounds is how often all loops together may go round for one vertex or
	// pixel. After that each ends at once, so no program can hang the GPU.
	MaxRounds = 1 << 14
)

// Language is the language of a program's source.
type Language uint8

// The languages.
const (
	GLSL Language = iota
	ARB
	WGSL
)

func (l Language) String() string { return [...]string{"GLSL", "ARB", "WGSL"}[l] }

// Source is a file as it was saved. The zero Source is a missing half.
type Source struct {
	Name string // as messages should show it
	Text string
}

// Missing reports whether s stands for no file at all.
func (s Source) Missing() bool { return s == Source{} }

// Clean checks the limits that hold in every language, and returns the text
// without a byte order mark and with LF as its only line ending.
func (s Source) Clean() (string, error) {
	pos := diag.Pos{File: &diag.File{Name: s.Name}}
	if len(s.Text) > MaxSource {
		return "", diag.Errorf(pos, "the source has %d bytes, and the limit is %d", len(s.Text), MaxSource)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(s.Text, "\uFEFF"))
	if at := strings.IndexByte(text, 0); at >= 0 {
		pos.Line = int32(1 + strings.Count(text[:at], "\n"))
		return "", diag.Errorf(pos, "the source has a NUL byte: save it as UTF-8 text")
	}
	if strings.TrimSpace(text) == "" {
		return "", diag.Errorf(pos, "the source is empty")
	}
	return text, nil
}

// A Program is a vertex stage and a fragment stage, checked, linked and
// translated. It does not change, and any goroutine may use it.
type Program struct {
	Language   Language
	Params     []Param     // those it reads; State.Params is in this order
	Textures   []Texture   // those it samples, in the order of their bindings
	Attributes []Attribute // those it reads
	Uniforms   []Value     // the vectors of the uniform block
	// UniformSize is the size of the uniform block: a multiple of 16, never 0.
	UniformSize int
	// Code is the module, less what Module adds. Its bindings are in group 0.
	Code string
}

// A Param is a vector that a material supplies by name. A uniform larger than
// a vector has a Param for each part: "weights[2]", "sun.color", or "twist[0]"
// for a matrix's first column. OpenGL state that State does not hold is a Param
// too: "gl_Fog.color", "state.light[0].diffuse". Integers and truth values are
// given as floats.
type Param struct {
	Name       string
	Pos        diag.Pos
	Default    [4]float32 // a GLSL 1.20 initialiser
	HasDefault bool
}

// A Texture is an image that a material supplies. Texture i of a Program is at
// binding 1+2i and its filtering sampler at 2+2i; the uniform block is at 0.
// Both stages may use any of them.
type Texture struct {
	Name string // of the GLSL sampler or WGSL texture; "texture[3]" in ARB
	Unit int    // ARB's texture image unit, or -1
	Cube bool   // or else 2D
	Pos  diag.Pos
}

// An Attribute is a vertex input under the name that the source gives it.
type Attribute struct {
	Name  string
	Input Input // Unbound unless the name is a conventional one
	Pos   diag.Pos
}

// Input is something that the renderer knows of each vertex.
type Input uint8

// The inputs. Those shorter than four numbers are filled out from (0, 0, 0, 1).
const (
	Unbound Input = iota
	Position
	Color
	Normal
	Tangent
	Bitangent
	UV
	LightmapUV
)

var inputNames = [...]string{"unbound", "position", "color", "normal", "tangent", "bitangent", "uv", "lightmap_uv"}

// String returns the input's name, which is that of its member of the WGSL struct HostVertex.
func (in Input) String() string { return inputNames[in] }

// InputNamed returns the input that an attribute's name means by convention, or
// Unbound. Letter case, underscores and a prefix such as attr_ do not count.
func InputNamed(name string) Input {
	name = strings.ToLower(name)
	for _, prefix := range [...]string{"attr_", "a_", "in_", "gl_", "vertex."} {
		name = strings.TrimPrefix(name, prefix)
	}
	switch strings.ReplaceAll(name, "_", "") {
	case "position", "vertex", "attrib[0]":
		return Position
	case "color", "attrib[3]":
		return Color
	case "normal", "attrib[2]", "attrib[11]":
		return Normal
	case "tangent", "attrib[9]":
		return Tangent
	case "bitangent", "binormal", "attrib[10]":
		return Bitangent
	case "uv", "texcoord", "texcoord0", "multitexcoord0", "texcoord[0]", "attrib[8]":
		return UV
	case "lightmapuv", "texcoord1", "multitexcoord1", "texcoord[1]":
		return LightmapUV
	}
	return Unbound
}
