package route

import (
	"testing"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Limits: route.maxVisits.
func TestASearchOfAnEndlessFloorGivesUp(t *testing.T) {
	up := geom.Vec3{0, 0, 1}
	floor := &bsp.File{
		Planes:    []bsp.Plane{{Plane: geom.Plane{Normal: up}, Type: 2}, {Plane: geom.Plane{Normal: up, Dist: 24}, Type: 2}},
		Nodes:     []bsp.Node{{Children: [2]int32{^1, ^0}}},
		Leaves:    []bsp.Leaf{{Contents: bsp.Solid}, {Contents: bsp.Empty}},
		ClipNodes: []bsp.ClipNode{{Plane: 1, Children: [2]int32{int32(bsp.Empty), int32(bsp.Solid)}}},
		Models:    make([]bsp.Model, 1),
	}
	world := &collide.Body{V: &vm.Fields{Solid: vm.SolidBSP, MoveType: vm.MovePush, ModelIndex: 1}}
	p := NewPlanner(&move.Mover{Space: collide.NewSpace(world, &collide.NewModels(floor)[0])})
	p.probes = 1 << 20 // so that it need not wait for the next tick
	_, result := p.groundFor(bsp.Hulls()[1]).search(nil, geom.Vec3{0, 0, 25}, geom.Vec3{0, 0, 1000})
	if result != noWay || p.visits != -16384 {
		t.Errorf("the outcome is %d after %d visits", result, -p.visits)
	}
}
