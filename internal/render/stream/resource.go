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
	UsageSkin                 // on a Mesh; repeats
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
	// Glow, if set, is RGBA of the same size that is added to a wall or skin after it is lit.
	Glow      []byte
	Mipmapped bool // for a skin; walls always are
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
	Colored   bool      // the light came in colour
	// Decoupled, if set, has each face's LightVecs, which then owe nothing to its texture's.
	Decoupled [][2][4]float32
}

// LightVecs returns what takes a point on a face to its place in the face's
// lightmap: x, y and z factors and an offset, across and down. The first luxel is at 0, 0.
func (w *World) LightVecs(face int32) (vecs [2][4]float32) {
	if w.Decoupled != nil {
		return w.Decoupled[face]
	}
	for axis, v := range &w.BSP.TexInfos[w.BSP.Faces[face].TexInfo].Vecs {
		const scale = 1.0 / bsp.LuxelSize
		vecs[axis] = [4]float32{v[0] * scale, v[1] * scale, v[2] * scale, v[3]*scale - float32(w.Surfaces[face].LightOrigin[axis])}
	}
	return vecs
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
