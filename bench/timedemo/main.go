// Timedemo measures Temblor beside Ironwail: finished frames a second in
// LibreQuake's demos, the time from launch to the first frame of a level, and
// peak memory. The engines take turns, and each figure is the median of its runs.
//
//	go run ./bench/timedemo -temblor PROGRAM -ironwail PROGRAM -preload LIBRARY -data id1 -progs progs.dat
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/peer"
	"github.com/temblor-engine/temblor/internal/parity"
)

type bench struct {
	*peer.Setup
	runs                          int
	demos, sizes, level, settings string
}

func main() {
	b := bench{Setup: peer.Flags(flag.CommandLine)}
	flag.IntVar(&b.runs, "runs", 3, "`number` of runs of each engine for each figure")
	flag.StringVar(&b.demos, "demos", "demo1 demo2 demo3", "`names` of the demos to time")
	flag.StringVar(&b.sizes, "sizes", "640x360 1920x1080", "picture `sizes` for the demos")
	flag.StringVar(&b.level, "map", "lq_e1m5", "`name` of the level to launch into, or none")
	flag.StringVar(&b.settings, "settings", "", "more console `commands` for both engines")
	flag.Parse()
	if err := b.run(); err != nil {
		fmt.Fprintln(os.Stderr, "timedemo:", err)
		os.Exit(1)
	}
}

func (b *bench) run() error {
	defer b.Close()
	if err := b.Open(); err != nil {
		return err
	}
	fmt.Printf("%-32s %24s %24s %7s\n", "", "Temblor (range)", "Ironwail (range)", "ratio")
	// This comes first, so that its untimed runs fill the shader caches for the demos too.
	if b.level != "" {
		if err := b.launch(); err != nil {
			return err
		}
	}
	for size := range strings.FieldsSeq(b.sizes) {
		job := peer.Job{Until: regexp.MustCompile(`(\d+) frames +[\d.]+ seconds +([\d.]+) fps`)}
		if _, err := fmt.Sscanf(size, "%dx%d", &job.Width, &job.Height); err != nil {
			return fmt.Errorf("size %q: %w", size, err)
		}
		for demo := range strings.FieldsSeq(b.demos) {
			job.Script = b.settings + "\ntimedemo " + demo
			if err := b.race(demo+" "+size, "fps", func(e *peer.Engine) (float64, *peer.Result, error) { return timeDemo(e, job) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// timeDemo reads the engine's own figure. Neither lets more than three frames wait for the GPU.
func timeDemo(e *peer.Engine, job peer.Job) (fps float64, result *peer.Result, err error) {
	if result, err = e.Run(job); err != nil {
		return 0, nil, err
	}
	line := job.Until.FindStringSubmatch(result.Output)
	if line == nil {
		return 0, nil, fmt.Errorf("%s gave no frame rate:\n%s", e.Name, result.Output)
	}
	fps, err = strconv.ParseFloat(line[2], 64)
	return fps, result, err
}

// launch times each engine from its exec until it has saved the first frame that shows the level.
func (b *bench) launch() error {
	start := b.settings + "\nhost_maxfps 72; host_framerate 0.00001; con_notifytime -1\nmap " + b.level + "\n"
	ticks := map[*peer.Engine]int{}
	for _, e := range []*peer.Engine{&b.Temblor, &b.Ironwail} {
		var err error
		if ticks[e], err = ticksToFirstFrame(e, start); err != nil {
			return fmt.Errorf("%s: %w", e.Name, err)
		}
	}
	return b.race("launch into "+b.level, "ms", func(e *peer.Engine) (float64, *peer.Result, error) {
		result, err := e.Run(peer.Job{Width: 640, Height: 360, Script: start + peer.Wait(ticks[e]) + e.Screenshot("first", "tga") + peer.Wait(5)})
		if err != nil {
			return 0, nil, err
		}
		path, err := result.Screenshot("first")
		if err != nil {
			return 0, nil, err
		}
		file, err := os.Stat(path)
		if err != nil {
			return 0, nil, err
		}
		return float64(file.ModTime().Sub(result.Started).Milliseconds()), result, nil
	})
}

// ticksToFirstFrame takes a picture after every tick, and finds the first that looks like the last.
func ticksToFirstFrame(e *peer.Engine, start string) (int, error) {
	const most = 12
	for tick := 1; tick <= most; tick++ {
		start += peer.Wait(1) + e.Screenshot(strconv.Itoa(tick), "png")
	}
	result, err := e.Run(peer.Job{Width: 640, Height: 360, Script: start})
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

// race measures the engines in turn, and prints the figures and their peak memory.
func (b *bench) race(name, unit string, measure func(*peer.Engine) (float64, *peer.Result, error)) error {
	var figures, memory [2][]float64
	for range max(b.runs, 1) {
		for i, e := range []*peer.Engine{&b.Temblor, &b.Ironwail} {
			figure, result, err := measure(e)
			if err != nil {
				return err
			}
			figures[i], memory[i] = append(figures[i], figure), append(memory[i], result.PeakMB)
		}
	}
	report(name+", "+unit, figures)
	report("  peak MB", memory)
	return nil
}

func report(name string, runs [2][]float64) {
	fmt.Printf("%-32s", name)
	var medians [2]float64
	for i, r := range runs {
		slices.Sort(r)
		medians[i] = (r[len(r)/2] + r[(len(r)-1)/2]) / 2
		fmt.Printf(" %24s", fmt.Sprintf("%.0f (%.0f-%.0f)", medians[i], r[0], r[len(r)-1]))
	}
	fmt.Printf(" %7.2f\n", medians[0]/medians[1])
}
