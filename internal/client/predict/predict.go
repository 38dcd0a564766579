// Package predict shows a player moving before the server has heard of it.
//
// Each move is numbered and kept. The server reports the player's exact state
// after some move; the client starts from that and runs the later moves again,
// through the server's own movement code, against its own copy of the walls.
// While nothing else interferes the two agree to the bit. When something does
// (a blast, a teleporter, a mod's own ideas) the difference is shown as a short
// glide, not a jump. NetQuake has no counterpart; QuakeWorld's is cl_pred.c.
package predict

import (
	"math"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/vm"
)

// kept is how many moves can be waiting for the server: 1.8 seconds' worth.
const kept = 128

// Predictor follows one player through one level.
type Predictor struct {
	// Miss is how far the last state from the server was from what had been predicted for that move.
	Miss float32

	mover     move.Mover
	player    collide.Body
	obstacles *Obstacles

	moves   [kept]protocol.Move
	origins [kept]geom.Vec3 // as first predicted after each
	newest  uint16
	sent    int
	recent  []protocol.Move

	base     delta.Body
	active   bool
	previous geom.Vec3 // the origin before the newest move
	glide    geom.Vec3 // from the predicted origin to the one shown
}

// New returns a predictor for a level, whose models are given as for NewObstacles.
func New(level *bsp.File, submodels []int) *Predictor {
	p := &Predictor{player: collide.Body{V: new(vm.Fields), Number: 1, Entity: 1}, obstacles: NewObstacles(level, submodels)}
	p.mover = p.obstacles.Mover()
	return p
}

// Add takes the next move, and returns the packet that carries it to the server.
func (p *Predictor) Add(m protocol.Move, frame uint16) delta.Moves {
	p.newest, p.sent = p.newest+1, p.sent+1
	p.moves[p.newest%kept] = delta.Round(m)
	if p.active = p.active && p.Waiting() < kept; p.active {
		p.step(p.newest)
	}
	p.origins[p.newest%kept] = p.player.V.Origin
	p.recent = p.recent[:0]
	for back := min(p.sent, delta.Redundancy) - 1; back >= 0; back-- {
		p.recent = append(p.recent, p.moves[(p.newest-uint16(back))%kept])
	}
	return delta.Moves{Frame: frame, Newest: p.newest, List: p.recent}
}

// Waiting returns the number of moves whose outcome the server has yet to report.
func (p *Predictor) Waiting() int { return int(p.newest - p.base.Move) }

// Correct starts again from the server's word. ground gives where an entity is shown now.
func (p *Predictor) Correct(body *delta.Body, entities []delta.Entity, self int, ground func(entity int) geom.Vec3) {
	if *body == p.base {
		return
	}
	wasActive, before := p.active && !teleported(&p.base, body), p.player.V.Origin.Add(p.carried(ground))
	if p.base = *body; p.active && p.Waiting() < kept {
		p.Miss = body.Origin.Sub(p.origins[body.Move%kept]).Length()
	}
	if p.active = body.MoveType == vm.MoveWalk && body.Tick > 0 && p.Waiting() < kept; !p.active {
		p.glide = geom.Vec3{}
		return
	}
	p.obstacles.Place(entities, self, body)
	p.restore(body)
	for n := body.Move; n != p.newest; n++ {
		p.step(n + 1)
	}
	if p.glide = p.glide.Add(before.Sub(p.player.V.Origin.Add(p.carried(ground)))); !wasActive {
		p.glide = geom.Vec3{}
	}
}

// teleported reports whether the player has gone farther between two reports than it could have by moving. That is meant to be seen.
func teleported(from, to *delta.Body) bool {
	const slack = 48 // a stair, and a change of speed in between
	seconds := float32(to.Move-from.Move) * to.Tick
	return to.Origin.Sub(from.Origin).Length() > slack+max(from.Velocity.Length(), to.Velocity.Length())*seconds
}

// carried returns how far the ground has moved since the server's report. The
// moves are run as if it stood still, and the player is shown moving with it.
func (p *Predictor) carried(ground func(entity int) geom.Vec3) geom.Vec3 {
	if p.base.Ground == 0 {
		return geom.Vec3{}
	}
	return ground(int(p.base.Ground)).Sub(p.base.GroundOrigin)
}

func (p *Predictor) restore(b *delta.Body) {
	*p.player.V = vm.Fields{
		Origin: b.Origin, OldOrigin: b.Origin, Velocity: b.Velocity, Angles: b.Angles, PunchAngle: b.Punch, MoveDir: b.MoveDir,
		Flags: b.Flags, WaterLevel: b.WaterLevel, WaterType: b.WaterType, TeleportTime: b.HeldFor,
		Box: b.Box, Size: b.Box.Max.Sub(b.Box.Min), ViewOffset: geom.Vec3{2: b.ViewHeight},
		MoveType: vm.MoveWalk, Solid: vm.SolidSlideBox, Health: 1,
	}
	p.previous, p.mover.Time, p.mover.Interval = b.Origin, 0, float64(b.Tick)
	if b.Tick == float32(protocol.TickSeconds) {
		p.mover.Interval = protocol.TickSeconds // the server's is in double precision
	}
	p.mover.Rules = Rules(b)
}

// step runs one move, in the order in which the server does.
func (p *Predictor) step(number uint16) {
	m, v := &p.moves[number%kept], p.player.V
	p.previous, v.ViewAngles = v.Origin, m.Angles
	p.mover.Play(&p.player, move.Wish{Forward: m.Forward, Side: m.Side, Up: m.Up}, m.Buttons&protocol.ButtonJump != 0, p.base.GravityScale)
	p.mover.Time += p.mover.Interval
}

// Pose is the player as predicted.
type Pose struct {
	Origin, Velocity geom.Vec3
	OnGround         bool
}

// Show returns the player in a frame that lasts for seconds and is the fraction blend
// through the newest move, unless it is dead or otherwise not its own master.
func (p *Predictor) Show(blend, seconds float32, ground func(entity int) geom.Vec3) (pose Pose, ok bool) {
	const halfLife = 0.05
	v := p.player.V
	p.glide = p.glide.Scale(float32(math.Exp2(-float64(seconds) / halfLife)))
	return Pose{p.previous.Lerp(v.Origin, blend).Add(p.carried(ground)).Add(p.glide), v.Velocity, v.Has(vm.FlagOnGround)}, p.active
}
