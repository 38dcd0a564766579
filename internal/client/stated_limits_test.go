package client

import (
	"fmt"
	"testing"

	"github.com/temblor-engine/temblor/internal/client/effects"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Limits: effects.MaxParticles, effects.MaxDecals, effects.MaxBeams, stream.MaxLights.
func TestEffectsStopAtTheirLimits(t *testing.T) {
	s := joined(t, "")
	e, spot := effects.New(s.level.assets.World()), geom.Vec3{64, 0, 1}
	for i := range 3000 {
		if i < 20 {
			e.Explosion(spot)
		}
		e.Mark(spot, 4, 1)
		e.AddBeam(effects.Beam{Owner: i})
	}
	got := [...]int{len(e.AppendParticles(nil, new(stream.Palette))), len(e.AppendDecals(nil)), len(e.Beams())}
	if want := [...]int{16384, 2048, 32}; got != want {
		t.Errorf("particles, marks and beams are %d, want %d", got, want)
	}
	e.Time = 1
	for i := range 100 {
		e.AddLight(i+1, spot, 100, 1)
	}
	if lights := e.AppendLights(nil, new([4]geom.Plane)); len(lights) != 64 {
		t.Errorf("%d lights shine", len(lights))
	}
}

// Limits: client.MaxProps.
func TestAShotHoldsOnlySoManyProps(t *testing.T) {
	s := joined(t, "")
	s.ClearShot()
	for i := range 16385 {
		s.Show(new(Prop), i, s.level.look(2), thing(0, 64, 0).EntityState)
	}
	if shown := len(s.level.direction.props); shown != 16384 {
		t.Errorf("%d are shown", shown)
	}
}

// Limits: stream.MaxProjectors.
func TestTheNearestProjectorsAreKept(t *testing.T) {
	s := joined(t, "")
	for i := range 40 {
		s.level.shaded = append(s.level.shaded, shaded{100 + i, protocol.Shading{Lamp: fmt.Sprint(i), Placed: true, Origin: geom.Vec3{float32(500 - 10*i)}}})
	}
	if got := s.scene().Projectors; len(got) != 32 || got[0].Lamp != "39" || got[31].Lamp != "8" {
		t.Errorf("the projectors are %v", got)
	}
}
