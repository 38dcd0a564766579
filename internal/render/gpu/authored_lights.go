package gpu

import (
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// A stageLight is a light as Doom 3 describes one: an image, thrown by three planes, and dimmed along a fourth.
type stageLight struct {
	lamp      *stream.Lamp
	origin    geom.Vec3
	radius    float32
	color     geom.Vec3
	planes    [4]vec4 // S, T, Q and falloff, in the world
	projected bool
	sides     [4]geom.Plane // a projector's
}

func (l *stageLight) reaches(b geom.Box) bool {
	for i := 0; l.projected && i < len(l.sides); i++ {
		if front, _ := l.sides[i].Sides(b); !front {
			return false
		}
	}
	return distanceSquared(l.origin, b) < l.radius*l.radius
}

// findLights lists the lights that shine all round, and then the projectors.
func (a *authored) findLights(s *stream.Scene) {
	lamps, context := a.tailor.worn.source.Lamps, &a.scratch.context
	a.lights = a.lights[:0]
	add := func(l stageLight, normals [4]geom.Vec3, atOrigin vec4) {
		if l.lamp == nil || !(l.radius > 0) || !l.lamp.Condition.Holds(context) {
			return
		}
		for i, normal := range normals {
			l.planes[i] = widen(normal, atOrigin[i]-normal.Dot(l.origin))
		}
		thrown := l.planes
		for i, row := range l.lamp.TextureMatrix(context) {
			for j := range row {
				l.planes[i][j] = row[0]*thrown[0][j] + row[1]*thrown[1][j] + row[3]*thrown[2][j]
			}
		}
		for i := range l.color {
			l.color[i] *= float32(l.lamp.Color[i].Eval(context))
		}
		a.lights = append(a.lights, l)
	}
	context.Parms = s.Parms(stream.Entity{}, 1)
	for _, l := range s.Lights[:min(len(s.Lights), stream.MaxLights)] {
		half := 0.5 / l.Radius
		add(stageLight{lamp: lamps[stream.PointLamp], origin: l.Origin, radius: l.Radius, color: l.Color},
			[4]geom.Vec3{{half, 0, 0}, {0, half, 0}, {}, {0, 0, half}}, vec4{0.5, 0.5, 1, 0.5})
	}
	for _, p := range s.Projectors[:min(len(s.Projectors), stream.MaxProjectors)] {
		lens := stream.Camera{Origin: p.Origin, Angles: p.Angles, FovX: p.Fov, FovY: p.Fov}
		forward, right, up := geom.Basis(p.Angles)
		forward, spread := forward.Scale(1/p.Range), 0.5/(stream.TanHalf(p.Fov)*p.Range)
		corner := geom.Vec3{1, stream.TanHalf(p.Fov), stream.TanHalf(p.Fov)}
		context.Parms = s.Parms(p.Entity, 1)
		add(stageLight{lamp: lamps[p.Lamp], origin: p.Origin, radius: p.Range * corner.Length(), color: geom.Vec3{1, 1, 1}, projected: true, sides: lens.Frustum()},
			[4]geom.Vec3{right.Scale(spread).AddScaled(0.5, forward), up.Scale(-spread).AddScaled(0.5, forward), forward, forward}, vec4{})
	}
}
