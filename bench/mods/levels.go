package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

func (b *bench) playLevels() error {
	var failures []error
	var notes strings.Builder
	fmt.Println("| Mod | Own levels | id's | LibreQuake's | Classes spawned | Stand-in models | CSQC |\n| --- | ---: | ---: | ---: | ---: | ---: | --- |")
	for _, m := range mods() {
		if !b.mods.MatchString(m.name) {
			continue
		}
		in, err := b.install(m)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		t := &trial{bench: b, installed: in}
		fmt.Println(t.row())
		failures = append(failures, t.failures...)
		for _, note := range t.notes {
			fmt.Fprintf(&notes, "%s: %s\n", m.name, note)
		}
	}
	fmt.Print("\n", notes.String())
	return errors.Join(failures...)
}

// A trial is all that is done with one mod.
type trial struct {
	*bench
	*installed
	failures []error
	notes    []string
}

func (t *trial) row() string {
	own, csqc := levelsIn(filepath.Join(t.dir, "maps")), ""
	if t.has("csprogs.dat") {
		csqc = "ran"
	}
	if err := t.supplyModels(); err != nil {
		t.failures = append(t.failures, err)
	}
	results := []string{t.playAll("", own)}
	// These are renamed, since the sets have names in common.
	for _, set := range [...][2]string{{"id_", filepath.Join(t.sources, idLevels)}, {"free_", filepath.Join(t.data, "maps")}} {
		results = append(results, t.playAll(set[0], levelsIn(set[1])))
	}
	classes := t.playZoo()
	return fmt.Sprintf("| %s | %s | %s | %d | %s |", t.name, strings.Join(results, " | "), classes, t.placeholders, csqc)
}

// levelsIn lists the maps in a folder that have somewhere to start. The rest are models of boxes.
func levelsIn(dir string) (paths []string) {
	all, _ := filepath.Glob(filepath.Join(dir, "*.bsp")) // the pattern is sound
	for _, name := range all {
		if data, err := os.ReadFile(name); err == nil && bytes.Contains(data, []byte(`"info_player_`)) && !strings.HasPrefix(filepath.Base(name), "b_") {
			paths = append(paths, name)
		}
	}
	return paths
}

func (t *trial) playAll(prefix string, paths []string) string {
	passed, tried := 0, 0
	for _, path := range paths {
		name := prefix + strings.TrimSuffix(filepath.Base(path), ".bsp")
		if !t.levels.MatchString(name) {
			continue
		}
		if absolute, err := filepath.Abs(path); prefix != "" && err == nil {
			_ = os.Symlink(absolute, filepath.Join(t.dir, "maps", name+".bsp")) // or the level will be missing, and fail
		}
		if _, ok := t.play(name); ok {
			passed++
		}
		tried++
	}
	if tried == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d", passed, tried)
}

// play runs a level, and again as often as it takes to stand in for the models that only the level names.
func (t *trial) play(level string) (output string, ok bool) {
	missing := regexp.MustCompile(`precache_model: (?:open )?(\S+?):`)
	lacking := regexp.MustCompile(`(\S+ has calls to )builtins that this engine lacks.*?: (.*)`)
	for {
		output, err := t.playOnce(level)
		if m := missing.FindStringSubmatch(output); m != nil && t.standIn(m[1]) {
			continue
		}
		if t.verbose {
			fmt.Print(output)
		}
		for _, m := range lacking.FindAllStringSubmatch(output, -1) {
			if note := m[1] + m[2]; !slices.Contains(t.notes, note) {
				t.notes = append(t.notes, note)
			}
		}
		if t.game == "alkaline" && level == "free_lq_e1m5" && strings.Contains(output, `cannot precache the name ""`) {
			t.notes = append(t.notes, "it has no sound for lq_e1m5's buttons, whose \"sounds\" is 5; Ironwail refuses the level too")
		} else if err != nil {
			t.failures = append(t.failures, fmt.Errorf("%s on %s: %w", t.name, level, err))
		}
		return output, err == nil
	}
}

// ticksPerFrame keeps the drawing from costing more than the game.
const ticksPerFrame = 4

func (t *trial) playOnce(level string) (output string, err error) {
	o, err := host.ParseArgs([]string{
		"-basedir", t.base, "-userdir", filepath.Join(t.base, "user"), "-game", t.game, "-noudp",
		"-headless", "-renderer", "soft", "-width", "320", "-height", "200",
	})
	if err != nil {
		return "", err
	}
	var said strings.Builder
	h, err := host.New(o, &said)
	if err != nil {
		return "", err
	}
	h.Start(nil)
	if err = t.tour(h, level); err == nil && level == "zoo" && h.Server().World().Players == 1 {
		err = saveAndResume(h)
	}
	err, output = errors.Join(err, h.Close()), said.String()
	if fault := regexp.MustCompile(`(?m)^Error: .*(\n  .*){0,4}|^.*using the stock HUD`).FindString(output); fault != "" {
		err = errors.New(fault)
	}
	return output, err
}

// tour has an immortal player run about and shoot, and every so often moves it to some entity, so that the whole level wakes.
func (t *trial) tour(h *host.Host, level string) error {
	con, dice := h.Console, rand.New(rand.NewPCG(1, 2))
	h.Frame(host.TickSeconds) // for quake.rc
	con.Append("disconnect; r_norefresh 1; sv_autosave 0; sv_random_seed 1; skill 2; " + t.settings + "\nmap " + level + "\n")
	for range 72 {
		h.Frame(host.TickSeconds)
	}
	for _, leaves := range []string{"changelevel", "restart", "disconnect", "menu_credits"} {
		con.Command(leaves).Run = func(console.Args) {}
	}
	began := h.Server().World()
	if began == nil || h.Client().Phase != client.Playing {
		return errors.New("the level did not start")
	}
	con.Append("impulse 1; wait; wait; impulse 9; +forward\n") // the first also joins a team
	start := began.Time()
	for frame := 0; began.Time()-start < float64(t.ticks)*host.TickSeconds; frame++ {
		if h.Frame(ticksPerFrame * host.TickSeconds); h.Server().World() != began || frame > t.ticks {
			return fmt.Errorf("the level stopped after %d frames", frame)
		}
		began.Edicts[1].V.Set(vm.FlagGod)
		if frame%6 == 0 {
			actions := []string{"+attack", "+attack", "-attack", "+jump", "-jump", "+left", "-left", "+showscores", "-showscores", fmt.Sprint("impulse ", 1+dice.IntN(8))}
			con.Append(actions[dice.IntN(len(actions))] + "\n")
		}
		if frame%12 == 11 && h.Client().Intermission == client.NoIntermission {
			visit(began, began.Edicts[dice.IntN(len(began.Edicts))])
		}
	}
	return nil
}

// saveAndResume starts the generated level again, since the tour may have ended it, and takes it through a saved game.
func saveAndResume(h *host.Host) error {
	run := func(command string) *world.World {
		h.Console.Append(command + "\n")
		for range 2 * 72 {
			h.Frame(host.TickSeconds)
		}
		return h.Server().World()
	}
	run("-forward; -attack; map zoo; god")
	saved := run("save zoo")
	if loaded := run("load zoo"); loaded == nil || loaded == saved || h.Client().Phase != client.Playing {
		return errors.New("it could not be saved and loaded")
	}
	return nil
}

func visit(w *world.World, e *world.Edict) {
	player := w.Edicts[1]
	for _, offset := range [...]geom.Vec3{{0, 0, 0}, {0, 0, 32}, {80, 0, 8}, {0, 80, 8}, {-80, 0, 8}, {0, -80, 8}} {
		if to := e.V.Center().Add(offset); !e.Free && !w.Space.Move(&player.Body, to, to).StartSolid {
			player.V.Origin = to
			w.Link(player)
			return
		}
	}
}
