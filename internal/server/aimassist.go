package server

import (
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// NearestEnemy finds the living monster in plain sight that is closest to where a single player
// looks, and returns the way to its middle from the eye, and its half width. A client cannot
// tell a monster from a corpse. In a game with room for others it finds none, as that would be cheating.
func (s *Server) NearestEnemy(forward geom.Vec3) (way geom.Vec3, radius float32, ok bool) {
	const farthest, widest = 2048, 0.8 // the cosine of the angle past which it is no use to trace
	if !s.Active() || s.MaxClients() > 1 {
		return way, 0, false
	}
	w, best := s.World(), float32(widest)
	player := w.Edicts[1]
	eye := player.V.Origin.Add(player.V.ViewOffset)
	for _, e := range w.Edicts[2:] {
		if e.Free || !e.V.Has(vm.FlagMonster) || e.V.Health <= 0 || e.V.TakeDamage == 0 {
			continue
		}
		middle := e.V.Center()
		direction, distance := middle.Sub(eye).Normalize()
		if cosine := direction.Dot(forward); cosine > best && distance < farthest && w.Space.Line(eye, middle, collide.Everything, &player.Body).Hit == &e.Body {
			best, way, radius, ok = cosine, middle.Sub(eye), (e.V.Box.Max[0]-e.V.Box.Min[0])/2, true
		}
	}
	return way, radius, ok
}
