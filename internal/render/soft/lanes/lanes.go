// Package lanes is the software renderer's inner loops.
//
// Pixels travel in groups of eight neighbours, the width of an AVX2 register,
// and groups in a Batch that fits the processor's first cache. Drawing is a
// chain of short stages, each one pass over the batch: Locate, Sample, Light,
// Fog, Store. A door needs three of them and lit water under fog seven, so a
// dozen small loops do the work of a hundred combined ones, and none of them
// cares how long a span is. Only the level's walls have a loop of their own.
//
// Each stage exists twice, in Go and in generated assembly, and the two give
// the same bytes. That is why every product here is wrapped in float32: it
// forbids fused multiplication. The C counterpart is d_scan.c and d_draw.s.
package lanes

// Width is the number of pixels in a Group.
const Width = 8

// Capacity is the number of groups in a Batch. It is not a power of two, so
// that the same lane of two arrays does not fall in the same set of the cache.
const Capacity = 62

// A Group is some of eight pixels in a row, starting at a multiple of eight.
type Group struct {
	X, Y   int32
	Offset int32  // of the first pixel, in the colour and depth buffers
	Mask   uint32 // bit i is set if pixel i is to be drawn
}

// Colors has one for each lane. Its bytes are red, green, blue and alpha, from the lowest.
type Colors [Capacity * Width]uint32

// Opaque is the alpha bits of a colour.
const Opaque = 0xff << 24

// Batch is groups on their way to the screen. Lane i belongs to group i/Width.
type Batch struct {
	U, V, T      [Capacity * Width]float32 // what Planes interpolates
	W            [Capacity * Width]float32 // distance along the line of sight
	Depth        [Capacity * Width]float32
	Level        [Capacity * Width]int32 // of the mipmap, in 256ths
	Color, Extra Colors

	// What the assembly passes between the loops of one stage.
	placeU, placeV, scratch [Capacity * Width]uint32 //nolint:unused // Go does not see the assembly

	Groups [Capacity]Group
	N      int // groups in use

	Portable bool // do without assembly
}

// A Plane is a value that is linear across the screen.
type Plane struct{ DX, DY, C float32 }

// At returns the value at a pixel.
func (p *Plane) At(x, y float32) float32 { return float32(p.DX*x) + float32(p.DY*y) + p.C }

// Planes describes a polygon. Under perspective 1/w is linear across the
// screen, and so is anything on the polygon once it is divided by w.
type Planes struct {
	Q       Plane // 1/w
	U, V, T Plane // over w
	// The depth is Q x DepthScale + DepthBias. Greater is nearer.
	DepthScale, DepthBias float32

	// A pixel's footprint is the square of the texels that it spans, times
	// Density. The longer of its two sides counts only Slant times.
	Density, Slant   float32
	Finest, Coarsest float32 // limits of the footprint: 4 to the power of a level
	// Two levels are mixed over 1/Steepness of the way from one to the other: 1 to 512.
	Steepness int32

	HasT, Tested bool
}

// MaxLevels is the most sizes that a Picture has.
const MaxLevels = 8

// Picture is a texture and its mipmaps. Every level that is sampled must lie within Texels.
type Picture struct {
	Offset, Stride [MaxLevels]int32
	Width, Height  [MaxLevels]float32
	Texels         []uint32
}

// SetLevel says where one level lies.
func (p *Picture) SetLevel(level, offset, stride, width, height int) {
	p.Offset[level], p.Stride[level], p.Width[level], p.Height[level] = int32(offset), int32(stride), float32(width), float32(height)
}

// Mapping turns U and V into a place in a picture, which runs from 0 to 1.
type Mapping struct {
	ScaleU, ScaleV, BiasU, BiasV float32
	Repeat, Mipmapped            int32 // On or 0
	Linear                       bool
}

// On sets a switch, which is a mask of all bits or none.
const On = -1

// Fog is haze whose thickness goes with the square of the distance from the eye.
type Fog struct {
	// A pixel's line of sight is (X x ScaleX + BiasX, Y x ScaleY + BiasY, 1).
	ScaleX, BiasX, ScaleY, BiasY float32
	Density                      float32 // what is left of a colour is exp(-Density x distance²); not negative
	Color                        uint32
}

// Tint scales colours and adds to them, both in 128ths.
type Tint struct {
	RedBlue, GreenAlpha [Width][2]int16 // what is added in each lane
	Keep                int16
}

// Sum is one group's translucent layers, as weighted red, green and blue, the weights, and their cover.
type Sum [5][Width]float32

const (
	evenBytes = 0x00ff00ff
	almostOne = 1 - 1.0/(1<<23)
	solid     = 170 // with less alpha than this, a cut-out is a hole
)

// atLeast and atMost give the limit for NaN, as the processor's instructions do.
func atLeast(v, limit float32) float32 {
	if v > limit {
		return v
	}
	return limit
}

func atMost(v, limit float32) float32 {
	if v < limit {
		return v
	}
	return limit
}

// Mix returns a colour share 256ths of the way from a to b.
func Mix(a, b, share uint32) uint32 {
	const halves = 0x00800080
	even := (a&evenBytes)*(256-share) + (b&evenBytes)*share + halves
	odd := (a>>8&evenBytes)*(256-share) + (b>>8&evenBytes)*share + halves
	return even>>8&evenBytes | odd&^evenBytes
}

// AlphaShare returns a colour's alpha in 256ths.
func AlphaShare(c uint32) uint32 { return c>>24 + c>>31 }

// Fill gives every lane one colour.
func (b *Batch) Fill(out *Colors, color uint32) {
	for i := range b.N {
		*(*[Width]uint32)(out[i*Width:]) = [Width]uint32{color, color, color, color, color, color, color, color}
	}
}
