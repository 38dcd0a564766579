package draw3d

import "image"

// Vec3 is a point or a direction.
type Vec3 [3]float32

// Color is red, green, blue and alpha, from 0 to 1 and not premultiplied.
type Color [4]float32

// Vertex is a corner of a primitive.
type Vertex struct {
	Position, Normal Vec3
	Color            Color
	UV               [NumUnits][2]float32 // (0, 0) is the top left of a texture's image
}

// State is how things are drawn. Each draw reads it once, when it is complete.
// The comments give the defaults that are not zero.
type State struct {
	// Viewport is in pixels from the top left. It starts as the whole picture.
	Viewport image.Rectangle
	// PointSize and LineWidth are in pixels, up to MaxWidth. Default 1.
	PointSize, LineWidth float32
	// Flat gives each primitive the colour of its last vertex.
	Flat bool
	// Cull is the side of triangles and quads that is not drawn.
	Cull Cull
	// Clockwise makes the front the side from which the vertices run clockwise.
	Clockwise bool

	Lighting  Lighting
	Material  Material
	Units     [NumUnits]Unit
	Fog       Fog
	AlphaTest AlphaTest
	Depth     Depth
	Blend     Blend
}

func defaultState(picture image.Rectangle) State {
	dim, black := Color{0.2, 0.2, 0.2, 1}, Color{3: 1}
	unit := Unit{Magnify: Linear, Mipmaps: BlendedMipmaps}
	return State{
		Viewport: picture, PointSize: 1, LineWidth: 1,
		Lighting:  Lighting{Ambient: dim},
		Material:  Material{Ambient: dim, Diffuse: Color{0.8, 0.8, 0.8, 1}, Specular: black, Emission: black},
		Units:     [NumUnits]Unit{unit, unit},
		Fog:       Fog{Density: 1, End: 1},
		AlphaTest: AlphaTest{Compare: Always},
		Depth:     Depth{Compare: Less, Write: true, Far: 1},
		Blend:     Blend{Source: One},
	}
}

// Cull is a choice of sides to leave out.
type Cull uint8

// The choices.
const (
	CullNone Cull = iota
	CullBack
	CullFront
	CullBoth
)

// Compare is a test of a fragment's value against another.
type Compare uint8

// The tests.
const (
	Never Compare = iota
	Less
	Equal
	LessOrEqual
	Greater
	NotEqual
	GreaterOrEqual
	Always
)

// AlphaTest drops fragments by their alpha.
type AlphaTest struct {
	Compare   Compare // default Always
	Reference float32
}

// Depth drops fragments that are hidden. Depth runs from 0, which is near, to 1.
type Depth struct {
	Test      bool    // without it, depth is not written either
	Compare   Compare // default Less
	Write     bool    // default true
	Near, Far float32 // the depths of the near and far planes; default 0 and 1
}

// Blend makes a pixel Source x the fragment + Destination x what was there. Default One and Zero.
type Blend struct{ Source, Destination Factor }

// Factor is a multiplier in blending. The picture has no alpha of its own.
type Factor uint8

// The factors.
const (
	Zero Factor = iota
	One
	SourceColor
	OneMinusSourceColor
	DestinationColor
	OneMinusDestinationColor
	SourceAlpha
	OneMinusSourceAlpha
)

// Fog fades each fragment to a colour, by its distance d along the line of sight.
type Fog struct {
	Mode       FogMode
	Color      Color
	Density    float32 // default 1
	Start, End float32 // default 0 and 1
}

// FogMode says how much of a fragment shows through fog.
type FogMode uint8

// The modes.
const (
	FogNone   FogMode = iota
	FogLinear         // (End - d) / (End - Start)
	FogExp            // exp(-Density d)
	FogExp2           // exp(-(Density d)²)
)

// Unit lays a texture on fragments. The second unit works on the result of the first.
type Unit struct {
	Texture         *Texture // nil is off
	Combine         Combine
	Color           Color   // for Mix
	Magnify, Minify Filter  // default Linear and Nearest
	Mipmaps         Mipmaps // default BlendedMipmaps
	ClampU, ClampV  bool    // to the edge; otherwise the texture repeats
}

// Combine says what a texel does to a fragment.
type Combine uint8

// The ways to combine. Alphas are multiplied, unless it says otherwise.
const (
	Modulate Combine = iota // multiplies it
	Replace                 // replaces it, alpha too
	Decal                   // covers it by the texel's alpha, and keeps its alpha
	Mix                     // takes it towards Unit.Color, as GL_BLEND does
	Add                     // adds to it
)

// Filter says how a texture is read between texels.
type Filter uint8

// The filters.
const (
	Nearest Filter = iota
	Linear
)

// Mipmaps says how a texture's smaller copies are used when it is minified.
type Mipmaps uint8

// The ways to use them.
const (
	NoMipmaps Mipmaps = iota
	NearestMipmap
	BlendedMipmaps
)
