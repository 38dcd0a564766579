package playtest

import (
	"fmt"

	"github.com/temblor-engine/temblor/game/maps/kit"
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// A bot never leaves its route. In a fight it dodges to and fro along the stretch that it is on.
type bot struct {
	hands
	route     []kit.Waypoint
	next      int     // in route
	spent     float64 // seconds on this stretch
	waited    float64 // at its end
	retreated bool    // and so is on its way forward again
	ticks     int
}

func (b *bot) think(w *world.World, player *world.Edict) error {
	const patience = 60
	me := player.V
	if b.ticks++; me.Solid == 0 { // the tally, or the finale, waits for a key
		b.walk(geom.Vec3{})
		b.hold(platform.Mouse1, b.ticks%72 == 0)
		return nil
	}
	if b.spent += host.TickSeconds; b.spent > patience {
		return fmt.Errorf("the bot is stuck at %v on its way to %v", me.Origin, b.route[b.next].At)
	}
	swimming := me.WaterLevel >= 2
	way := standing(b.route[b.next].At).Sub(me.Origin)
	if enemy := nearestEnemy(w, player); enemy != nil && (!swimming || enemy.Origin.Sub(me.Origin).Length() < 160) {
		b.fight(me, enemy, way)
		return nil
	}
	b.hold(platform.Mouse1, false)
	b.travel(me, way, swimming)
	return nil
}

func (b *bot) travel(me *vm.Fields, way geom.Vec3, swimming bool) {
	above := level(way).Length() < 20
	if above && max(way[2], -way[2]) < 40 {
		b.walk(geom.Vec3{})
		if b.waited += host.TickSeconds; b.waited > b.route[b.next].Pause && b.next+1 < len(b.route) {
			b.next, b.spent, b.waited = b.next+1, 0, 0
		}
		return
	}
	atLedge := !above && way[2] > 18 && way[2] < 44 && me.Velocity.Length() < 20
	b.hold(' ', swimming && way[2] > 24 || atLedge)
	b.hold('c', swimming && way[2] < -24)
	switch {
	case swimming:
		b.look(way, 0.15)
		b.walk(way)
	case above: // on a lift, or falling
		b.look(level(standing(b.route[min(b.next+1, len(b.route)-1)].At).Sub(me.Origin)), 0.05)
		b.walk(geom.Vec3{})
	default:
		b.look(geom.Vec3{way[0], way[1], way[2] / 2}, 0.1)
		b.walk(way.AddScaled(-min(0.1, level(way).Length()/1000), me.Velocity)) // so as not to skid round it
	}
}

func (b *bot) fight(me, enemy *vm.Fields, way geom.Vec3) {
	aim := enemy.Center().Sub(me.Eye())
	distance := aim.Length()
	b.arm(me, distance)
	b.hold(' ', false)
	b.hold(platform.Mouse1, b.look(aim, 0.25) < 3+400/distance)

	back := standing(b.route[max(b.next-1, 0)].At).Sub(me.Origin)
	switch {
	case level(back).Length() < 40:
		b.retreated = true
	case level(way).Length() < 40, distance < 260 && aim.Dot(way) > 0:
		b.retreated = false
	}
	switch {
	case b.retreated && level(way).Length() >= 40 && (distance > 300 || aim.Dot(way) < 0):
		b.walk(way)
	case !b.retreated && level(back).Length() >= 40 && (distance > 300 || aim.Dot(back) < 0) && back[2] < 48:
		b.walk(back)
	default:
		b.walk(geom.Vec3{})
	}
}

// arm picks the best weapon that is loaded and safe.
func (b *bot) arm(me *vm.Fields, distance float32) {
	for _, weapon := range []struct {
		key    platform.Key
		bit    int
		usable bool
	}{
		{'7', protocol.ItemRocketLauncher, me.AmmoRockets > 0 && distance > 280},
		{'5', protocol.ItemSuperNailgun, me.AmmoNails > 1},
		{'3', protocol.ItemSuperShotgun, me.AmmoShells > 1 && distance < 280},
		{'4', protocol.ItemNailgun, me.AmmoNails > 0},
		{'2', protocol.ItemShotgun, me.AmmoShells > 0},
	} {
		if int(me.Items)&weapon.bit != 0 && weapon.usable {
			if int(me.Weapon) != weapon.bit && b.ticks%24 == 0 {
				b.tap(weapon.key)
			}
			return
		}
	}
}

// nearestEnemy returns the closest living monster that is awake and can be shot, or nil.
func nearestEnemy(w *world.World, player *world.Edict) (nearest *vm.Fields) {
	reach := float32(640)
	for _, e := range w.Edicts {
		if !e.V.Has(vm.FlagMonster) || e.V.Health <= 0 || e.V.Enemy == 0 {
			continue
		}
		distance := e.V.Center().Sub(player.V.Eye()).Length()
		if distance < reach && w.Space.Line(player.V.Origin.Add(geom.Vec3{2: 14}), e.V.Center(), collide.Everything, &player.Body).Hit == &e.Body {
			nearest, reach = e.V, distance
		}
	}
	return nearest
}
