// Command logic compares game/logic with id Software's progs.dat, which it
// takes by path. Run it from the root of the repository.
//
//	go run ./bench/logic -id progs.dat scenes
//	go run ./bench/logic -id progs.dat -base librequake levels counts
//	go run ./bench/logic -base librequake finish quakespasm
//
// The jobs are:
//
//	scenes      play each monster, weapon, item and mover on both programs, with random() pinned
//	            to 0.1, 0.5 and 0.9, and compare them bit for bit after every tick
//	levels      do the same for a tour of each level, and count the statements that each program runs
//	counts      compare the monsters, secrets and items of each level, at each skill
//	finish      play lq_e0m1 from its start to its exit, with only a player's controls
//	quakespasm  play each level on our program in QuakeSpasm
//
// The exit status is 1 if anything differs or fails.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/bench/logic/arena"
)

type bench struct {
	ours, id   []byte // the programs
	base       string
	quakespasm string
	only       *regexp.Regexp
	verbose    bool
	pins       []float32
}

func main() {
	var b bench
	id := flag.String("id", "", "id's progs.dat, for scenes, levels and counts")
	source := flag.String("logic", "game/logic", "the folder of our source")
	only := flag.String("only", "", "a regular expression for the names of the scenes or levels to run")
	flag.StringVar(&b.base, "base", "", "the folder that holds LibreQuake's id1, for all but scenes")
	flag.StringVar(&b.quakespasm, "quakespasm", "quakespasm", "that engine's executable")
	flag.BoolVar(&b.verbose, "v", false, "say how each scene ended")
	b.pins = []float32{0.1, 0.5, 0.9}
	flag.Func("pins", "other values of random() for scenes, with commas between", func(list string) error {
		b.pins = nil
		for word := range strings.SplitSeq(list, ",") {
			pin, err := strconv.ParseFloat(word, 32)
			if err != nil {
				return err
			}
			b.pins = append(b.pins, float32(pin))
		}
		return nil
	})
	flag.Parse()
	if flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: logic [flags] scenes|levels|counts|finish|quakespasm ...")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := b.run(*source, *id, *only, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "logic:", err)
		os.Exit(1)
	}
}

func (b *bench) run(source, id, only string, names []string) (err error) {
	if b.only, err = regexp.Compile(only); err != nil {
		return err
	}
	if id != "" {
		if b.id, err = os.ReadFile(id); err != nil {
			return err
		}
	}
	if b.ours, err = arena.Compile(source); err != nil {
		return err
	}
	jobs := map[string]struct {
		run                func() error
		needsID, needsBase bool
	}{
		"scenes":     {b.compareScenes, true, false},
		"levels":     {b.compareLevels, true, true},
		"counts":     {b.compareCounts, true, true},
		"finish":     {b.finishFirstLevel, false, true},
		"quakespasm": {b.playInQuakeSpasm, false, true},
	}
	for _, name := range names {
		switch job, ok := jobs[name]; {
		case !ok:
			return fmt.Errorf("there is no job %q", name)
		case job.needsID && id == "":
			return fmt.Errorf("%s needs -id", name)
		case job.needsBase && b.base == "":
			return fmt.Errorf("%s needs -base", name)
		default:
			err = errors.Join(err, job.run())
		}
	}
	return err
}

// levels returns the names of the chosen maps, less the item boxes.
func (b *bench) levels() (names []string, err error) {
	paths, _ := filepath.Glob(filepath.Join(b.base, "id1", "maps", "*.bsp"))
	for _, path := range paths {
		if name := strings.TrimSuffix(filepath.Base(path), ".bsp"); !strings.HasPrefix(name, "b_") && b.only.MatchString(name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		err = fmt.Errorf("%s has no such level in id1/maps", b.base)
	}
	return names, err
}
