package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/temblor-engine/temblor/bench/internal/launch"
	"github.com/temblor-engine/temblor/bench/internal/peer"
)

const (
	frames    = 150
	yardFiles = "conformance/testdata/game"
	yardProgs = "bench/testdata/progs.dat" // to rebuild it, run fteqcc -O0 -Tq1 in that folder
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

// serve returns the CPU seconds that a dedicated server spends on job beyond those of baseline.
func serve(e *peer.Engine, game *launch.Game, job, baseline launch.Job) (float64, launch.Result, error) {
	job.Engine, job.InC, baseline.Engine, baseline.InC = e.Program, e.IsPeer, e.Program, e.IsPeer
	whole, err1 := game.Run(job)
	start, err2 := game.Run(baseline)
	return (whole.CPU - start.CPU).Seconds(), whole, errors.Join(err1, err2)
}

// logic times the workloads of testdata/bench.qc, which must print QuakeSpasm's checksums.
func (b *bench) logic() error {
	yard, err := newYard(b.Data)
	if err != nil {
		return err
	}
	defer yard.Close()
	var all []ratio
	for _, w := range workloads() {
		ratios, err := b.race(w.name, b.Engines(), []measure{{unit: "CPU ms", goal: 1}}, func(e *peer.Engine) ([]float64, error) {
			seconds, _, err := serve(e, yard, w.job(frames), workload{}.job(1))
			return []float64{1000 * seconds}, err
		})
		if err != nil {
			return err
		}
		all = append(all, ratios[0])
	}
	b.print("geometric mean", nil, geometricMean(all).against(1.5))
	return nil
}
