// Mods runs real mods in the whole engine, and prints the tables of docs/compatibility.md. "hud" needs Linux.
//
//	go run ./bench/mods levels -sources DIR -data id1
//	go run ./bench/mods paths -sources DIR -data id1
//	go run ./bench/mods hud -sources DIR -data id1 -temblor PROGRAM -ironwail PROGRAM -o DIR
//
// "levels" plays each mod on every level at hand, and on a generated one that holds
// every class that the mod defines, which is also saved and loaded. "hud" compares the status bars that mods draw for
// themselves with Ironwail's pictures of them. Both exit with status 1 on any failure.
// "paths" sends the monsters of id's levels on errands, with path finding and without.
//
// The folder of sources holds a clone of each repository that catalogue.go names.
// The data is LibreQuake's, which also stands in for any art that a mod lacks.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"

	"github.com/temblor-engine/temblor/bench/internal/peer"
)

// bench is what the command line says.
type bench struct {
	setup         *peer.Setup
	sources, out  string
	mods, levels  *regexp.Regexp
	ticks         int
	verbose       bool
	data, scratch string
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "mods:", err)
		os.Exit(1)
	}
}

func run(args []string) (err error) {
	flags := flag.NewFlagSet("mods", flag.ExitOnError)
	b := &bench{mods: regexp.MustCompile(""), levels: regexp.MustCompile("")}
	b.setup = peer.Flags(flags)
	flags.StringVar(&b.sources, "sources", "", "`folder` of the mods' repositories")
	flags.StringVar(&b.out, "o", "pictures", "`folder` for the pictures")
	flags.TextVar(b.mods, "only", b.mods, "run only the mods that match this `regexp`")
	flags.TextVar(b.levels, "maps", b.levels, "run only the levels that match this `regexp`; the generated one is zoo")
	flags.IntVar(&b.ticks, "ticks", 2000, "to play each level for")
	flags.BoolVar(&b.verbose, "v", false, "print the engine's output")
	jobs := map[string]func() error{"levels": b.playLevels, "hud": b.compareHUDs, "paths": b.comparePaths}
	if len(args) == 0 || jobs[args[0]] == nil {
		return errors.New("the first word must be levels, hud or paths; see go doc ./bench/mods")
	}
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	if b.data = b.setup.Data; b.data == "" || b.sources == "" {
		return errors.New("-sources and -data are needed")
	}
	if b.scratch, err = os.MkdirTemp("", "temblor-mods"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	return jobs[args[0]]()
}
