package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/bench/logic/arena"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

func (b *bench) compareScenes() error {
	var runs, ticks, differing int
	for _, scene := range slices.Concat(monsterScenes(), bossScenes(), weaponScenes(), itemScenes(), moverScenes(), triggerScenes(), playerScenes()) {
		if !b.only.MatchString(scene.Name) {
			continue
		}
		stage, err := scene.Build()
		if err != nil {
			return fmt.Errorf("%s: %w", scene.Name, err)
		}
		for _, pin := range b.pins {
			runs++
			ticks += arena.Ticks(scene.Seconds)
			if ending, err := b.compare(stage, pin); err != nil {
				differing++
				fmt.Printf("%s, random %v: %v\n", scene.Name, pin, err)
			} else if b.verbose {
				fmt.Printf("%s, random %v: %s\n", scene.Name, pin, ending)
			}
		}
	}
	fmt.Printf("%d runs of %d scenes, %d ticks in all: %d differ\n", runs, runs/len(b.pins), ticks, differing)
	if differing > 0 || runs == 0 {
		return errors.New("the scenes were not shown to be alike")
	}
	return nil
}

// compare plays a scene on both programs, and describes its end.
func (b *bench) compare(stage *arena.Stage, pin float32) (string, error) {
	ours, err := stage.Start(b.ours, pin)
	if err != nil {
		return "", err
	}
	defer func() { _ = ours.Close() }()
	id, err := stage.Start(b.id, pin)
	if err != nil {
		return "", fmt.Errorf("id's: %w", err)
	}
	defer func() { _ = id.Close() }()
	amend(id)

	events := 0
	for range arena.Ticks(stage.Seconds) {
		if err := errors.Join(ours.Advance(), id.Advance()); err != nil {
			return "", err
		}
		a, b := observe(ours), observe(id)
		if difference := a.differenceFrom(b); difference != "" {
			return "", fmt.Errorf("at %.3f s\n%s", ours.Seconds(), difference)
		}
		events += len(a.events)
	}
	p := ours.Player()
	return fmt.Sprintf("health %v at %.0f, %v kills, %d events, in %s",
		p.Health, p.Origin, ours.World().VM.G.KilledMonsters, events, ours.World().Map), nil
}

// A sighting is all that is compared after a tick. It does not depend on how a program numbers its entities.
type sighting struct {
	tally   tally
	players []playerView
	bodies  []body
	events  []string
}

type tally struct {
	Map                                    string
	Monsters, Kills, Secrets, Found, Runes float32
	Skill                                  float32
	Lights                                 [protocol.MaxLightStyles]string
}

type body struct {
	Model                              string
	Origin, Velocity, Angles           geom.Vec3
	Frame, Skin, Health, Solid, Effect float32
}

type playerView struct {
	Items, Weapon, WeaponFrame, Ammo, Shells, Nails, Rockets, Cells float32
	Armor, ArmorType, Frags, Dead, Flags                            float32
	Punch, Eyes                                                     geom.Vec3
	WeaponModel                                                     string
}

func observe(g *arena.Game) (s sighting) {
	w := g.World()
	G := w.VM.G
	s.tally = tally{w.Map, G.TotalMonsters, G.KilledMonsters, G.TotalSecrets, G.FoundSecrets, G.ServerFlags,
		g.Console.Var("skill").Float(), w.LightStyles}
	for _, e := range w.Edicts {
		v := e.V
		if e.Free || v.ModelIndex == 0 && !e.Connected {
			continue
		}
		s.bodies = append(s.bodies, bodyOf(w, v))
		if e.Connected && v.ModelIndex != 0 {
			s.players = append(s.players, playerView{
				v.Items, v.Weapon, v.WeaponFrame, v.CurrentAmmo, v.AmmoShells, v.AmmoNails, v.AmmoRockets, v.AmmoCells,
				v.ArmorValue, v.ArmorType, v.Frags, v.DeadFlag, v.Flags, v.PunchAngle, v.ViewOffset, w.VM.Lookup(v.WeaponModel),
			})
		}
	}
	slices.SortStableFunc(s.bodies, func(a, b body) int {
		return cmp.Or(cmp.Compare(a.Model, b.Model), slices.Compare(a.Origin[:], b.Origin[:]), cmp.Compare(a.Frame, b.Frame))
	})
	for _, p := range g.Players {
		for _, line := range p.Heard {
			if event := eventOf(line); event != "" {
				s.events = append(s.events, event)
			}
		}
		p.Heard = p.Heard[:0]
	}
	slices.Sort(s.events)
	s.events = slices.Compact(s.events)
	return s
}

func bodyOf(w *world.World, v *vm.Fields) body {
	b := body{w.Models.Names[int(v.ModelIndex)], v.Origin, v.Velocity, v.Angles, v.Frame, v.Skin, v.Health, v.Solid, v.Effects}
	switch b.Model {
	case "":
		b.Frame, b.Effect = 0, 0 // a player at an intermission
	case "progs/s_explod.spr":
		b = body{Model: b.Model, Frame: b.Frame} // id lets some fall; the effect's own place is an event
	case "progs/zom_gib.mdl", "progs/v_spike.mdl":
		b.Angles = geom.Vec3{} // they tumble from another start
	}
	if w.VM.Lookup(v.Model) == "" && !v.Has(vm.FlagClient) {
		b.Model += " (taken)"
	}
	return b
}

// eventOf reduces what a player heard to what both programs should agree on, or "".
func eventOf(line string) string {
	switch words := strings.Fields(line); words[0] {
	case "print", "particles", "updatename", "updatecolors":
		return "" // the words are our own, and blood drifts in its own way
	case "centerprint", "finale":
		return words[0]
	case "sound":
		if words[2] == "misc/null.wav" {
			return ""
		}
		return words[2]
	}
	return line
}

func (s sighting) differenceFrom(id sighting) string {
	return cmp.Or(
		difference([]tally{s.tally}, []tally{id.tally}), difference(s.bodies, id.bodies),
		difference(s.players, id.players), difference(s.events, id.events))
}

// difference shows the first element in which two lists part, or "".
func difference[T comparable](ours, id []T) string {
	for len(ours) > 0 && len(id) > 0 && ours[0] == id[0] {
		ours, id = ours[1:], id[1:]
	}
	if len(ours)+len(id) == 0 {
		return ""
	}
	return fmt.Sprintf("\tours %+v\n\tid's %+v", ours[:min(len(ours), 1)], id[:min(len(id), 1)])
}
