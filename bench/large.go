package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/peer"
	"github.com/temblor-engine/temblor/internal/mapc/light"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
	"github.com/temblor-engine/temblor/internal/mapc/vis"
)

// large times a launch into the generated map, and counts frames in three seconds of a game there, at its real pace of 72 ticks a second.
func (b *bench) large() error {
	if b.Ironwail.Program == "" {
		return errNeedsIronwail
	}
	files, err := compileLarge()
	if err != nil {
		return err
	}
	if err := b.firstFrame("launch into the large map", 1, still+"map generated\n", files); err != nil {
		return err
	}
	const player = 1
	start := b.settings + "\nhost_maxfps 0; sv_autosave 0; con_notifytime -1; map generated\n" + peer.Wait(20) + "god\nsetpos -3750 -3750 110 10 45 0\n" + peer.Wait(80)
	engines := []*peer.Engine{&b.Temblor, &b.Ironwail}
	for _, e := range engines {
		result, err := e.Run(peer.Job{Width: 320, Height: 200, Files: files, Script: start + "edicts"})
		if err == nil {
			_, err = checkAwake(e.Name, result.Output, player)
		}
		if err != nil {
			return err
		}
	}
	return b.eachSize(func(size string, job peer.Job) error {
		job.Files = files
		measures := []measure{{unit: "frames a second", moreIsBetter: true, goal: 1.5}, b.memory()}
		_, err := b.race("large map "+size, engines, measures, func(e *peer.Engine) ([]float64, error) { return countFrames(e, job, start, 3*72) })
		return err
	})
}

// countFrames returns the frames a second in so many ticks after a script, and the peak memory.
func countFrames(e *peer.Engine, job peer.Job, start string, ticks int) ([]float64, error) {
	count := mark
	if !e.IsPeer {
		count += "r_census\n"
	}
	job.Script = start + count + peer.Wait(ticks) + count
	result, err := e.Run(job)
	if err != nil {
		return nil, err
	}
	lines := fromMark(result)
	if len(lines) < 2 {
		return nil, fmt.Errorf("%s did not finish the script:\n%s", e.Name, result.Output)
	}
	frames := float64(len(frameEnds(lines[1:])))
	if !e.IsPeer {
		frames, err = numberAfter("barriers: ", result.Output)
	}
	return []float64{frames / lines[len(lines)-1].At.Sub(lines[0].At).Seconds(), result.PeakMB}, err
}

// compileLarge makes the map of 90,000 faces. Game logic would remove its lights, so
// monsters take their places, and all of its 2,000 entities are in the game.
func compileLarge() (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "large")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := os.Mkdir(filepath.Join(dir, "maps"), 0o700); err != nil {
		return nil, err
	}
	source, err := mapgen.Generate(mapgen.Huge(1)).Write(filepath.Join(dir, "maps"), "generated")
	if err != nil {
		return nil, err
	}
	stem := strings.TrimSuffix(source, ".map")
	if qbsp.Main([]string{source}, io.Discard, os.Stderr) != 0 || vis.Main([]string{stem + ".bsp"}, io.Discard, os.Stderr) != 0 ||
		light.Main([]string{"-lit", stem + ".bsp"}, io.Discard, os.Stderr) != 0 {
		return nil, errors.New("the map did not compile")
	}
	l, err1 := readLevel(dir, "generated")
	compiled, err2 := os.ReadFile(stem + ".bsp")
	colours, err3 := os.ReadFile(stem + ".lit")
	for i, e := range l.entities {
		if e.Get("classname") == "light" {
			l.entities[i] = newEntity("classname", []string{"monster_army", "monster_dog", "monster_knight"}[i%3], "origin", e.Get("origin"))
		}
	}
	l.wake(1)
	return map[string][]byte{"maps/generated.bsp": compiled, "maps/generated.lit": colours, "maps/generated.ent": l.entityFile()}, errors.Join(err1, err2, err3)
}
