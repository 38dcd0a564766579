// Command quakego measures the QuakeGo compiler. Run it inside the repository.
//
//	go run ./bench/quakego compare [-n 10000] [-seed 0]
//	go run ./bench/quakego rebuild [-runs 10] [DIR]
//
// compare runs generated programs as native Go and as bytecode, and writes any
// that differ to files. rebuild times a whole build of the package in DIR, by
// default the built-in game's logic.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/golang/differential"
)

func main() {
	commands := map[string]func([]string) error{"compare": compare, "rebuild": rebuild}
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: quakego compare [-n N] [-seed S] [-batch B] [-o DIR]\n       quakego rebuild [-runs N] [DIR]")
		os.Exit(2)
	}
	if err := commands[os.Args[1]](os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func compare(args []string) error {
	flags := flag.NewFlagSet("compare", flag.ExitOnError)
	n := flags.Uint64("n", 10000, "the number of programs")
	first := flags.Uint64("seed", 0, "the seed of the first")
	batch := flags.Int("batch", 100, "programs in each native build")
	dir := flags.String("o", os.TempDir(), "where to write the programs that differ")
	_ = flags.Parse(args) // it exits on an error
	if *batch < 1 {
		return errors.New("-batch must be at least 1")
	}

	var differences, values int
	for done := uint64(0); done < *n; {
		var programs []differential.Program
		for ; done < *n && len(programs) < *batch; done++ {
			programs = append(programs, differential.Generate(*first+done))
		}
		result, err := differential.Compare(".", programs)
		if err != nil {
			return err
		}
		for _, d := range result.Differences {
			name := filepath.Join(*dir, d.Program.Name+".go")
			if err := os.WriteFile(name, []byte(differential.Header+d.Program.Declarations), 0o644); err != nil {
				return err
			}
			fmt.Printf("%s: %s\n", name, d.Detail)
		}
		differences, values = differences+len(result.Differences), values+result.Lines
		fmt.Printf("%d programs, %d values compared, %d programs differ\n", done, values, differences)
	}
	if differences > 0 {
		return errors.New("native Go and bytecode differ")
	}
	return nil
}

func rebuild(args []string) error {
	flags := flag.NewFlagSet("rebuild", flag.ExitOnError)
	runs := flags.Int("runs", 10, "the number of builds")
	_ = flags.Parse(args) // it exits on an error
	dir := "game/logic"
	if flags.NArg() > 0 {
		dir = flags.Arg(0)
	}

	var times []time.Duration
	var out *emit.Output
	for range max(*runs, 1) {
		start := time.Now()
		var msgs diag.List
		program := golang.Compile(dir, &msgs)
		if program == nil {
			return msgs.Err()
		}
		var err error
		if out, err = emit.Emit(program, emit.Options{}); err != nil {
			return err
		}
		times = append(times, time.Since(start).Round(time.Millisecond))
	}
	slices.Sort(times)
	fmt.Printf("%s: %d functions, %d statements, %d global words, %d words to an entity\n",
		dir, len(out.Progs.Functions), len(out.Progs.Statements), len(out.Progs.Globals), out.Progs.EntityFields)
	fmt.Printf("source to progs.dat, with `go list`: best %v, median %v, worst %v\n", times[0], times[len(times)/2], times[len(times)-1])
	return nil
}
