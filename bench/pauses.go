package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/temblor-engine/temblor/bench/internal/peer"
)

// pauses plays ten minutes of ticks, each with its frame, as fast as they go. The player runs in circles
// and fires, and every monster is awake. It reads how long the collector stopped the program from Go's own trace.
func (b *bench) pauses() error {
	const ticks, goal = 10 * 60 * 72, 1.0 // ms
	l, err := readLevel(b.Data, b.level)
	if err != nil {
		return err
	}
	l.wake(1)
	script := b.settings + "\nhost_maxfps 0; host_framerate 0.0138889; skill 2; map " + b.level + "\n" + peer.Wait(100) + "god; +attack; +forward; +left\n" + mark
	for range ticks / 600 {
		script += "impulse 9\n" + peer.Wait(600) // more rockets
	}
	result, err := b.Temblor.Run(peer.Job{
		Width: 640, Height: 360, Script: script + mark, Env: []string{"GODEBUG=gctrace=1"},
		Files: map[string][]byte{"maps/" + b.level + ".ent": l.entityFile()},
	})
	if err != nil {
		return err
	}
	// A collection stops the program before and after it marks.
	trace := regexp.MustCompile(`gc \d+ @.*: ([\d.]+)\+[\d.]+\+([\d.]+) ms clock`)
	lines := fromMark(result)
	if len(lines) < 2 || !trace.MatchString(result.Output) {
		return fmt.Errorf("the game or its trace is missing:\n%s", result.Output)
	}
	var pauses []float64
	for _, line := range lines {
		if match := trace.FindStringSubmatch(line.Text); match != nil {
			for _, text := range match[1:] {
				pause, _ := strconv.ParseFloat(text, 64) // the pattern admits only numbers
				pauses = append(pauses, pause)
			}
		}
	}
	longest := slices.Max(append(pauses, 0))
	verdict := fmt.Sprintf("%d collections; peak %.0f MB", len(pauses)/2, result.PeakMB)
	if longest > goal {
		verdict += fmt.Sprintf("  MISSES %.0f ms", goal)
	}
	b.print("ten minutes of play, longest pause ms", map[*peer.Engine][]float64{&b.Temblor: {longest}}, verdict)
	return nil
}
