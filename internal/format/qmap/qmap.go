// Package qmap reads and writes .map files, the text that level editors save.
//
// A map is a list of entities, each of keys and values and perhaps brushes. A
// brush is a convex solid: the space behind all of its faces. A face is not a
// polygon but a whole plane, given by three points, with a texture and a rule
// for projecting it. Editors have invented several such rules, and one file
// may mix them. Its counterpart in id's tools is map.c.
package qmap

import "github.com/temblor-engine/temblor/internal/format/ent"

// Entity is one block of a map. The first is the world.
type Entity struct {
	ent.Entity
	Brushes []Brush
}

// Brush is a convex solid.
type Brush struct {
	Line  int
	Faces []Face
}

// Style is a rule for projecting a texture.
type Style uint8

// The styles.
const (
	// QuakeEd projects along the world axis nearest to the face's normal, then rotates, scales and shifts.
	QuakeEd Style = iota
	// Valve names the texture's two directions in Axes, then scales and shifts.
	Valve
	// Primitive is Radiant's brush primitives: Axes is a 2x3 matrix from a frame
	// in the face's plane to texture coordinates, in which a whole texture is 1 wide.
	Primitive
	// QuArK1 takes the texture's directions from the points: s runs to the third and t to the second.
	QuArK1
	// QuArK2 is QuArK1 with the second and third points exchanged.
	QuArK2
)

// Face is one plane of a brush.
type Face struct {
	Line    int
	Points  [3][3]float64 // clockwise, as seen from outside the brush
	Texture string
	Projection
	Surface []int // Quake II's contents, flags and value, which Quake has no use for
}

// Projection places a texture on a face. Which fields count depends on Style.
type Projection struct {
	Style        Style
	Axes         [2][3]float64
	Shift, Scale [2]float64
	Rotation     float64 // in degrees
}
