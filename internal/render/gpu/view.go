package gpu

import (
	"image"
	"math"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// view is the camera, and all else that is the same for the whole frame.
type view struct {
	record frameRecord

	viewport           image.Rectangle // empty if there is no scene
	eye                geom.Vec3
	forward, right, up geom.Vec3
	tanX, tanY, near   float32
	frustum            [4]geom.Plane
}

// Half the width of a particle near the eye.
const (
	squareParticle = 0.375
	roundParticle  = squareParticle * 1.27
)

func (v *view) set(f *stream.Frame, level *level) {
	r, s, settings := &v.record, &f.Scene, &f.Settings
	r.sceneSize = [2]float32{float32(f.Width), float32(f.Height)}
	r.gamma, r.contrast, r.lightCount, r.ceiling = settings.Gamma, settings.Contrast, 0, 1
	if v.viewport = s.Viewport.Intersect(image.Rect(0, 0, f.Width, f.Height)); !f.HasScene || v.viewport.Empty() {
		v.viewport = image.Rectangle{}
		return
	}
	v.setCamera(&s.Camera)
	v.setLights(s.Lights[:min(len(s.Lights), stream.MaxLights)], s.Camera.Far)
	r.time, r.styles = float32(s.Time), s.Styles
	r.luxelSize = [2]float32{1 / float32(level.lightmaps.Spec.Width), 1 / float32(level.lightmaps.Spec.Height)}

	// Mappers' densities are for GL's exp2 fog over 64 units. Ironwail measures
	// distance from the eye rather than depth, and thins the fog to make up for it.
	density := s.Fog.Density * 0.85 / 64
	r.fog = vec4{s.Fog.Color[0], s.Fog.Color[1], s.Fog.Color[2], density * density * math.Log2E}
	r.skyFog = geom.Clamp(s.Sky.Fog, 0, 1) * flag[float32](density > 0)
	r.skyAlpha, r.wind, r.windPhase = s.Sky.Alpha, s.Sky.Wind, s.Sky.WindPhase
	r.tint, r.mipBias, r.pixelSpan = tintOf(s.Blend), settings.Filter.Bias, 2*v.tanX/r.viewport[2]

	for i, channel := range settings.ClearColor {
		r.nothing[i] = float32(channel) / 255
	}
	r.dither = settings.Dither / (16 * 255) * r.tint[3]
	r.modelBrightness = 1 + flag[float32](settings.OverbrightModels)
	r.noLightmaps, r.litLiquids = flag[uint32](settings.NoLightmaps), flag[uint32](settings.LitLiquids)
	glow := flag[float32](settings.Fullbrights)
	r.texelScale, r.texelBias = vec4{1, 1, 1, glow}, vec4{3: 1 - glow}
	r.wallsGlow = flag[uint32](level.walls.glow && settings.Fullbrights && !settings.OnlyLightmaps)
	if settings.OnlyLightmaps {
		const grey = 127.0 / 255
		r.texelScale, r.texelBias = vec4{}, vec4{grey, grey, grey, 1}
	}
	size := float32(roundParticle)
	if settings.SquareParticles {
		size = squareParticle
	}
	r.particleSize = [2]float32{size / v.tanX, size / v.tanY}
}

// tintOf turns a colour and its opacity into what is added, and how much is kept.
func tintOf(blend [4]float32) vec4 {
	opacity := geom.Clamp(blend[3], 0, 1)
	return vec4{blend[0] * opacity, blend[1] * opacity, blend[2] * opacity, 1 - opacity}
}

// bytes returns as much of the record as the shaders will read.
func (v *view) bytes() []byte {
	r := &v.record
	if r.lightCount == 0 {
		return gpudev.BytesOf(r)[:unsafe.Offsetof(r.clusters)]
	}
	return gpudev.BytesOf(r)[:unsafe.Offsetof(r.lights)+uintptr(r.lightCount)*unsafe.Sizeof(r.lights[0])]
}

func (v *view) setCamera(c *stream.Camera) {
	v.eye, v.near, v.frustum = c.Origin, c.Near, c.Frustum()
	v.forward, v.right, v.up = geom.Basis(c.Angles)
	v.tanX, v.tanY = stream.TanHalf(c.FovX), stream.TanHalf(c.FovY)

	// Depth runs from 1 down to 0, where floats are finest, so its precision is even.
	r, slope := &v.record, c.Near/(c.Far-c.Near)
	for i := range 3 {
		r.project[i] = vec4{v.right[i] / v.tanX, v.up[i] / v.tanY, -slope * v.forward[i], v.forward[i]}
	}
	r.project[3] = vec4{2: slope * c.Far}
	for i, p := range v.frustum {
		r.frustum[i] = vec4{p.Normal[0], p.Normal[1], p.Normal[2]}
	}
	r.viewport = vec4{float32(v.viewport.Min.X), float32(v.viewport.Min.Y), float32(v.viewport.Dx()), float32(v.viewport.Dy())}
}

// setLights cuts the view into 32x32x32 clusters and finds each one's lights.
// It keeps a mask for each column, row and slice, which the shader intersects:
// 96 tests for each light in place of 32,768 (Drobot, "Improved Culling for
// Tiled and Clustered Rendering", 2017).
func (v *view) setLights(lights []stream.Light, far float32) {
	r := &v.record
	if r.lightCount = uint32(len(lights)); len(lights) == 0 {
		return
	}
	log2 := func(x float32) float32 { return float32(math.Log2(float64(x))) }
	perOctave := clusters / log2(far/v.near)
	r.clusterScale = vec4{clusters / r.viewport[2], clusters / r.viewport[3], perOctave, -perOctave * log2(v.near)}
	slice := func(depth float32) int32 {
		return geom.Clamp(geom.ToInt(perOctave*log2(max(depth/v.near, 1))), 0, clusters-1)
	}
	clear(r.clusters[:])
	for i, l := range lights {
		l.Origin = l.Origin.Sub(v.eye)
		r.lights[i] = l
		word, bit, depth := i/32, uint32(1)<<(i%32), l.Origin.Dot(v.forward)
		for n := slice(depth - l.Radius); n <= slice(depth+l.Radius); n++ {
			r.clusters[2*clusters+n][word] |= bit
		}
		for axis, a := range [2]struct{ offset, tan float32 }{{l.Origin.Dot(v.right), v.tanX}, {-l.Origin.Dot(v.up), v.tanY}} {
			// beyond is how far the light is past the plane where cell n starts.
			beyond := func(n int) float32 {
				slope := (2*float32(n)/clusters - 1) * a.tan
				return (a.offset - slope*depth) / float32(math.Sqrt(float64(1+slope*slope)))
			}
			for n, start := 0, beyond(0); n < clusters; n++ {
				end := beyond(n + 1)
				if start > -l.Radius && end < l.Radius {
					r.clusters[axis*clusters+n][word] |= bit
				}
				start = end
			}
		}
	}
}

// sees reports whether some of a box is inside the frustum.
func (v *view) sees(b geom.Box) bool {
	for i := range v.frustum {
		p := &v.frustum[i]
		var reach float32
		for axis, n := range &p.Normal {
			if n < 0 {
				reach += n * b.Min[axis]
			} else {
				reach += n * b.Max[axis]
			}
		}
		if reach < p.Dist {
			return false
		}
	}
	return true
}

// cover returns a rectangle of the picture that holds all that shows of a box.
func (v *view) cover(b geom.Box) image.Rectangle {
	center, extent := b.Center().Sub(v.eye), b.Max.Sub(b.Min).Scale(0.5)
	span := func(axis geom.Vec3) (lo, hi float32) {
		reach := extent.Dot(abs(axis))
		return center.Dot(axis) - reach, center.Dot(axis) + reach
	}
	nearest, farthest := span(v.forward)
	if nearest = max(nearest, v.near); farthest < nearest {
		return image.Rectangle{}
	}
	pixels := func(axis geom.Vec3, tan float32, size int) (first, end int) {
		lo, hi := span(axis)
		pixel := func(slope float32) int { return int(geom.Clamp(0.5+0.5*slope/tan, 0, 1) * float32(size)) }
		return pixel(min(lo/nearest, lo/farthest)) - 1, pixel(max(hi/nearest, hi/farthest)) + 2
	}
	left, right := pixels(v.right, v.tanX, v.viewport.Dx())
	top, bottom := pixels(v.up.Neg(), v.tanY, v.viewport.Dy())
	return image.Rect(left, top, right, bottom).Add(v.viewport.Min).Intersect(v.viewport)
}

func abs(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{max(v[0], -v[0]), max(v[1], -v[1]), max(v[2], -v[2])}
}

// setPicture fills in what the record says of the finished picture.
func (v *view) setPicture(f *stream.Frame) {
	r, retro := &v.record, &f.Settings.Retro
	sampling, _ := f.Sampling()
	r.size, r.pixelSize, r.samples = [2]float32{float32(f.Width), float32(f.Height)}, uint32(sampling.PixelSize), uint32(sampling.Samples)
	r.paletteTint, r.paletteDither = tintOf(retro.Blend), retro.Dither
	r.grain, r.fogDither, r.affineSkins = retro.Grain, retro.FogDither, flag[uint32](retro.AffineSkins)
	r.blockyLight, r.bandedLight = flag[uint32](retro.BlockyLight), flag[uint32](retro.BandedLight)
}
