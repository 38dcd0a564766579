package stream

import (
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Palette gives 8-bit pictures their colours.
type Palette struct {
	Colors     [256]Color
	Fullbright [256]bool // the colours that glow in the dark
}

// Transparent is the palette index that is a hole in a cut-out texture.
const Transparent = 255

// Usage tells a consumer where a texture will be drawn, so that it can store it to suit.
type Usage uint8

// The usages.
const (
	UsageWall    Usage = iota // on a World's surfaces; repeats, and has mipmaps
	UsageSky                  // the scrolling sky: the front layer is the left half, where index 0 is clear
	UsageSkybox               // one side
	UsageSkin                 // on a Mesh; repeats, and has no mipmaps
	UsageSprite               // on a Sprite
	UsageOverlay              // on Quads
)

// Texture is a picture, in rows from the top: either Indexed with its Palette, or RGBA.
type Texture struct {
	Name          string
	Usage         Usage
	Width, Height int // at least 1
	Indexed       []byte
	Palette       *Palette
	RGBA          []byte
	Cutout        bool // index Transparent, or low alpha, is a hole
}

// Kind is how a surface is drawn.
type Kind uint8

// The kinds of surface.
const (
	KindSolid Kind = iota
	KindCutout
	KindSky
	KindWater
	KindSlime
	KindLava
	KindTele

	NumLiquids = int(KindTele-KindWater) + 1
)

// IsLiquid reports whether surfaces of the kind ripple and may be translucent.
func (k Kind) IsLiquid() bool { return k >= KindWater }

// Material is one of a level's textures.
type Material struct {
	Kind          Kind
	Texture       TextureID
	Width, Height int // the size that texture coordinates count in
	// Cycles are the materials shown in turn in place of this one: the normal
	// set, and the alternate one. They are both empty or both not.
	Cycles [2][]int32
}

// Surface is what a face needs beyond its record in the file.
type Surface struct {
	Material int32
	// The lightmaps: NumStyles blocks of LightSize[0] by LightSize[1] luxels,
	// starting at luxel LightOffset of World.Light, all known to be in range.
	LightOffset            int32
	LightOrigin, LightSize [2]int32
	NumStyles              int32
	Styles                 [4]uint8 // each less than MaxStyles
	// Unlit surfaces show their texture as it is. Others with no lightmap get only dynamic light.
	Unlit bool
}

// World is a BSP file made ready to draw.
type World struct {
	Name      string
	BSP       *bsp.File
	Materials []Material
	Surfaces  []Surface // one for each of BSP.Faces
	Light     []byte    // red, green and blue for each luxel
}

// Animate returns the material that stands in for one at a moment. C: R_TextureAnimation.
func (w *World) Animate(material int32, time float64, alternate bool) int32 {
	cycle := w.Materials[material].Cycles[0]
	if alternate {
		cycle = w.Materials[material].Cycles[1]
	}
	if len(cycle) == 0 {
		return material
	}
	const framesPerSecond = 5
	return cycle[uint32(geom.ToInt(time*framesPerSecond))%uint32(len(cycle))]
}

// PoseVertex is a vertex in one pose. Its position is Mesh.Offset + Position x Mesh.Scale.
type PoseVertex struct {
	Position [4]uint8 // the last is unused
	Normal   [4]int8  // in 127ths; the last is unused
}

// Mesh is an animated model: one set of triangles, and a position for each vertex in each pose.
type Mesh struct {
	Name          string
	Scale, Offset geom.Vec3
	UVs           [][2]float32 // one for each vertex, 0..1
	Indices       []uint16     // three to a triangle, clockwise from outside
	Poses         []PoseVertex // pose p, vertex v is at p*len(UVs) + v
}
