package stream

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

// The most of each thing in a scene.
const (
	MaxStyles = 64
	MaxLights = 64
)

// Scene is the view into the level. The producer has left out the entities
// that are plainly out of sight; culling surfaces is the consumer's work.
type Scene struct {
	Viewport image.Rectangle // within the picture
	Camera   Camera
	Time     float64 // game seconds, for all that scrolls, ripples and cycles

	World WorldID // its model 0 is drawn in place
	// Visible has bit i set if leaf i+1 may be in sight. Equal VisibleKeys
	// promise equal sets, so a consumer need not look at it again.
	Visible    []byte
	VisibleKey uint64

	Styles      [MaxStyles]float32 // the brightness of each light style; "m" is 264/256
	Lights      []Light
	Fog         Fog
	Sky         Sky
	LiquidAlpha [NumLiquids]float32 // by Kind - KindWater

	Brushes   []Brush
	Models    []Model
	Sprites   []Sprite
	Particles []Particle
	Decals    []Decal

	Projectors  []Projector
	EntityParms []Parm // in order of entity

	Warp  bool       // ripple the view, as under water
	Blend [4]float32 // a colour, and its opacity, over the viewport
}

// Camera is the eye.
type Camera struct {
	Origin, Angles geom.Vec3
	FovX, FovY     float32 // degrees
	Near, Far      float32
}

// Light is a dynamic light.
type Light struct {
	Origin   geom.Vec3
	Radius   float32
	Color    geom.Vec3
	MinLight float32
}

// Fog thickens with distance. Density is as mappers give it; 0 is no fog.
type Fog struct {
	Color   geom.Vec3
	Density float32
}

// Sky is what shows on sky surfaces: a box if Box is set, else their own texture, scrolling.
type Sky struct {
	Box       [6]TextureID // rt, bk, lf, ft, up, dn; a missing side is 0
	Fog       float32      // how much of the fog's colour is mixed in when there is fog
	Alpha     float32      // of the scrolling texture's front layer
	Wind      geom.Vec3    // direction in the world times distance; zero for a still box
	WindPhase float32      // 0..1 through the wind's period
}

// HasBox reports whether a skybox replaces the scrolling sky.
func (s *Sky) HasBox() bool { return s.Box != [6]TextureID{} }

// Transform places a model: a point p goes to Origin + p.x Axes[0] + p.y Axes[1] + p.z Axes[2].
type Transform struct {
	Axes   [3]geom.Vec3
	Origin geom.Vec3
}

// Apply returns p in the world.
func (t *Transform) Apply(p geom.Vec3) geom.Vec3 {
	return t.Origin.AddScaled(p[0], t.Axes[0]).AddScaled(p[1], t.Axes[1]).AddScaled(p[2], t.Axes[2])
}

// ApplyBox returns a box in the world that holds b.
func (t *Transform) ApplyBox(b geom.Box) geom.Box {
	center, half := t.Apply(b.Center()), b.Max.Sub(b.Min).Scale(0.5)
	var extent geom.Vec3
	for i, axis := range t.Axes {
		extent = extent.AddScaled(half[i], geom.Vec3{max(axis[0], -axis[0]), max(axis[1], -axis[1]), max(axis[2], -axis[2])})
	}
	return geom.Box{Min: center.Sub(extent), Max: center.Add(extent)}
}

// Place returns the transform of something turned by view angles and scaled evenly.
func Place(origin, angles geom.Vec3, scale float32) Transform {
	forward, right, up := geom.Vec3{1, 0, 0}, geom.Vec3{0, -1, 0}, geom.Vec3{0, 0, 1}
	if angles != (geom.Vec3{}) {
		forward, right, up = geom.Basis(angles)
	}
	return Transform{[3]geom.Vec3{forward.Scale(scale), right.Scale(-scale), up.Scale(scale)}, origin}
}

// Brush is an instance of one of a World's models: a door, a lift, an ammunition box.
type Brush struct {
	Transform
	World     WorldID
	Model     int32
	Alpha     float32
	OwnAlpha  bool // the entity set Alpha, so it applies to its liquids in place of LiquidAlpha
	Alternate bool // show the second set of animated textures
	Entity    Entity
}

// Model is an instance of a Mesh.
type Model struct {
	Transform // applied after the mesh's own Scale and Offset
	Mesh      MeshID
	Skin      TextureID
	Poses     [2]int32
	Blend     float32   // 0 is Poses[0], 1 is Poses[1]
	Light     geom.Vec3 // before shading by the normal and before any doubling
	Alpha     float32
	InHand    bool // it is the player's weapon, which never sinks into walls
	Entity    Entity
}

// Sprite is a cut-out, unlit picture in space, with its top left at Corner.
type Sprite struct {
	Corner, Across, Down geom.Vec3
	Texture              TextureID
	OnSurface            bool // it may lie in a wall's plane, and must win
	Entity               Entity
}

// Particle is a dot of colour that faces the camera.
type Particle struct {
	Origin geom.Vec3
	Color  Color
}

// Decal is a mark on a wall: a convex piece of a disc, already cut to the face
// it lies on, that darkens what is behind it, most at the disc's centre.
type Decal struct {
	Corners  [3]geom.Vec3
	Disc     [3][2]float32 // each corner's place in the disc, whose radius is 1
	Darkness float32       // 0..1 at the centre; at radius r it is 1 - r*r of that
}

// Frustum returns the planes at the left, right, bottom and top of the view, looking inwards.
func (c *Camera) Frustum() (planes [4]geom.Plane) {
	forward, right, up := geom.Basis(c.Angles)
	x, y := TanHalf(c.FovX), TanHalf(c.FovY)
	for i, n := range [4]geom.Vec3{
		right.AddScaled(x, forward), right.Neg().AddScaled(x, forward),
		up.AddScaled(y, forward), up.Neg().AddScaled(y, forward),
	} {
		n, _ = n.Normalize()
		planes[i] = geom.Plane{Normal: n, Dist: n.Dot(c.Origin)}
	}
	return planes
}

// TanHalf returns the tangent of half a field of view given in degrees.
func TanHalf(fov float32) float32 { return float32(math.Tan(float64(fov) * math.Pi / 360)) }
