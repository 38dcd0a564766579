package world

import (
	"github.com/temblor-engine/temblor/internal/move/route"
	"github.com/temblor-engine/temblor/internal/vm"
)

// walkPath is the re-release's walkpathtogoal. Its logic falls back on movetogoal unless the path is being followed.
func (w *World) walkPath(m *vm.Machine) {
	if w.routes == nil {
		w.routes = route.NewPlanner(&w.Mover)
	}
	m.ReturnFloat(float32(w.routes.Walk(&w.self().Body, m.Vector(1), m.Float(0))))
}
