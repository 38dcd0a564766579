package predict

import (
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Obstacles is a client's copy of what can be run into. Each body's Entity is the negative of its Number, the server's.
type Obstacles struct {
	Space *collide.Space

	bodies []*collide.Body // the first few are in use
	inUse  int
}

// NewObstacles returns the walls of a level whose models are given as the server
// numbers them: for each, which of the map's it is, or -1.
func NewObstacles(level *bsp.File, submodels []int) *Obstacles {
	shapes := collide.NewModels(level)
	space := collide.NewSpace(&collide.Body{V: &vm.Fields{Solid: vm.SolidBSP, MoveType: vm.MovePush, ModelIndex: 1}}, &shapes[0])
	space.Models = make([]*collide.Model, len(submodels))
	for i, submodel := range submodels {
		if submodel >= 0 {
			space.Models[i] = &shapes[submodel]
		}
	}
	return &Obstacles{Space: space}
}

// Place puts the solid entities where the server has said, less the player self, whose state is base.
func (o *Obstacles) Place(entities []delta.Entity, self int, base *delta.Body) {
	space := o.Space
	for _, b := range o.bodies[:o.inUse] {
		space.Unlink(b)
	}
	o.inUse = 0
	for i := range entities {
		e := &entities[i]
		v := vm.Fields{Origin: e.Origin, Solid: vm.SolidBox, Box: e.Shape.Box()}
		switch {
		case e.Shape == delta.Intangible || e.Entity == self || e.Entity == 0:
			continue
		case e.Shape != delta.Brush:
		case int(e.Model) >= len(space.Models) || space.Models[e.Model] == nil:
			continue
		default:
			v.Solid, v.MoveType, v.ModelIndex, v.Box = vm.SolidBSP, vm.MovePush, float32(e.Model), space.Models[e.Model].Bounds
		}
		if e.Entity == int(base.Ground) {
			v.Origin = base.GroundOrigin // a rounded one could leave the player stuck in it
		}
		if o.inUse == len(o.bodies) {
			o.bodies = append(o.bodies, &collide.Body{V: new(vm.Fields)})
		}
		b := o.bodies[o.inUse]
		v.Size = v.Box.Max.Sub(v.Box.Min)
		*b.V, b.Number, b.Entity = v, int32(e.Entity), vm.Entity(-e.Entity)
		space.Link(b)
		o.inUse++
	}
}

// Mover returns one for the space, which ignores what a move runs into: touching things is for the server.
func (o *Obstacles) Mover() move.Mover { return move.Mover{Space: o.Space, Events: quiet{}} }

type quiet struct{}

func (quiet) Moved(*collide.Body)       {}
func (quiet) Impact(_, _ *collide.Body) {}

// Rules returns the settings of movement that the server has reported.
func Rules(b *delta.Body) move.Rules {
	return move.Rules{
		Gravity: b.Gravity, MaxVelocity: b.MaxVelocity, Friction: b.Friction, EdgeFriction: b.EdgeFriction, StopSpeed: b.StopSpeed,
		MaxSpeed: b.MaxSpeed, Accelerate: b.Accelerate, RollAngle: b.RollAngle, RollSpeed: b.RollSpeed, NoStep: b.NoStep != 0,
	}
}
