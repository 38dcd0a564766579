package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/temblor-engine/temblor/bench/internal/launch"
	"github.com/temblor-engine/temblor/bench/internal/peer"
)

// tick times a dedicated server for two, on a level whose monsters all hunt a decoy.
func (b *bench) tick() error {
	const (
		decoy         = 7           // after the world, two clients and the four corpses that the logic keeps
		settle, timed = 500, 10_000 // ticks
	)
	l, err1 := readLevel(b.Data, b.level)
	logic, err2 := os.ReadFile(b.Progs)
	game, err := launch.NewGame(b.Data, b.Progs)
	if err == nil {
		defer game.Close()
	}
	if err = errors.Join(err, err1, err2); err != nil {
		return err
	}
	logic, err = l.addDecoy(logic)
	l.wake(decoy)
	if err = errors.Join(err, game.Put("progs.dat", logic), game.Put("maps/"+b.level+".ent", l.entityFile())); err != nil {
		return err
	}
	job := func(ticks int, last string) launch.Job {
		return launch.Job{Script: launch.Settings + "coop 1\nskill 2\nmap " + b.level + "\n" + launch.Wait(ticks/100) + last + "edictcount\nquit\n", Printed: "num_edicts"}
	}
	hunters := map[*peer.Engine][]float64{}
	for _, e := range b.Engines() {
		check := job(settle+timed, "edicts\n")
		check.Engine, check.InC = e.Program, e.IsPeer
		result, err1 := game.Run(check)
		count, err2 := checkAwake(e.Name, result.Output, decoy)
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		hunters[e] = []float64{float64(count)}
	}
	name := fmt.Sprint("tick of ", b.level)
	b.print(name+", hunters at the end", hunters, "")
	_, err = b.race(name, b.Engines(), []measure{{unit: "CPU µs", goal: 1.5}, b.memory()}, func(e *peer.Engine) ([]float64, error) {
		seconds, result, err := serve(e, game, job(settle+timed, ""), job(settle, ""))
		return []float64{seconds * 1e6 / timed, result.PeakMB}, err
	})
	return err
}
