// Command soak plays real levels on real game logic, which the repository does not hold:
//
//	go run ./bench/soak -data DIR -progs FILE [-ticks N] [-map NAME] [PEER...]
//
// DIR is LibreQuake's id1 and FILE a progs.dat for it. On each level a scripted
// player runs and fights for N ticks. The command checks that nothing fails, that
// the ticks allocate nothing, and that a game saved at tick 60 evolves like the
// one that went on.
//
// Each PEER is a C engine's executable. It loads our save of a fight, plays on
// with its dice pinned, and saves. We load that, and it must equal what we get
// from playing the same ticks. QuakeSpasm reuses free entities in another order
// than Ironwail and we do, so with it a long fight may come to differ.
package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/launch"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/save"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/vm"
)

type soak struct {
	config servertest.Config
	ticks  int
	peers  []string
	game   *launch.Game
}

func main() {
	data := flag.String("data", "", "LibreQuake's id1 `folder`")
	progs := flag.String("progs", "", "the progs.dat")
	ticks := flag.Int("ticks", 5000, "ticks on each level")
	only := flag.String("map", "*", "a `pattern` for the levels")
	flag.Parse()
	if *data == "" || *progs == "" {
		fmt.Fprintln(os.Stderr, "usage: soak -data DIR -progs FILE [-ticks N] [-map NAME] [PEER...]")
		os.Exit(2)
	}
	s := soak{ticks: *ticks, peers: flag.Args()}
	if err := s.run(filepath.Clean(*data), *progs, *only); err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func (s *soak) run(data, progs, only string) error {
	logic, err := os.ReadFile(progs)
	if err != nil {
		return err
	}
	s.config = servertest.Config{
		Base: os.DirFS(filepath.Dir(data)), Files: map[string][]byte{"progs.dat": logic},
		Commands: "skill 2", Options: server.Options{Protocol: protocol.FitzQuake},
	}
	if len(s.peers) > 0 {
		s.game, err = launch.NewGame(data, progs)
		if err != nil {
			return err
		}
		defer s.game.Close()
	}
	levels, _ := filepath.Glob(filepath.Join(data, "maps", only+".bsp"))
	if len(levels) == 0 {
		return errors.New("there is no such level")
	}
	failures := 0
	for i, path := range levels {
		name := strings.TrimSuffix(filepath.Base(path), ".bsp")
		if strings.HasPrefix(name, "b_") { // an item's box
			continue
		}
		report := func(check string, result string, err error) {
			if err != nil {
				result = "FAIL " + err.Error()
				failures++
			}
			fmt.Printf("%-9s %-11s %s\n", name, check, result)
		}
		result, err := s.play(name)
		report("play", result, err)
		result, err = s.reload(name)
		report("reload", result, err)
		for _, peer := range s.peers {
			result, err = s.exchange(name, peer, 9001*(i+1)%32768)
			report(filepath.Base(peer), result, err)
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d checks failed", failures)
	}
	return nil
}

// start enters a level with an armed player who cannot die.
func (s *soak) start(name string) (*servertest.Game, error) {
	g, err := servertest.Start(s.config, name)
	if err == nil {
		g.Players[0].Command("god")
		g.Players[0].Move.Impulse, g.Players[0].Deaf = 9, true
	}
	return g, err
}

// visit puts the player on the nth monster that is left, so that a short game has fights.
func visit(g *servertest.Game, n int) {
	w := g.World()
	player := w.Edicts[1]
	for _, e := range w.Edicts {
		if e.Free || !e.V.Has(vm.FlagMonster) || e.V.Health <= 0 {
			continue
		}
		if n--; n < 0 {
			for _, side := range []geom.Vec3{{96, 0, 8}, {-96, 0, 8}, {0, 96, 8}, {0, -96, 8}} {
				if t := w.Space.Move(&player.Body, e.V.Origin.Add(side), e.V.Origin.Add(side)); !t.StartSolid {
					player.V.Origin = t.End
					w.Link(player)
					return
				}
			}
		}
	}
}

func (s *soak) play(name string) (string, error) {
	g, err := s.start(name)
	if err != nil {
		return "", err
	}
	roam, allocating := servertest.Roam(1), 0
	var before, after runtime.MemStats
	for tick := range s.ticks {
		if tick%250 == 100 {
			visit(g, tick/250*3)
		}
		roam(g.Players[0])
		runtime.ReadMemStats(&before)
		if err := g.Tick(); err != nil {
			return "", fmt.Errorf("tick %d: %w", tick, err)
		}
		if runtime.ReadMemStats(&after); after.Mallocs != before.Mallocs {
			allocating++
		}
	}
	w := g.World()
	result := fmt.Sprintf("%d ticks, %d edicts, %v kills, %d ticks allocated", s.ticks, len(w.Edicts), w.VM.G.KilledMonsters, allocating)
	// A list that has to grow, or a model's first use, may allocate; a steady tick may not.
	if allocating > s.ticks/100+10 {
		return "", errors.New(result)
	}
	return result, nil
}

func differences(a, b servertest.State, tolerance float64) error {
	if diff := a.Diff(b, tolerance); len(diff) > 0 {
		return fmt.Errorf("%d values differ:\n\t%s", len(diff), strings.Join(diff[:min(len(diff), 8)], "\n\t"))
	}
	return nil
}

func (s *soak) reload(name string) (string, error) {
	const ticks = 300
	g, err := s.start(name)
	if err == nil {
		err = g.Run(60, nil)
	}
	if err != nil {
		return "", err
	}
	data, err := g.Server.Save()
	if err != nil {
		return "", err
	}
	loaded, err := servertest.New(s.config)
	if err = errors.Join(err, loaded.Load("saved", data)); err != nil {
		return "", err
	}
	loaded.Players[0].Move = g.Players[0].Move
	if err := errors.Join(g.Run(ticks, servertest.Roam(2)), loaded.Run(ticks, servertest.Roam(2))); err != nil {
		return "", err
	}
	state := g.State()
	return fmt.Sprintf("%d values agree after %d ticks", len(state), ticks), differences(state, loaded.State(), 0)
}

// fight returns a saved game with monsters awake.
func (s *soak) fight(name string) (*save.File, error) {
	g, err := s.start(name)
	for n := 0; n < 8 && err == nil; n++ {
		visit(g, n*4)
		err = g.Run(60, nil)
	}
	if err != nil {
		return nil, err
	}
	// The C engines run a tick before the client takes over its player, and read the time as a float.
	player, still := g.World().Edicts[1].V, geom.Vec3{}
	player.ViewAngles, player.Angles, player.PunchAngle, player.Velocity = still, still, still, still
	f := g.World().Save()
	f.Time = math.Round(f.Time*64) / 64
	return f, nil
}

func (s *soak) exchange(name, peer string, dice int) (string, error) {
	ours, err := s.fight(name)
	if err == nil {
		err = s.game.Put("ours.sav", ours.Encode())
	}
	if err != nil {
		return "", err
	}
	ours.Notes = ent.Entity{} // the peer will not know what they say
	script := launch.Settings + "r_norefresh 1\nsv_autosave 0\nsv_aim 1\nv_centerspeed 0\nsv_gameplayfix_random 0\nname player1\nload ours\n" + launch.Wait(4) + "save theirs\n" + launch.Wait(1) +
		"disconnect\ntoggleconsole\nquit\n"
	if _, err := s.game.Run(launch.Job{Engine: peer, InC: true, Player: true, Pinned: strconv.Itoa(dice), Script: script, Printed: "Saving game"}); err != nil {
		return "", err
	}
	theirs, err := s.game.Take("theirs.sav")
	if err != nil {
		return "", err
	}
	header, err := save.DecodeHeader("theirs.sav", theirs)
	if err != nil {
		return "", err
	}

	config := s.config
	config.Commands += fmt.Sprintf("\nhost_framerate 0.0138889\nsv_gameplayfix_random 0\nsv_random_pin %f", (float64(dice)+0.5)/32768)
	played, err1 := servertest.New(config)
	loaded, err2 := servertest.New(config)
	if err := errors.Join(err1, err2, played.Load("ours.sav", ours.Encode()), loaded.Server.Load("theirs.sav", theirs)); err != nil {
		return "", err
	}
	ticks := 0
	for ; played.World().Time() < header.Time-1e-3; ticks++ {
		if err := played.Tick(); err != nil {
			return "", err
		}
	}
	state, peers := played.State(), loaded.State()
	for _, s := range []servertest.State{state, peers} {
		maps.DeleteFunc(s, func(k servertest.Key, _ servertest.Value) bool { return k.Name == "alpha" }) // QuakeSpasm keeps only a byte
	}
	return fmt.Sprintf("%d values agree after %d ticks", len(state), ticks), differences(state, peers, 1e-6)
}
