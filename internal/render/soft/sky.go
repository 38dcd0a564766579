package soft

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
)

const radiansInTurn = 2 * math.Pi

// cycle returns how far a time is through a period, from 0 to 1.
func cycle(time, period float64) float32 { return float32(time/period - math.Floor(time/period)) }

// dressSky makes U, V and T the direction of each pixel in the world, since the sky is the same wherever its face is.
func (p *painter) dressSky(clouds *texture) {
	v, planes := &p.view, &p.planes
	planes.HasT, planes.Finest, planes.Coarsest = true, 1, 1
	linear := p.frame.Settings.Filter.Linear
	if p.frame.Scene.Sky.HasBox() {
		planes.U, planes.V, planes.T = v.along(0, -1, 0), v.along(0, 0, 1), v.along(1, 0, 0)
		p.paint = paint{look: lookSkybox, unfogged: true, picture: &p.assets.skybox.Picture, mapping: lanes.Mapping{
			ScaleU: 0.5, ScaleV: 0.5, BiasU: 0.5, BiasV: 0.5, Mipmapped: lanes.On, Linear: linear,
		}}
		return
	}
	back, front := clouds.picture(formSkyBack), clouds.picture(formSkyFront)
	if p.frame.Settings.OnlyLightmaps {
		back = p.pictureFor(clouds, false)
		front = back
	}
	const repeats = 189.0 / 64
	planes.U, planes.V, planes.T = v.along(1, 0, 0), v.along(0, 1, 0), v.along(0, 0, 3)
	p.paint = paint{
		look: lookClouds, unfogged: true, picture: &back.Picture, clouds: &front.Picture,
		mapping: lanes.Mapping{ScaleU: repeats, ScaleV: repeats, Repeat: lanes.On, Linear: linear},
	}
}

// Two layers of cloud drift over a dome a third as high as it is wide.
func (p *painter) colorClouds() {
	b, m, scene := &p.batch, &p.paint.mapping, &p.frame.Scene
	b.Normalize()
	m.BiasU, m.BiasV = cycle(scene.Time, 16), cycle(scene.Time, 16)
	b.Sample(&b.Color, p.paint.picture, m)
	m.BiasU, m.BiasV = cycle(scene.Time, 8), cycle(scene.Time, 8)
	b.Sample(&b.Extra, p.paint.clouds, m)
	b.Over(share(scene.Sky.Alpha))
	p.fogSky()
}

func (p *painter) colorSkybox() {
	if b := &p.batch; p.frame.Scene.Sky.Wind == (geom.Vec3{}) {
		b.Cube()
		b.Sample(&b.Color, p.paint.picture, &p.paint.mapping)
	} else {
		p.colorWindySkybox()
	}
	p.fogSky()
}

// Wind slides two copies of the box along, half a period apart. Each fades out before it jumps back.
func (p *painter) colorWindySkybox() {
	b, sky, count := &p.batch, &p.frame.Scene.Sky, p.batch.N*lanes.Width
	b.Normalize()
	u, v, t := b.U, b.V, b.T
	copyAt := func(shift float32, out *lanes.Colors) {
		wind := sky.Wind.Scale(shift)
		for i := range count {
			b.U[i], b.V[i], b.T[i] = u[i]-wind[1], v[i]+wind[2], t[i]+wind[0]
		}
		b.Cube()
		b.Sample(out, p.paint.picture, &p.paint.mapping)
	}
	var other lanes.Colors
	shift := sky.WindPhase - 0.5
	copyAt(0, &b.Color)
	copyAt(shift, &b.Extra)
	copyAt(cycle(float64(shift), 1)-0.5, &other)
	fade := share(abs(2 * shift))
	for i := range count {
		// Laying one over the other must leave each its own share.
		first, second := (b.Extra[i]>>24*(256-fade)+127)/255, (other[i]>>24*fade+127)/255
		b.Color[i] = lanes.Mix(lanes.Mix(b.Color[i], b.Extra[i], first*256/max(256-second, 1)), other[i], second)
	}
}

func (p *painter) fogSky() {
	if p.view.fog.Density > 0 {
		p.batch.TintRow(p.batch.Color[:p.batch.N*lanes.Width], &p.view.skyFog)
	}
}
