// Package mtr reads materials: text that says how to draw a surface as a list
// of stages, each with its images, its blending and perhaps a GPU program.
//
//	textures/slime1 {
//		{
//			blend add
//			map textures/ripples
//			scroll time * 0.1, 0
//		}
//	}
//
// Most numbers are expressions, which are worked out for each draw. The same
// stages, drawn over the whole view, make post-processing effects. The syntax is
// Doom 3's with Quake 4's named bindings; the C engine has no counterpart.
//
// People edit these files while they play, so a mistake costs as little as it
// can: in a stage, that stage; elsewhere, the rest of its line or declaration.
package mtr

import (
	"fmt"
	"strings"
)

// The limits.
const (
	MaxFileSize = 1 << 20
	MaxStages   = 64 // in a material or an effect
	MaxParams   = 32 // in a stage
	MaxTextures = 8  // in a stage
	MaxNesting  = 32 // of an expression
	MaxProblems = 100
	NumParms    = 12 // that an entity has
)

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Error is a mistake in a file.
type Error struct {
	Place
	Cause string
}

func (e *Error) Error() string { return e.String() + ": " + e.Cause }

// Set is the declarations of any number of files, which share their tables. Of
// two with one name, the later counts. Names are in lower case.
type Set struct {
	Materials map[string]*Material
	Effects   []*Effect // in the order that their names first came
	Cvars     []Cvar
	// Problems are the mistakes outside stages. Those inside are each Stage's Fault.
	Problems []error

	tables map[string]*table
}

// Cvar is a setting that a file declares for its own use.
type Cvar struct{ Name, Default, Help string }

// Material is how to draw a surface, or the light that a projector throws.
type Material struct {
	Place
	Name   string
	Stages []*Stage
	Sort   Sort
	Cull   Cull
	// NoBase leaves out the plain surface, over which the stages otherwise go.
	NoBase bool
	// PolygonOffset draws the stages so much nearer, to win over what is flush with them.
	PolygonOffset float32
	// Reach is how far the stages' programs may move a vertex.
	Reach float32
	// Falloff, in a light's material, dims the light along its beam.
	Falloff Image
}

// Sort orders materials. Those after SortDecal come after all that is translucent.
type Sort float32

// The sorts that a material gets without asking.
const (
	SortOpaque      Sort = 0
	SortDecal       Sort = 2
	SortMedium      Sort = 4
	SortPostProcess Sort = 100
)

// Cull says which sides of a triangle are drawn.
type Cull uint8

// The choices.
const (
	FrontSided Cull = iota
	BackSided
	TwoSided
)

// Effect is stages that are drawn over the whole view.
type Effect struct {
	Place
	Name      string
	At        Point
	Condition Expr
	Stages    []*Stage
}

// Point is a moment in the drawing of a frame.
type Point uint8

// The points, in order.
const (
	AfterOpaque Point = iota // before all that is translucent
	AfterScene               // before the view is tinted and its colours are clamped
	AfterScreen              // after the status bar and menus, before gamma
	NumPoints
)

// Stage is one drawing of a surface.
type Stage struct {
	Place
	// Fault, if not nil, is why the stage cannot be drawn; its other fields are then incomplete.
	Fault error

	Condition           Expr
	Lighting            bool // it is drawn once for each light
	Source, Destination Factor
	Masked              Mask
	Color               [4]Expr
	VertexColor         VertexColor
	AlphaTest           Expr // a pixel needs more alpha than this; nil passes all
	Overbright, NoFog   bool
	Transforms          []Transform

	// Map and TexGen are for a stage with no program.
	Map    Image
	TexGen TexGen

	Program    Program
	Params     []Param
	Textures   []Texture
	Attributes map[string]string // the input that each of a program's attributes reads

	// Output, in an effect, is the picture to draw to in place of the view. It is Shrink times smaller each way.
	Output string
	Shrink int

	Cvars  []string // that its expressions read
	tables []tableUse
}

// Opaque reports whether the stage hides what is behind it.
func (s *Stage) Opaque() bool { return s.Source == One && s.Destination == Zero }

// Reads reports whether the stage names an image.
func (s *Stage) Reads(image string) bool {
	for _, t := range s.Textures {
		if t.Image.Name == image {
			return true
		}
	}
	return s.Map.Name == image
}

// Factor scales a colour that is blended.
type Factor uint8

// The factors, as OpenGL has them.
const (
	Zero Factor = iota
	One
	SrcColor
	OneMinusSrcColor
	DstColor
	OneMinusDstColor
	SrcAlpha
	OneMinusSrcAlpha
	DstAlpha
	OneMinusDstAlpha
	SrcAlphaSaturate
	NumFactors
)

// Mask is the channels that a stage leaves alone.
type Mask uint8

// The channels.
const (
	MaskRed Mask = 1 << iota
	MaskGreen
	MaskBlue
	MaskAlpha
	MaskDepth
)

// VertexColor says what the colour of a vertex does to a stage's.
type VertexColor uint8

// The choices.
const (
	IgnoreVertexColor VertexColor = iota
	TimesVertexColor
	TimesInverseVertexColor
)

// TexGen is where a stage with no program looks in its image.
type TexGen string

// The choices. The last three are directions, for cube maps.
const (
	TexGenBase     TexGen = "base"
	TexGenLightmap TexGen = "lightmap"
	TexGenScreen   TexGen = "screen"
	TexGenNormal   TexGen = "normal"
	TexGenReflect  TexGen = "reflect"
	TexGenSkybox   TexGen = "skybox"
)

// Program names a stage's source files. The zero Program is none.
type Program struct {
	Language         Language
	Vertex, Fragment string // the same, unless they were named apart
}

// Language is what a program is written in.
type Language uint8

// The languages.
const (
	NoProgram Language = iota
	ARB
	GLSL
	WGSL
)

// Image is a picture and how to sample it.
type Image struct {
	Name            string // a file with no ending, an Output, or one of the engine's
	Cube            bool
	Nearest, Linear bool // with neither, as the player likes
	Wrap            Wrap
}

// The images that change from draw to draw.
const (
	OwnTexture    = "_texture"
	Lightmap      = "_lightmap"
	CurrentRender = "_currentrender"
	CurrentDepth  = "_currentdepth"
	LightImage    = "lightimage"
	LightFalloff  = "lightfalloffimage"
)

// Wrap is what lies outside an image.
type Wrap uint8

// The choices.
const (
	Repeat Wrap = iota
	Clamp
	ZeroClamp // transparent black
)

// Texture gives a program an image. ARB's are named "texture[N]".
type Texture struct {
	Name  string
	Image Image
}

// Param gives a program a vector. ARB's are named by LocalName.
type Param struct {
	Name   string
	Engine Value   // if not Written, the vector is the engine's
	Value  [4]Expr // else these
}

// LocalName returns the name of the Param that is program.local[n] of an ARB program's "vertex" or "fragment" half.
func LocalName(half string, n int) string { return fmt.Sprintf("%s.local[%d]", half, n) }

// Value is a vector that the engine knows.
type Value uint8

// The values. Those from LightOrigin on are for lighting stages.
const (
	Written    Value = iota
	ViewOrigin       // in the model's own space, as are the light's
	GlobalViewOrigin
	ModelRow0
	ModelRow1
	ModelRow2
	TextureMatrixS
	TextureMatrixT
	StageColor
	ViewSize // width, height and their reciprocals
	ViewLens // the tangents of half the field of view, and the near and far distances
	Fog      // its colour, and how often it halves what is seen, by distance squared
	LightOrigin
	LightColor // and its radius
	LightProjectS
	LightProjectT
	LightProjectQ
	LightFalloffS
	DiffuseColor // the light's times the stage's
	NumValues
)

// Canonical returns a name as a Set has it. A file's name cannot hold the *
// that starts a liquid's, so by custom # stands for it.
func Canonical(name string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '\\':
			return '/'
		case '*':
			return '#'
		}
		return r
	}, strings.ToLower(name))
}
