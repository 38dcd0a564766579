package stream

import (
	"cmp"
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Shading is the materials and effects in use, with their programs translated
// and their images read. Like Resources it never changes: an edit makes a new one.
type Shading struct {
	Materials map[Subject]*Authored
	Lamps     map[string]*Lamp // by the name of a light's material; PointLamp is for Scene.Lights
	Effects   []*Effect
}

// PointLamp names the lamp of the dynamic lights that shine all round.
const PointLamp = "lights/point"

// Subject is what a material is for.
type Subject struct {
	Geometry Geometry
	// Name is that of a BSP file's texture, a Mesh or a sprite's Texture. With
	// none, the material is how projectors light a plain surface, and Number is 1 if that has holes.
	Name   string
	Number int // of a skin or a sprite's frame, or AnyNumber
}

// AnyNumber is the Number of a wall, and of a material for all of a model's skins.
const AnyNumber = -1

// Geometry is where a stage's vertices come from.
type Geometry uint8

// The geometries.
const (
	OnWall Geometry = iota
	OnMesh
	OnSprite
	OnScreen
	NumGeometries
)

// Authored is a material that is ready to draw.
type Authored struct {
	*mtr.Material
	Stages []*Stage
	Holes  bool // its plain surface has some
	Lit    bool // it has a lighting stage
}

// Effect is a post-processing effect that is ready to draw.
type Effect struct {
	*mtr.Effect
	Stages []*Stage
}

// Lamp is the light that a light's material throws.
type Lamp struct {
	*mtr.Stage     // gives its colour, condition and transform
	Image, Falloff Sampled
}

// Stage is a stage with its program, and all that the program reads.
type Stage struct {
	*mtr.Stage
	Tally Tally
	// Skip, if not empty, is why the stage cannot be drawn. The rest is then unset.
	Skip string

	Program *shader.Program
	Inputs  map[string]shader.Input
	Params  []mtr.Param    // one for each of the program's
	Locals  [2][]mtr.Param // ARB's, by shader.Stage
	Images  []Sampled      // one for each of the program's textures
}

// A Tally is told what becomes of the stages that use one version of a program. Any goroutine may tell it.
type Tally interface {
	Drew(draws int)
	Skipped(reason string)
}

// Sampled is an image as a stage names it. Picture is nil for those that a renderer provides.
type Sampled struct {
	mtr.Image
	Picture *Picture
}

// Picture is one RGBA image, or a cube's six in the order +x, -x, +y, -y, +z, -z.
type Picture struct {
	Sides   []*Texture
	Mipmaps bool
}

// Entity is what a material's expressions may know of the thing that wears it.
type Entity struct {
	Number      uint16 // the server's, or 0
	Skin, Frame uint16
	Since       float32 // the time from which it has had its model
}

// Parm is a value that the game has given one of an entity's parms, in place of the usual one.
type Parm struct {
	Entity, Index uint16
	Value         float32
}

// Parms returns parm0 to parm11 for an entity. The first six mean what they do in Doom 3.
func (s *Scene) Parms(e Entity, alpha float32) [mtr.NumParms]float32 {
	const golden = 40503 // of 65536, so that neighbours' values are far apart
	parms := [mtr.NumParms]float32{1, 1, 1, alpha, -e.Since, float32(e.Number*golden) / (1 << 16), float32(e.Skin), float32(e.Frame)}
	first, _ := slices.BinarySearchFunc(s.EntityParms, e.Number, func(p Parm, number uint16) int { return cmp.Compare(p.Entity, number) })
	for _, p := range s.EntityParms[first:] {
		if p.Entity != e.Number {
			break
		}
		parms[p.Index] = p.Value
	}
	return parms
}

// MaxProjectors is the most that a scene has.
const MaxProjectors = 32

// Projector is a light that throws an image along a pyramid, as a torch does.
type Projector struct {
	Origin, Angles geom.Vec3
	Fov, Range     float32
	Lamp           string
	Entity         Entity
}
