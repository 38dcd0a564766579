// Command qcc compares qcmod with fteqcc -O2 on real mods: the CPU time of a
// build, and then, playing both builds side by side, the state of every entity
// and the number of statements run.
//
//	go run ./bench/qcc -fteqcc /usr/bin/fteqcc -base librequake mod1/qc mod2/src ...
//
// Each mod is a folder with a progs.src. It is copied, and nothing is written
// to it. The exit status is 1 if a build fails or two games differ.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/proc"
)

type bench struct {
	fteqcc, qcmod string
	fteqccFlags   []string
	base          string
	maps          []string
	ticks, every  int
	seed, runs    int
	throughGo     bool
	scratch       string
}

func main() {
	var b bench
	flag.StringVar(&b.fteqcc, "fteqcc", "fteqcc", "the compiler to compare with")
	flag.StringVar(&b.base, "base", "", "the folder that holds id1, with the levels (required)")
	maps := flag.String("maps", "lq_e1m1", "levels to play, with commas between; none to time builds only")
	flag.Func("flag", "a further argument for fteqcc; may be repeated", func(arg string) error {
		b.fteqccFlags = append(b.fteqccFlags, arg)
		return nil
	})
	flag.IntVar(&b.ticks, "ticks", 2000, "ticks to play on each level")
	flag.IntVar(&b.every, "every", 20, "ticks between comparisons of all entities; what players hear is compared in each")
	flag.IntVar(&b.seed, "seed", 1, "for the game's random numbers and the player's script")
	flag.IntVar(&b.runs, "runs", 5, "builds by each compiler, of which the quickest counts")
	flag.BoolVar(&b.throughGo, "go", false, "also convert each mod with qc2go, compile the Go, and play that")
	flag.Parse()
	b.maps = strings.FieldsFunc(*maps, func(r rune) bool { return r == ',' })
	if flag.NArg() == 0 || b.base == "" && len(b.maps) > 0 || b.every < 1 || b.runs < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "qcc:", err)
		os.Exit(1)
	}
}

func (b *bench) run(mods []string) (err error) {
	if b.scratch, err = os.MkdirTemp("", "qcc"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.fteqcc, err = exec.LookPath(b.fteqcc); err != nil {
		return err
	}
	if b.fteqcc, err = filepath.Abs(b.fteqcc); err != nil {
		return err
	}
	b.qcmod = filepath.Join(b.scratch, "qcmod.exe")
	if _, err := proc.Run("", "go", "build", "-o", b.qcmod, proc.Module+"/cmd/qcmod"); err != nil {
		return err
	}
	var failures []error
	for i, mod := range mods {
		if err := b.compare(mod, filepath.Join(b.scratch, fmt.Sprint(i))); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", mod, err))
		}
	}
	return errors.Join(failures...)
}

func (b *bench) compare(mod, dir string) error {
	ours, theirs, err := b.build(mod, dir)
	if err != nil {
		return err
	}
	fmt.Printf("%s\n  build      qcmod %6.1f ms, fteqcc %6.1f ms of CPU: %.2f\n", mod,
		ours.cpu.Seconds()*1000, theirs.cpu.Seconds()*1000, ours.cpu.Seconds()/theirs.cpu.Seconds())
	contenders := []program{ours}
	if b.throughGo {
		converted, err := b.convert(mod, dir)
		if err != nil {
			return err
		}
		contenders = append(contenders, converted)
	}
	var failures []error
	for _, level := range b.maps {
		for _, p := range contenders {
			result, err := b.play(level, p, theirs)
			if err != nil {
				failures = append(failures, fmt.Errorf("%s, %s: %w", level, p.name, err))
				continue
			}
			fmt.Printf("  %-10s %s %d, fteqcc %d statements: %.3f; the same %d entities after %d ticks, %d monsters killed\n", level,
				p.name, result.ours, result.theirs, float64(result.ours)/float64(result.theirs), result.entities, b.ticks, result.kills)
		}
	}
	return errors.Join(failures...)
}
