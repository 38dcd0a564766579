//go:build !js

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/vfs"
	"github.com/temblor-engine/temblor/internal/vfs/install"
)

const installUsage = `Usage: temblor install FILE.zip|URL... [-game MOD] [-userdir DIR]

Unpacks a mod or a map into the user directory, however its author zipped it.

  -game MOD      put it in this mod's folder, as for a map that needs the mod
  -userdir DIR   the folder that temblor is run with; by default, the system's place
`

func runSubcommand(ctx context.Context, args []string) (status int, ok bool) {
	if args, ok = installCommand(args); ok {
		status = runInstall(ctx, args)
	}
	return status, ok
}

// installCommand returns the arguments less the word install, if that is the first which belongs to no flag.
func installCommand(args []string) (rest []string, ok bool) {
	at := 0
	for at+1 < len(args) && slices.Contains([]string{"-userdir", "-basedir", "-game"}, args[at]) {
		at += 2
	}
	if at == len(args) || args[at] != "install" {
		return nil, false
	}
	return slices.Concat(args[:at], args[at+1:]), true
}

func parseInstall(args []string) (sources []string, o install.Options, err error) {
	flags := flag.NewFlagSet("install", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.UserDir, "userdir", "", "")
	flags.StringVar(&o.Game, "game", "", "")
	flags.String("basedir", "", "") // launchers pass it to everything, and nothing is written there
	for err = flags.Parse(args); err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		sources = append(sources, flags.Arg(0))
	}
	if err == nil && len(sources) == 0 {
		err = errors.New("name a zip file or its address")
	}
	return sources, o, err
}

func runInstall(ctx context.Context, args []string) int {
	sources, o, err := parseInstall(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(installUsage)
		return 0
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "temblor install: %v\n%s", err, installUsage)
		return 2
	}
	play := "temblor"
	if o.UserDir == "" {
		o.UserDir, err = platform.UserDir()
	} else {
		play += " -userdir " + o.UserDir
	}
	o.Progress = showProgress
	for i := 0; i < len(sources) && err == nil; i++ {
		var games []install.Game
		games, err = install.Install(ctx, sources[i], o)
		for _, g := range games {
			fmt.Print(describe(g, o.UserDir, play))
		}
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "\ntemblor install: %v\nNothing of it was installed.\n", err)
		return 1
	}
	return 0
}

func showProgress(stage string, total int64) io.Writer {
	interval := 100 * time.Millisecond
	if !term.IsTerminal(int(os.Stderr.Fd())) { // a log keeps every state of the bar
		interval = 5 * time.Second
	}
	if total == 0 {
		return io.Discard
	}
	return progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(fmt.Sprintf("%-11s", stage)),
		progressbar.OptionShowBytes(true), progressbar.OptionThrottle(interval), progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionOnCompletion(func() { fmt.Fprintln(os.Stderr) }))
}

func describe(g install.Game, userDir, play string) string {
	text := fmt.Sprintf("Installed in %s: %d of the archive's files", filepath.Join(userDir, g.Name), g.Files)
	if g.Replaced > 0 {
		text += fmt.Sprintf(", %d in place of older ones", g.Replaced)
	}
	if len(g.Maps) > 0 {
		text += "\nMaps: " + strings.Join(g.Maps, " ")
	}
	if g.Name != vfs.BaseGame {
		play += " -game " + g.Name
	}
	if len(g.Maps) == 1 || len(g.Maps) > 0 && g.Name == vfs.BaseGame {
		play += " +map " + g.Maps[0]
	}
	return text + "\nTo play: " + play + "\n"
}
