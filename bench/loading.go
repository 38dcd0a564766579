package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/temblor-engine/temblor/bench/internal/peer"
	"github.com/temblor-engine/temblor/internal/parity"
)

// The tiny tick holds the picture still, so that its first frame can be told.
const still = "host_maxfps 72; host_framerate 0.00001; con_notifytime -1; sv_autosave 0\n"

// launch times each engine from its exec.
func (b *bench) launch() error {
	return b.firstFrame("launch", 1, still+"map "+b.level+"\n", nil)
}

// change times each engine from the command that leaves another level.
func (b *bench) change() error {
	return b.firstFrame("level change", 1.5, still+"map "+b.levelBefore+"\n"+peer.Wait(20)+mark+"changelevel "+b.level+"\n", nil)
}

// firstFrame times a script, from its mark if it has one, until the first frame that shows its level has been saved.
func (b *bench) firstFrame(name string, goal float64, script string, files map[string][]byte) (err error) {
	if b.Ironwail.Program == "" {
		return errNeedsIronwail
	}
	engines, ticks := []*peer.Engine{&b.Temblor, &b.Ironwail}, map[*peer.Engine]int{}
	script = b.settings + "\n" + script
	for _, e := range engines {
		if ticks[e], err = ticksToFirstFrame(e, script, files); err != nil {
			return fmt.Errorf("%s: %w", e.Name, err)
		}
	}
	_, err = b.race(name, engines, []measure{{unit: "ms", goal: goal}, b.memory()}, func(e *peer.Engine) ([]float64, error) {
		result, err := e.Run(peer.Job{Width: 640, Height: 360, Files: files, Script: script + peer.Wait(ticks[e]) + e.Screenshot("first", "tga") + peer.Wait(5)})
		if err != nil {
			return nil, err
		}
		path, err1 := result.Screenshot("first")
		file, err2 := os.Stat(path)
		if err := errors.Join(err1, err2); err != nil {
			return nil, err
		}
		began := result.Started
		if lines := fromMark(result); lines != nil {
			began = lines[0].At
		}
		return []float64{1000 * file.ModTime().Sub(began).Seconds(), result.PeakMB}, nil
	})
	return err
}

// ticksToFirstFrame takes a picture after every tick, and finds the first that looks like the last.
func ticksToFirstFrame(e *peer.Engine, start string, files map[string][]byte) (int, error) {
	const most = 12
	for tick := 1; tick <= most; tick++ {
		start += peer.Wait(1) + e.Screenshot(strconv.Itoa(tick), "png")
	}
	result, err := e.Run(peer.Job{Width: 640, Height: 360, Files: files, Script: start})
	if err != nil {
		return 0, err
	}
	last, err := result.Picture(strconv.Itoa(most))
	if err != nil {
		return 0, err
	}
	for tick := 1; tick < most; tick++ {
		picture, err := result.Picture(strconv.Itoa(tick))
		if err != nil {
			return 0, err
		}
		if c := parity.Compare(picture, last); c.Difference < c.ReferenceLevel/4 {
			return tick, nil
		}
	}
	return 0, fmt.Errorf("the picture had not settled after %d ticks", most)
}
