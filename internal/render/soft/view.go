package soft

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// A point is a place as the camera sees it: w units along the line of sight,
// at pixel (x/w, y/w). Pixels' middles have whole coordinates.
type point struct{ x, y, w float32 }

// A space is the camera as it appears in some model's coordinates.
type space struct {
	eye     geom.Vec3
	x, y, w geom.Vec3 // dotted with a position from the eye, they give a point
	// Pixel (x, y) looks along ray + x rayX + y rayY, which is one unit of w long.
	ray, rayX, rayY geom.Vec3
}

// dot is geom's without the rounding that simulation needs, which would keep it from being inlined.
func dot(a *geom.Vec3, x, y, z float32) float32 { return a[0]*x + a[1]*y + a[2]*z }

func (s *space) project(p *geom.Vec3) point {
	x, y, z := p[0]-s.eye[0], p[1]-s.eye[1], p[2]-s.eye[2]
	return point{dot(&s.x, x, y, z), dot(&s.y, x, y, z), dot(&s.w, x, y, z)}
}

// along returns how far each pixel's ray goes along an axis.
func (s *space) along(x, y, z float32) lanes.Plane {
	return lanes.Plane{DX: dot(&s.rayX, x, y, z), DY: dot(&s.rayY, x, y, z), C: dot(&s.ray, x, y, z)}
}

// within returns the space of something placed by a transform whose axes are at right angles.
func (s *space) within(t *stream.Transform) space {
	row := func(v geom.Vec3) geom.Vec3 { return geom.Vec3{v.Dot(t.Axes[0]), v.Dot(t.Axes[1]), v.Dot(t.Axes[2])} }
	return space{
		eye: undo(t, s.eye.Sub(t.Origin)), x: row(s.x), y: row(s.y), w: row(s.w),
		ray: undo(t, s.ray), rayX: undo(t, s.rayX), rayY: undo(t, s.rayY),
	}
}

// undo takes a direction from the world into a transform's axes.
func undo(t *stream.Transform, v geom.Vec3) (local geom.Vec3) {
	for i, axis := range t.Axes {
		local[i] = v.Dot(axis) / axis.Dot(axis)
	}
	return local
}

// A box is lined up with the axes.
type box struct{ center, extent geom.Vec3 }

func boxOf(b geom.Box) box { return box{b.Center(), b.Max.Sub(b.Min).Scale(0.5)} }

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

func absolute(v geom.Vec3) geom.Vec3 { return geom.Vec3{abs(v[0]), abs(v[1]), abs(v[2])} }

// placed returns a box in the world that holds one in a model's space.
func (b *box) placed(t *stream.Transform) box {
	placed := box{center: t.Apply(b.center)}
	for i, axis := range t.Axes {
		placed.extent = placed.extent.AddScaled(b.extent[i], absolute(axis))
	}
	return placed
}

func (b *box) distanceSquared(p geom.Vec3) (sum float32) {
	for i := range p {
		if outside := abs(p[i]-b.center[i]) - b.extent[i]; outside > 0 {
			sum += outside * outside
		}
	}
	return sum
}

// A ruler measures boxes along one direction.
type ruler struct{ along, reach geom.Vec3 }

func rulerOf(along geom.Vec3) ruler { return ruler{along, absolute(along)} }

// view is the camera, and all else that is the same for the whole frame.
type view struct {
	space
	viewport           image.Rectangle // empty if there is no scene
	centerX, centerY   float32
	focalX, focalY     float32 // pixels to a unit, one unit away
	near, far          float32
	across, down, into ruler

	fog     lanes.Fog
	skyFog  lanes.Tint
	filters lanes.Planes // only what chooses mipmap levels
}

func (v *view) set(f *stream.Frame) {
	s := &f.Scene
	if v.viewport = s.Viewport.Intersect(image.Rect(0, 0, f.Width, f.Height)); !f.HasScene || v.viewport.Empty() {
		v.viewport = image.Rectangle{}
		return
	}
	v.setCamera(&s.Camera)

	// Mappers' densities are for GL's exp2 fog over 64 units. Ironwail measures
	// distance from the eye rather than depth, and thins the fog to make up for it.
	density := s.Fog.Density * 0.85 / 64
	v.fog = lanes.Fog{
		ScaleX: 1 / v.focalX, BiasX: -v.centerX / v.focalX, ScaleY: 1 / v.focalY, BiasY: -v.centerY / v.focalY,
		Density: density * density, Color: pack(s.Fog.Color.Scale(255)),
	}
	v.skyFog = tintOf(s.Fog.Color, s.Sky.Fog, [4]float32{})

	// As GPUs do, mix two mipmaps only about half way between them, which spares most pixels the second.
	v.filters = lanes.Planes{Slant: 1, Steepness: 3, DepthScale: 1, Density: float32(math.Exp2(2 * float64(f.Settings.Filter.Bias)))}
	if f.Settings.Filter.Anisotropy > 1 {
		v.filters.Slant = 1.0 / (mostAnisotropy * mostAnisotropy)
	}
	if !f.Settings.Filter.LinearMips {
		v.filters.Steepness = 512
	}
}

// mostAnisotropy is how much sharper a mipmap is chosen for a face seen at a
// slant. A GPU would also take more samples, without which going further shimmers.
const mostAnisotropy = 2

func (v *view) setCamera(c *stream.Camera) {
	forward, right, up := geom.Basis(c.Angles)
	width, height := float32(v.viewport.Dx()), float32(v.viewport.Dy())
	v.centerX, v.centerY = float32(v.viewport.Min.X)+(width-1)/2, float32(v.viewport.Min.Y)+(height-1)/2
	v.focalX, v.focalY = width/2/stream.TanHalf(c.FovX), height/2/stream.TanHalf(c.FovY)
	v.near, v.far = c.Near, c.Far
	across, down := right.Scale(v.focalX), up.Scale(-v.focalY)
	v.across, v.down, v.into = rulerOf(across), rulerOf(down), rulerOf(forward)
	v.space = space{
		eye: c.Origin, x: across.AddScaled(v.centerX, forward), y: down.AddScaled(v.centerY, forward), w: forward,
		rayX: right.Scale(1 / v.focalX), rayY: up.Scale(-1 / v.focalY),
	}
	v.ray = forward.AddScaled(-v.centerX, v.rayX).AddScaled(-v.centerY, v.rayY)
}

// measure returns where a box's middle lies along a ruler from the eye, and how far it reaches either side.
func (v *view) measure(r *ruler, b *box) (middle, reach float32) {
	return dot(&r.along, b.center[0]-v.eye[0], b.center[1]-v.eye[1], b.center[2]-v.eye[2]), dot(&r.reach, b.extent[0], b.extent[1], b.extent[2])
}

// cover returns the part of an area that holds all that shows of a box in the world, and the box's least w.
func (v *view) cover(b *box, area image.Rectangle) (_ image.Rectangle, nearest float32) {
	middle, reach := v.measure(&v.into, b)
	nearest, farthest := middle-reach, middle+reach
	if nearest < v.near {
		nearest = v.near
	}
	if shows := nearest <= farthest && nearest < v.far; !shows {
		return image.Rectangle{}, 0
	}
	large, small := 1/nearest, 1/farthest
	pixels := func(r *ruler, center float32, first, end int) (int, int) {
		middle, reach := v.measure(r, b)
		low, high := (middle-reach)*small, (middle+reach)*small
		if low < 0 {
			low = (middle - reach) * large
		}
		if high > 0 {
			high = (middle + reach) * large
		}
		return ceilWithin(center+low-1, first, end), ceilWithin(center+high+1, first, end)
	}
	area.Min.X, area.Max.X = pixels(&v.across, v.centerX, area.Min.X, area.Max.X)
	area.Min.Y, area.Max.Y = pixels(&v.down, v.centerY, area.Min.Y, area.Max.Y)
	return area, nearest
}

// ceilWithin returns the first pixel at or after a place, from low to high. NaN gives low.
func ceilWithin(v float32, low, high int) int {
	switch {
	case v >= float32(high):
		return high
	case v > float32(low):
		return high - int(float64(high)-float64(v))
	}
	return low
}
