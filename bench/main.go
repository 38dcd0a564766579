// Bench measures Temblor beside Ironwail, QuakeSpasm or both. Run it from the
// repository's root, on Linux, with a C compiler:
//
//	go run ./bench -temblor PROGRAM -ironwail PROGRAM -quakespasm PROGRAM -data id1 -progs progs.dat [JOB...]
//
// The data and the progs.dat are LibreQuake's. The jobs are launch, change,
// timedemo, large, pauses, logic and tick; by default it does them all.
//
// The engines take turns, and a figure is the median of an engine's runs, with
// their range. A ratio is how many times better Temblor's median is than the best
// peer's, with the range of the same ratio taken turn by turn. A goal that is
// missed is marked, and is no error.
//
// The commands in the folders below this one measure the other parts of Temblor.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/peer"
)

type bench struct {
	*peer.Setup
	runs                                       int
	demos, sizes, level, levelBefore, settings string
}

type job struct {
	name string
	run  func() error
}

var errNeedsIronwail = errors.New("it needs -ironwail")

func main() {
	b := bench{Setup: peer.Flags(flag.CommandLine)}
	flag.StringVar(&b.QuakeSpasm.Program, "quakespasm", "", "path of QuakeSpasm's `program`")
	flag.IntVar(&b.runs, "runs", 3, "`number` of runs of each engine for each figure")
	flag.StringVar(&b.demos, "demos", "demo1 demo2 demo3", "`names` of the demos to time")
	flag.StringVar(&b.sizes, "sizes", "640x360 1920x1080", "picture `sizes` for the demos and the large map")
	flag.StringVar(&b.level, "map", "lq_e1m5", "`name` of the level to launch into, change to, play and serve")
	flag.StringVar(&b.levelBefore, "from", "lq_e1m2", "`name` of the level to change from")
	flag.StringVar(&b.settings, "settings", "", "more console `commands` for every engine that draws")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(names []string) error {
	// Launch comes first, so that its untimed runs fill the shader caches for the rest.
	jobs := []job{
		{"launch", b.launch}, {"change", b.change}, {"timedemo", b.timeDemos}, {"large", b.large},
		{"pauses", b.pauses}, {"logic", b.logic}, {"tick", b.tick},
	}
	for _, name := range names {
		if !slices.ContainsFunc(jobs, func(j job) bool { return j.name == name }) {
			return fmt.Errorf("there is no job %q; go doc ./bench lists them", name)
		}
	}
	if b.runs < 1 {
		return errors.New("-runs must be 1 or more")
	}
	defer b.Close()
	if err := b.Open(); err != nil {
		return err
	}
	b.printHeading()
	var failures []error
	for _, j := range jobs {
		if len(names) > 0 && !slices.Contains(names, j.name) {
			continue
		}
		if err := j.run(); errors.Is(err, errNeedsIronwail) && len(names) == 0 {
			fmt.Printf("%s is left out: %v\n", j.name, err)
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", j.name, err))
		}
	}
	return errors.Join(failures...)
}

// mark is a command that shows, in an engine's output, where its script has got to.
const (
	markText = "@@mark"
	mark     = "echo " + markText + "\n"
)

// fromMark returns the lines from the first mark to the last, or nil if there is none.
func fromMark(r *peer.Result) (lines []peer.Line) {
	isMark := func(l peer.Line) bool { return strings.Contains(l.Text, markText) }
	if first := slices.IndexFunc(r.Lines, isMark); first >= 0 {
		for lines = r.Lines[first:]; !isMark(lines[len(lines)-1]); {
			lines = lines[:len(lines)-1]
		}
	}
	return lines
}
