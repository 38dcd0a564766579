package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/launch"
	"github.com/temblor-engine/temblor/bench/logic/arena"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/servertest"
)

func (b *bench) startLevel(progs []byte, name, commands string) (*servertest.Game, error) {
	return servertest.Start(servertest.Config{
		Base: os.DirFS(b.base), Files: map[string][]byte{"progs.dat": progs}, Commands: commands, Seed: 1,
	}, name)
}

// A census is what a level holds once its items have settled.
type census struct {
	monsters, secrets, items int
	classes                  map[string]int // of those, by class and model
}

func (b *bench) takeCensus(progs []byte, name, rules string) (c census, err error) {
	g, err := b.startLevel(progs, name, rules)
	if err != nil {
		return c, err
	}
	defer func() { _ = g.Close() }()
	if err := g.Run(36, nil); err != nil {
		return c, err
	}
	m := g.World().VM
	c = census{monsters: int(m.G.TotalMonsters), secrets: int(m.G.TotalSecrets), classes: map[string]int{}}
	for _, e := range g.World().Edicts {
		class := m.Lookup(e.V.ClassName)
		item := strings.HasPrefix(class, "item_") || strings.HasPrefix(class, "weapon_")
		if !e.Free && (item || strings.HasPrefix(class, "monster_") || class == "trigger_secret") {
			c.classes[class+" "+m.Lookup(e.V.Model)]++
			if item {
				c.items++
			}
		}
	}
	return c, nil
}

func (b *bench) compareCounts() error {
	names, failure := b.levels()
	fmt.Println("monsters/secrets/items on skills 0 to 3, and in deathmatch")
	for _, name := range names {
		fmt.Printf("%-8s", name)
		for _, rules := range []string{"skill 0", "skill 1", "skill 2", "skill 3", "deathmatch 1"} {
			ours, err := b.takeCensus(b.ours, name, rules)
			id, idErr := b.takeCensus(b.id, name, rules)
			if err = errors.Join(err, idErr); err == nil && (ours.monsters != id.monsters || ours.secrets != id.secrets || !maps.Equal(ours.classes, id.classes)) {
				err = fmt.Errorf("we have %v, and id %v", ours, id)
			}
			if err != nil {
				failure = errors.Join(failure, fmt.Errorf("%s, %s: %w", name, rules, err))
			}
			fmt.Printf(" %11s", fmt.Sprintf("%d/%d/%d", ours.monsters, ours.secrets, ours.items))
		}
		fmt.Println()
	}
	if failure == nil {
		fmt.Println("id's program has the same")
	}
	return failure
}

// compareLevels drops a player who cannot be hurt on each deathmatch start in turn, to spin and fire.
func (b *bench) compareLevels() error {
	names, failure := b.levels()
	for _, name := range names {
		if err := b.tour(name); err != nil {
			failure = errors.Join(failure, fmt.Errorf("%s: %w", name, err))
		}
	}
	return failure
}

func (b *bench) tour(name string) error {
	var games [2]*game
	for i, progs := range [][]byte{b.ours, b.id} {
		g, err := b.startLevel(progs, name, "skill 2; sv_random_pin 0.3")
		if err != nil {
			return err
		}
		defer func() { _ = g.Close() }()
		g.Players[0].Command("god")
		games[i] = &game{Game: g}
	}
	ours, id := games[0], games[1]
	amend(id)
	var stops []geom.Vec3
	for _, spot := range ours.Find("info_player_deathmatch") {
		stops = append(stops, spot.Origin)
	}
	const stay = 6 // seconds
	for tick := range arena.Ticks(stay * float64(1+len(stops))) {
		for _, g := range games {
			if stop := tick / arena.Ticks(stay); stop > 0 && g.At(float64(stop*stay)) {
				g.Put(stops[stop-1][0], stops[stop-1][1], stops[stop-1][2]+1)
			}
			g.Player().AmmoShells, g.Move().Angles[1] = 100, float32(tick%360)
			g.Press(protocol.ButtonAttack, true)
			if err := g.Advance(); err != nil {
				return err
			}
		}
		if difference := observe(ours).differenceFrom(observe(id)); difference != "" {
			return fmt.Errorf("at %.3f s\n%s", ours.Seconds(), difference)
		}
	}
	m := ours.World().VM
	fmt.Printf("%-8s alike for %.0f s and %v kills, in %.2f times id's statements\n", name, ours.Seconds(), m.G.KilledMonsters, float64(m.Executed())/float64(id.World().VM.Executed()))
	return nil
}

// playInQuakeSpasm has a player run and fire in each level, and then saves,
// loads and saves again: an error in game logic would have ended the game.
func (b *bench) playInQuakeSpasm() error {
	names, err := b.levels()
	if err != nil {
		return err
	}
	progs, err := os.CreateTemp("", "progs")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(progs.Name()) }()
	_, err = progs.Write(b.ours)
	if err = errors.Join(err, progs.Close()); err != nil {
		return err
	}
	g, err := launch.NewGame(filepath.Join(b.base, "id1"), progs.Name())
	if err != nil {
		return err
	}
	defer g.Close()

	script := launch.Settings + "host_framerate 0.05\nr_norefresh 1\nskill 2\ncl_yawspeed 25\n"
	for _, name := range names {
		script += "map " + name + "\n" + launch.Wait(1) + "god\nimpulse 9\n+forward\n+left\n+attack\n"
		for range 4 {
			script += launch.Wait(1) + "impulse 12\n"
		}
		script += "-forward\n-left\n-attack\nsave first\nload first\n" + launch.Wait(1) + "save " + name + "\n"
	}
	if _, err := g.Run(launch.Job{Engine: b.quakespasm, InC: true, Player: true, Script: script + "toggleconsole\nquit\n"}); err != nil {
		return err
	}
	for _, name := range names {
		err = errors.Join(err, b.checkSave(g, name))
	}
	return err
}

// checkSave goes on with QuakeSpasm's game in our engine, and compares its totals with our own.
func (b *bench) checkSave(from *launch.Game, name string) error {
	save, err := from.Take(name + ".sav")
	if err != nil {
		return fmt.Errorf("%s did not last in QuakeSpasm: %w", name, err)
	}
	g, err := b.startLevel(b.ours, name, "skill 2")
	if err != nil {
		return err
	}
	defer func() { _ = g.Close() }()
	want := *g.World().VM.G
	if err := g.Load(name+".sav", save); err != nil {
		return err
	}
	w := g.World()
	got := w.VM.G
	fmt.Printf("%-8s QuakeSpasm played %.0f s of %s: %v of %v monsters killed, %v secrets\n",
		name, w.Time(), w.Map, got.KilledMonsters, got.TotalMonsters, got.TotalSecrets)
	if w.Map != name || got.TotalMonsters != want.TotalMonsters || got.TotalSecrets != want.TotalSecrets {
		return fmt.Errorf("%s has %v monsters and %v secrets in our engine", name, want.TotalMonsters, want.TotalSecrets)
	}
	return g.Run(360, servertest.Roam(1))
}
