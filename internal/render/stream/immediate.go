package stream

// Immediate is what sdk/draw3d recorded. Transforming, lighting, culling and
// clipping are already done, and points and lines have become triangles, so a
// consumer only fills triangles. It does so in order, after the scene and
// against the scene's depth, but before the warp and the overlay.
type Immediate struct {
	Vertices []Vertex
	Indices  []uint32 // three to a triangle, which may wind either way
	Draws    []Draw
}

// The most that an Immediate holds.
const (
	MaxVertices = 1 << 20
	MaxIndices  = 6 << 20
	MaxDraws    = 1 << 16
)

// Subpixels is the fineness of a Vertex's place, and of every GPU's rasteriser.
const Subpixels = 256

// Vertex is a corner of a triangle. Depth is linear across the screen, and
// the fields after W are interpolated with perspective.
type Vertex struct {
	X, Y     float32 // in pixels from the top left of the picture, a whole number of Subpixels
	Depth    float32 // as the scene's: 1 on the near plane and 0 on the far one
	W        float32 // of clip space, above 0
	Color    [4]float32
	Texture  [2][3]float32 // s, t and their divisor
	Distance float32       // along the line of sight, for fog; its sign means nothing
}

// Draw is a run of Indices and the way to paint it.
type Draw struct {
	First, Count int
	Paint
}

// Paint is what happens to each fragment, in the order of the fields.
type Paint struct {
	Units [2]Unit

	// The share of a fragment that shows through fog at distance d is
	// (FogLinear[0] + FogLinear[1] d) x 2^-(FogExp[0] d + FogExp[1] d d), held to 0..1.
	FogLinear, FogExp [2]float32
	FogColor          [3]float32

	AlphaTest      Test // of the fragment's alpha, rounded to a byte, against AlphaReference
	AlphaReference uint8
	DepthTest      Test // of the fragment's depth against the buffer's
	DepthWrite     bool

	Source, Destination Factor // the picture's alpha is neither read nor changed
}

// Test is the set of a comparison's outcomes that pass.
type Test uint8

// The outcomes.
const (
	IfLess Test = 1 << iota
	IfEqual
	IfGreater
	Always = IfLess | IfEqual | IfGreater
)

// Factor is what a colour is multiplied by in blending.
type Factor uint8

// The factors. An odd one is 1 less the one before it.
const (
	FactorZero Factor = iota
	FactorOne
	FactorSource
	FactorNotSource
	FactorDestination
	FactorNotDestination
	FactorAlpha
	FactorNotAlpha
	NumFactors
)

// Unit is one texture, and how it changes a fragment.
type Unit struct {
	Image   *Image // nil changes nothing
	Sampler Sampler
	Combine Combine
	Color   [3]float32 // for CombineBlend
}

// Combine is one of OpenGL's texture functions.
type Combine uint8

// The texture functions.
const (
	CombineModulate Combine = iota
	CombineReplace
	CombineDecal
	CombineBlend
	CombineAdd
)

// Sampler says how an Image is read.
type Sampler struct {
	LinearMagnify, LinearMinify bool
	Mipmaps, LinearMips         bool
	Clamp                       [2]bool // to the edge, across and down; otherwise it repeats
}

// Image is a true-colour texture with all its mipmaps. It never changes. It
// has no handle, since it belongs to no level: it lasts as long as it is used.
type Image struct{ Levels []ImageLevel }

// ImageLevel is texels in rows. Their bytes are red, green, blue and alpha, from the lowest.
type ImageLevel struct {
	Width, Height int
	Texels        []uint32
}

func (im *Immediate) emptied() Immediate {
	clear(im.Draws) // so that their images can be collected
	return Immediate{im.Vertices[:0], im.Indices[:0], im.Draws[:0]}
}

// An Outlet, embedded in a public type, lets the engine give that type a frame
// to record into. It exports nothing, so nothing of the stream becomes public.
type Outlet struct{ frame *Frame }

func (o *Outlet) outlet() *Outlet { return o }

// Connect has something that embeds an Outlet record into f, or if f is nil, nowhere.
func Connect(recorder interface{ outlet() *Outlet }, f *Frame) { recorder.outlet().frame = f }

// Connected returns the frame that an outlet leads to.
func Connected(o *Outlet) *Frame { return o.frame }
