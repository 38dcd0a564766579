// Command qc times dedicated servers on game logic. Run it from the repository's root, on Linux:
//
//	go run ./bench/qc -data DIR [-progs FILE] [-runs N] [-only NAME] TEMBLOR PEER...
//
// TEMBLOR and each PEER are executables, such as QuakeSpasm's and Ironwail's,
// and DIR is LibreQuake's id1. The six workloads of testdata/bench.qc run on the
// conformance map and must print QuakeSpasm's checksums. Given LibreQuake's
// progs.dat, the command also times 50,000 ticks of lq_e1m5 with no player.
//
// A figure is the least CPU time of several interleaved runs, less that of
// starting up. The peers would sleep or spin between ticks, so they get a clock
// that always says a tick is due; building that needs a C compiler.
//
// To rebuild testdata/progs.dat, run fteqcc -O0 -Tq1 in that folder.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/temblor-engine/temblor/bench/internal/launch"
)

const (
	frames     = 150
	levelTicks = 50_000
	yardFiles  = "conformance/testdata/game"
	yardProgs  = "bench/qc/testdata/progs.dat"
)

// workload is one of bench.qc's, with QuakeSpasm 0.95.1's checksum after 150 frames.
type workload struct {
	name             string
	number, checksum int
}

func workloads() []workload {
	return []workload{
		{"arithmetic", 1, 244217}, {"vectors", 2, 1530611}, {"calls", 3, 2256592},
		{"fields", 4, 2612222}, {"traces", 5, 47551}, {"entities", 6, 408802},
	}
}

func (w workload) script(frames int) string {
	return fmt.Sprintf("%smax_edicts 4096\ntemp1 %d\nscratch1 %d\nmap cf_yard\n", launch.Settings, w.number, frames)
}

func (w workload) job(frames int) launch.Job {
	return launch.Job{Script: w.script(frames), Printed: fmt.Sprint("@@ checksum ", w.checksum)}
}

func levelJob(ticks int) launch.Job {
	return launch.Job{Script: launch.Settings + "coop 1\nskill 2\nmap lq_e1m5\n" + launch.Wait(ticks/100) + "edictcount\nquit\n", Printed: "num_edicts"}
}

// newYard packs the conformance map with gfx/pop.lmp, without which the C engines load no mod.
func newYard(data string) (*launch.Game, error) {
	files, err := os.MkdirTemp("", "yard")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(files) }()
	pop, err := os.ReadFile(filepath.Join(data, "gfx", "pop.lmp"))
	if err = errors.Join(err, os.CopyFS(files, os.DirFS(yardFiles)), os.WriteFile(filepath.Join(files, "gfx", "pop.lmp"), pop, 0o600)); err != nil {
		return nil, err
	}
	return launch.NewGame(files, yardProgs)
}

// row is one line of the results: the cost of job beyond that of baseline.
type row struct {
	name          string
	game          *launch.Game
	job, baseline launch.Job
	scale         float64 // from seconds
}

func main() {
	data := flag.String("data", "", "LibreQuake's id1 `folder`")
	progs := flag.String("progs", "", "LibreQuake's progs.dat, to time a real level as well")
	runs := flag.Int("runs", 3, "runs of each engine on each workload")
	only := flag.String("only", "", "one workload's `name`, or tick")
	flag.Parse()
	if *data == "" || flag.NArg() < 2 || *runs < 1 {
		fmt.Fprintln(os.Stderr, "usage: qc -data DIR [-progs FILE] [-runs N] [-only NAME] TEMBLOR PEER...")
		os.Exit(2)
	}
	if err := run(*data, *progs, *only, *runs, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "qc:", err)
		os.Exit(1)
	}
}

func run(data, progs, only string, runs int, engines []string) error {
	yard, err := newYard(data)
	if err != nil {
		return err
	}
	defer yard.Close()
	var rows []row
	for _, w := range workloads() {
		rows = append(rows, row{w.name + ", s", yard, w.job(frames), workload{}.job(1), 1})
	}
	if progs != "" {
		level, err := launch.NewGame(data, progs)
		if err != nil {
			return err
		}
		defer level.Close()
		rows = append(rows, row{"tick of lq_e1m5, µs", level, levelJob(1000 + levelTicks), levelJob(1000), 1e6 / levelTicks})
	}
	if rows = slices.DeleteFunc(rows, func(r row) bool { return !strings.HasPrefix(r.name, only) }); len(rows) == 0 {
		return errors.New("there is no such workload; tick needs -progs")
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, engine := range engines {
		fmt.Fprint(table, "\t", filepath.Base(engine))
	}
	fmt.Fprintln(table, "\tfastest peer / ours")
	var logs []float64
	for _, r := range rows {
		costs, err := r.compare(engines, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		fmt.Fprint(table, r.name)
		for _, cost := range costs {
			fmt.Fprintf(table, "\t%.3g", cost*r.scale)
		}
		ratio := slices.Min(costs[1:]) / costs[0]
		fmt.Fprintf(table, "\t%.2fx\n", ratio)
		if r.game == yard {
			logs = append(logs, math.Log(ratio))
		}
	}
	if len(logs) > 1 {
		var sum float64
		for _, l := range logs {
			sum += l
		}
		fmt.Fprintf(table, "geometric mean of the six%s\t%.2fx\n", strings.Repeat("\t", len(engines)), math.Exp(sum/float64(len(logs))))
	}
	return table.Flush()
}

// compare returns each engine's cost, in seconds.
func (r row) compare(engines []string, runs int) ([]float64, error) {
	times := make([][2][]float64, len(engines))
	for range runs {
		for i, engine := range engines {
			for k, j := range []launch.Job{r.job, r.baseline} {
				j.Engine, j.InC = engine, i > 0
				cpu, err := r.game.Run(j)
				if err != nil {
					return nil, err
				}
				times[i][k] = append(times[i][k], cpu.Seconds())
			}
		}
	}
	costs := make([]float64, len(engines))
	for i, t := range times {
		costs[i] = slices.Min(t[0]) - slices.Min(t[1])
	}
	return costs, nil
}
