package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/server/servertest"
)

// The player is taken to another entity this often, so that it meets much of the level.
const visitTicks = 60

type result struct {
	ours, theirs    uint64 // statements
	entities, kills int
}

// game is one of the two that are played in step.
type game struct {
	*servertest.Game
	script servertest.Script
	visits *rand.Rand
}

// play runs two builds with the same seed and script, and fails where they first differ.
func (b *bench) play(level string, ours, theirs program) (result, error) {
	var games [2]game
	for i, p := range []program{ours, theirs} {
		files, err := b.files(p)
		if err != nil {
			return result{}, err
		}
		config := servertest.Config{Base: os.DirFS(b.base), Files: files, Seed: b.seed, Commands: "skill 2"}
		g, err := servertest.Start(config, level)
		if err != nil {
			return result{}, fmt.Errorf("%s's build: %w", p.name, err)
		}
		defer g.Close()
		games[i] = game{g, servertest.Roam(uint64(b.seed)), rand.New(rand.NewPCG(uint64(b.seed), 0))}
	}
	for tick := 1; tick <= b.ticks; tick++ {
		if err := errors.Join(games[0].step(tick), games[1].step(tick)); err != nil {
			return result{}, fmt.Errorf("tick %d: %w", tick, err)
		}
		if x, y := games[0].Players[0].Heard, games[1].Players[0].Heard; !slices.Equal(x, y) {
			return result{}, fmt.Errorf("tick %d: the player hears %q against %q", tick, x, y)
		}
		if tick%b.every == 0 || tick == b.ticks {
			if diff := ours.comparable(games[0].State().WithoutGlobals()).Diff(games[1].State().WithoutGlobals(), 0); len(diff) > 0 {
				return result{}, fmt.Errorf("tick %d: %d differences:\n%s", tick, len(diff), strings.Join(diff[:min(len(diff), 10)], "\n"))
			}
		}
	}
	w := games[0].World()
	return result{w.VM.Executed(), games[1].World().VM.Executed(), len(w.Edicts), int(w.VM.G.KilledMonsters)}, nil
}

// comparable removes what Go adds to the state. There a function value has a
// receiver, in a field of its own; the engine may reach it by a trampoline; and
// where QuakeC stored a function as another type, it is wrapped as NAME_asN.
func (p program) comparable(s servertest.State) servertest.State {
	if !p.isGo {
		return s
	}
	for key, value := range s {
		if value.Text == gonames.TrampolinePrefix+key.Name {
			value = s[servertest.Key{Entity: key.Entity, Name: key.Name + gonames.HookedSuffix}]
		}
		value.Text = adapterSuffix.ReplaceAllString(value.Text, "")
		s[key] = value
	}
	maps.DeleteFunc(s, func(key servertest.Key, _ servertest.Value) bool { return strings.Contains(key.Name, ".") })
	return s
}

var adapterSuffix = regexp.MustCompile(`_as\d$`)

// step plays a tick. The player is kept alive and armed, but can be hurt.
func (g game) step(tick int) error {
	w, p := g.World(), g.Players[0]
	p.Heard = p.Heard[:0]
	g.script(p)
	body := w.Edicts[1]
	body.V.Health = max(body.V.Health, 500)
	if tick%(10*visitTicks) == 1 {
		const allWeapons = 9
		p.Move.Impulse = allWeapons
	}
	if tick%visitTicks == 0 {
		for range len(w.Edicts) {
			// A monster or an item: not a brush, nor a light, nor the player.
			if e := w.Edicts[g.visits.IntN(len(w.Edicts))]; !e.Free && e != body && e.V.ModelIndex != 0 && e.V.Origin != (geom.Vec3{}) {
				body.V.Origin = e.V.Origin
				body.V.Origin[0] -= 64
				body.V.Origin[2] += 25
				w.Link(body)
				break
			}
		}
	}
	return g.Step()
}

// files returns the program, and a stand-in for each model that it names and the game data lacks.
func (b *bench) files(p program) (map[string][]byte, error) {
	f, err := progs.Decode(p.name, p.data)
	if err != nil {
		return nil, err
	}
	base, files := os.DirFS(b.base), map[string][]byte{"progs.dat": p.data}
	for ext, standIn := range map[string]string{".mdl": "progs/player.mdl", ".spr": "progs/s_explod.spr", ".bsp": "maps/b_bh25.bsp"} {
		data, _ := fs.ReadFile(base, "id1/"+standIn) // where the data is in paks, it is whole
		for name := range strings.SplitSeq(string(f.Strings), "\x00") {
			if data != nil && path.Ext(name) == ext {
				if _, err := fs.Stat(base, "id1/"+name); err != nil {
					files[name] = data
				}
			}
		}
	}
	return files, nil
}
