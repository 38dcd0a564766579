package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/temblor-engine/temblor/bench/logic/arena"
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/vm"
)

// errands are what a player must do in lq_e0m1, in order.
var errands = []struct {
	name   string
	at     geom.Vec3
	linger float64 // seconds
	leap   bool    // it is straight ahead, over any gaps
}{
	{name: "the slime", at: geom.Vec3{680, -672, -248}, linger: 0.5},
	{name: "the gold key", at: geom.Vec3{160, -672, -248}, leap: true, linger: 3},
	{name: "the bank", at: geom.Vec3{640, -672, -248}, leap: true},
	{name: "the hall of the lift", at: geom.Vec3{300, 0, -248}, linger: 3},
	{name: "the lift", at: geom.Vec3{256, 128, -248}, leap: true, linger: 2.5},
	{name: "the button", at: geom.Vec3{-262, 848, 208}, linger: 1},
	{name: "the exit", at: geom.Vec3{-1408, 704, 224}, linger: 0.5},
}

// A runner plays by a player's controls alone, though it reads the level to find its way.
type runner struct {
	*servertest.Game
	me       *vm.Fields
	finished bool
	spotted  map[geom.Vec3]bool // supplies
}

func (b *bench) finishFirstLevel() error {
	g, err := b.startLevel(b.ours, "lq_e0m1", "skill 0")
	if err != nil {
		return err
	}
	defer func() { _ = g.Close() }()
	r := runner{Game: g, me: g.World().Edicts[1].V, spotted: map[geom.Vec3]bool{}}
	for _, errand := range errands {
		travel := r.goTo
		if errand.leap {
			travel = r.leapTo
		}
		err := travel(errand.at)
		for tick := 0; err == nil && tick < arena.Ticks(errand.linger); tick++ {
			err = r.tick(errand.at, false)
		}
		if err != nil {
			return fmt.Errorf("on the way to %s, at %.0f: %w", errand.name, r.me.Origin, err)
		}
		globals := g.World().VM.G
		fmt.Printf("%5.1f s: %s, with %v health, %v rounds and %v of %v monsters killed\n",
			g.World().Time(), errand.name, r.me.Health, r.me.CurrentAmmo, globals.KilledMonsters, globals.TotalMonsters)
	}
	if !r.finished {
		return errors.New("the exit did not end lq_e0m1")
	}
	fmt.Println("lq_e0m1 is finished")
	return nil
}

func (r *runner) goTo(goal geom.Vec3) error {
	for range 60 {
		route := findRoute(r.World(), goal)
		patience := arena.Ticks(1.5) // for each step; with no route, for a door or a lift
		for waited := 0; waited < patience; waited++ {
			if err := r.standAndFight(); err != nil {
				return err
			}
			if supplies, ok := r.spotSupplies(); ok {
				if err := r.goTo(supplies); err != nil {
					return err
				}
				break
			}
			next := &step{at: r.me.Origin}
			if route != nil {
				next = route[0]
			}
			if err := r.tick(next.at, next.jump || route != nil && waited > patience/3); err != nil || r.finished {
				return err
			}
			if off := next.at.Sub(r.me.Origin); route != nil && off[0]*off[0]+off[1]*off[1] < 12*12 && off[2] < 18 {
				if route, waited = route[1:], 0; len(route) == 0 {
					return nil
				}
			}
		}
	}
	return errors.New("there is no way on")
}

// standAndFight lets the monsters in sight come, rather than running on to wake more.
func (r *runner) standAndFight() error {
	for spot := r.me.Origin; r.me.CurrentAmmo > 0 && r.me.Has(vm.FlagOnGround) && r.nearestFoe() != nil; {
		if err := r.tick(spot, false); err != nil {
			return err
		}
	}
	return nil
}

// spotSupplies returns where to stand for an item that is close by and has not been tried.
func (r *runner) spotSupplies() (geom.Vec3, bool) {
	for _, e := range r.World().Edicts {
		at := e.V.AbsBox.Min.Lerp(e.V.AbsBox.Max, 0.5)
		if e.Free || !e.V.Has(vm.FlagItem) || e.V.Solid == 0 || e.V.Velocity != (geom.Vec3{}) || r.spotted[at] || at.Sub(r.me.Origin).Length() > 300 {
			continue
		}
		r.spotted[at] = true
		if route := findRoute(r.World(), at); route != nil && len(route) < 30 && at[2] > r.me.Origin[2]-40 {
			return at, true
		}
	}
	return geom.Vec3{}, false
}

// leapTo runs straight for a goal, and jumps at each edge.
func (r *runner) leapTo(goal geom.Vec3) error {
	for range arena.Ticks(10) {
		goal[2] = r.me.Origin[2]
		way, distance := goal.Sub(r.me.Origin).Normalize()
		if distance < 24 {
			return nil
		}
		ahead := r.me.Origin.AddScaled(4, way)
		edge := r.World().Space.Line(ahead, ahead.Sub(geom.Vec3{2: 60}), collide.Brushes, nil).Fraction == 1
		if err := r.tick(goal, edge); err != nil {
			return err
		}
	}
	return errors.New("the leap fell short")
}

// tick heads for a point, and fires at the nearest monster in sight.
func (r *runner) tick(to geom.Vec3, jump bool) error {
	p := r.Players[0]
	move := &p.Move
	move.Buttons = 0
	if foe := r.nearestFoe(); foe != nil {
		move.Angles, move.Buttons = arena.AnglesOf(foe.Origin.Sub(r.me.Origin)), protocol.ButtonAttack
	}
	if jump && r.me.Has(vm.FlagOnGround) {
		move.Buttons |= protocol.ButtonJump
	}
	way := to.Sub(r.me.Origin)
	way[2] = 0
	wish := way.Scale(min(16, 320/max(way.Length(), 1)))
	forward, right, _ := geom.Basis(geom.Vec3{1: move.Angles[1]})
	move.Forward, move.Side = wish.Dot(forward), wish.Dot(right)

	p.Heard = p.Heard[:0]
	err := r.Tick()
	r.finished = r.finished || slices.Contains(p.Heard, "intermission")
	if err == nil && r.me.Health <= 0 {
		err = errors.New("the player died")
	}
	return err
}

func (r *runner) nearestFoe() (foe *vm.Fields) {
	w := r.World()
	var nearest float32 = 600
	for _, e := range w.Edicts {
		d := e.V.Origin.Sub(r.me.Origin).Length()
		if !e.Free && e.V.Has(vm.FlagMonster) && e.V.Health > 0 && d < nearest &&
			w.Space.Line(r.me.Eye(), e.V.Origin, collide.Brushes, nil).Fraction == 1 {
			foe, nearest = e.V, d
		}
	}
	return foe
}
