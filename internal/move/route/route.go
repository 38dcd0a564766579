// Package route finds a walking monster's way to a goal.
//
// The 2021 re-release ships a hand-made graph for each of its levels. Other maps
// have none, so this package makes one as it goes: it lays a lattice over the
// level, and asks the collision code whether the monster could take each step,
// the first time that a search wants to know. Whatever a monster can walk, stairs,
// ramps and bridges too, is therefore in the graph, and nothing else is. When a
// door or a lift moves, the steps near it are forgotten.
//
// The work in a tick is limited by count and not by time, so a game is the same
// on every machine. The C engines have no counterpart.
package route

import (
	"math"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Result is what came of a step, as the re-release's logic numbers it.
type Result int

// The results. Only with InProgress has the monster been moved or turned.
const (
	NoPath     Result = iota
	AtGoal            // it is next to the goal
	AtPathsEnd        // the goal has moved a little; it can be approached directly
	Blocked           // by something that is not part of the level
	InProgress
)

const (
	// What all monsters together may do in one tick: about a millisecond of each.
	probesPerTick, visitsPerTick = 1000, maxVisits
	// patience is the seconds for which a monster does not search again after finding no way.
	patience = 1
	// foresight is how many spots ahead a monster looks for a straight line, which hides the lattice.
	foresight = 6
	// maxSizes is the most sizes of monster whose ground is remembered.
	maxSizes = 16
	// worldSize is past any coordinate that a protocol can carry.
	worldSize = 1 << 24
)

// Planner steers the monsters of one level.
type Planner struct {
	mover   *move.Mover
	grounds map[geom.Box]*ground
	plans   map[*collide.Body]*plan
	movers  map[*collide.Body]sighting

	now, surveyedAt float64
	probes, visits  int // left for this tick
	searches        uint32
	frontier        frontier
}

// sighting is where a moving part of the level was last seen.
type sighting struct {
	box geom.Box
	at  float64
}

// plan is one monster's way.
type plan struct {
	goal    geom.Vec3
	path    []geom.Vec3
	passed  int // the spot that it is nearest to
	retryAt float64
}

// NewPlanner returns a planner for the bodies of a mover's space.
func NewPlanner(mover *move.Mover) *Planner {
	return &Planner{
		mover: mover, now: -1, surveyedAt: -1,
		grounds: map[geom.Box]*ground{}, plans: map[*collide.Body]*plan{}, movers: map[*collide.Body]sighting{},
	}
}

func isInWorld(p geom.Vec3) bool {
	return abs(p[0]) < worldSize && abs(p[1]) < worldSize && abs(p[2]) < worldSize
}

// Walk moves a monster up to a distance along a shortest way to the goal.
func (p *Planner) Walk(b *collide.Body, goal geom.Vec3, distance float32) Result {
	v := b.V
	if !v.Has(vm.FlagOnGround) || v.Has(vm.FlagFly|vm.FlagSwim) || !isInWorld(goal) || !isInWorld(v.Origin) || !move.IsFinite(distance) {
		return NoPath
	}
	if p.now != p.mover.Time {
		p.now, p.probes, p.visits = p.mover.Time, probesPerTick, visitsPerTick
	}
	g := p.groundFor(v.Box)
	if g.reaches(v.Origin, goal) {
		return AtGoal
	}
	way := p.plans[b]
	if way == nil {
		way = new(plan)
		p.plans[b] = way
	}
	if !way.holds(v.Origin, goal) && !p.replan(way, g, v.Origin, goal) {
		return NoPath
	}
	return p.follow(b, way, g, distance)
}

func (p *Planner) groundFor(box geom.Box) *ground {
	g := p.grounds[box]
	if g == nil {
		if len(p.grounds) == maxSizes {
			clear(p.grounds)
		}
		g = newGround(p, box)
		p.grounds[box] = g
	}
	return g
}

// holds notes how far the monster has come, and reports whether it is still on a way that leads to about the right place.
func (w *plan) holds(origin, goal geom.Vec3) bool {
	if len(w.path) == 0 {
		return false
	}
	gap := func(i int) float32 { return w.path[i].Sub(origin).Length() }
	for i, end := w.passed+1, min(w.passed+2*foresight, len(w.path)); i < end; i++ {
		if gap(i) <= gap(w.passed) {
			w.passed = i
		}
	}
	// The farther off the goal is, the less it matters where exactly.
	return gap(w.passed) < 3*pitch && goal.Sub(w.goal).Length() < float32(2+(len(w.path)-w.passed)/4)*pitch
}

func (p *Planner) replan(w *plan, g *ground, origin, goal geom.Vec3) bool {
	if w.path = w.path[:0]; p.now < w.retryAt || p.probes <= 0 || p.visits <= 0 {
		return false
	}
	p.survey()
	var result outcome
	if w.path, result = g.search(w.path, origin, goal); result == noWay {
		w.retryAt = p.now + patience
	}
	w.goal, w.passed = goal, 0
	return result == found
}

// survey forgets the ground round each part of the level that has moved, come or gone.
func (p *Planner) survey() {
	if p.surveyedAt == p.now {
		return
	}
	p.surveyedAt = p.now
	forget := func(box geom.Box) {
		for _, g := range p.grounds {
			g.forget(box)
		}
	}
	for b := range p.mover.Space.Filed {
		if b.V.Solid != vm.SolidBSP {
			continue
		}
		last, known := p.movers[b]
		if p.movers[b] = (sighting{b.V.AbsBox, p.now}); known && last.box == b.V.AbsBox {
			continue
		}
		if forget(b.V.AbsBox); known {
			forget(last.box)
		}
	}
	for b, last := range p.movers {
		if last.at != p.now {
			forget(last.box)
			delete(p.movers, b)
		}
	}
}

func (p *Planner) follow(b *collide.Body, w *plan, g *ground, distance float32) Result {
	v, last := b.V, len(w.path)-1
	if w.passed == last && across(v.Origin, w.path[last]) < 1 {
		w.path = w.path[:0]
		return AtPathsEnd
	}
	aim := min(w.passed+foresight, last)
	for aim >= w.passed && !g.isClear(v.Origin, w.path[aim]) {
		aim--
	}
	if aim < w.passed || across(v.Origin, w.path[aim]) < 1 {
		// Two spots can have a corner or a crack between them, which a whole step passes over.
		for _, spot := range [...]geom.Vec3{w.path[min(w.passed+1, last)], w.path[w.passed]} {
			if gap := across(v.Origin, spot); distance > 0 && gap >= 1 && gap < longestStep && p.mover.Step(b, nil, bearing(v.Origin, spot), gap) {
				return InProgress
			}
		}
		w.path = w.path[:0] // a door has closed
		return Blocked
	}
	yaw := bearing(v.Origin, w.path[aim])
	v.IdealYaw = geom.AngleMod(yaw)
	move.Turn(v)
	// It slows while it turns, but never stops: its logic may be turning it the other way.
	facing := float32(math.Cos(float64(v.Angles[geom.Yaw]-yaw) * math.Pi / 180))
	left, result := min(distance*max(facing, 0.25), across(v.Origin, w.path[aim])), Blocked
	// A long stride is taken in parts, or it could not climb stairs.
	for ; left > 0 && !b.Free && p.mover.Step(b, nil, yaw, min(left, pitch)); left -= pitch {
		result = InProgress
	}
	if distance <= 0 {
		return InProgress
	}
	// The line was tried only at intervals, and may graze a corner between two of them.
	if length := across(v.Origin, w.path[aim]); result == Blocked && !b.Free && p.mover.Step(b, nil, yaw, length/samples(length)) {
		return InProgress
	}
	return result
}

func bearing(from, to geom.Vec3) float32 {
	return float32(math.Atan2(float64(to[1]-from[1]), float64(to[0]-from[0])) * 180 / math.Pi)
}
