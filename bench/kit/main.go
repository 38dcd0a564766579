// Command kit measures the mod kit as its users meet it. Run it from the root of the repository.
//
//	go run ./bench/kit reload      # from a save to the picture, in the built-in game
//	go run ./bench/kit start       # install from a git URL, and follow each kind's README
//	go run ./bench/kit wad QBSP    # another compiler, such as ericw-tools', reads our WAD
//
// It works in a temporary folder, but start leaves the commit in Go's module cache. The exit status is 1 if a step fails.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/proc"
	"github.com/temblor-engine/temblor/bench/internal/report"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "kit:", err)
		os.Exit(1)
	}
}

// scratch is the temporary folder, whose bin is first on the PATH.
type scratch string

func (s scratch) path(parts ...string) string {
	return filepath.Join(append([]string{string(s)}, parts...)...)
}

func run(args []string) error {
	dir, err := os.MkdirTemp("", "kit")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s := scratch(dir)
	if err := setenv(map[string]string{"CGO_ENABLED": "0", "GOBIN": s.path("bin"), "PATH": s.path("bin") + string(os.PathListSeparator) + os.Getenv("PATH")}); err != nil {
		return err
	}
	switch {
	case slices.Equal(args, []string{"reload"}):
		return s.reload()
	case slices.Equal(args, []string{"start"}):
		return s.start()
	case len(args) == 2 && args[0] == "wad":
		return s.wad(args[1])
	}
	return fmt.Errorf("give reload, start, or wad QBSP, not %q", args)
}

func setenv(variables map[string]string) (err error) {
	for name, value := range variables {
		err = errors.Join(err, os.Setenv(name, value))
	}
	return err
}

// install has Go fetch the last commit as it would a published module, with git sent to this repository for it.
func install() error {
	const module = proc.Module
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	commit, err := proc.Run(here, "git", "rev-parse", "HEAD")
	if err != nil {
		return err
	}
	err = setenv(map[string]string{
		"GOPRIVATE": module, "GIT_CONFIG_COUNT": "1",
		"GIT_CONFIG_KEY_0": "url.file://" + filepath.ToSlash(here) + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + module,
	})
	if err != nil {
		return err
	}
	version := "@" + strings.TrimSpace(commit.Output)
	return proc.RunAll(os.TempDir(), []string{"go", "install", module + "/cmd/qcmod" + version, module + "/cmd/temblor" + version})
}

// plays checks that a program, with no files beside it, puts a player in its first level.
func plays(dir, program string) error {
	ran, err := proc.Run(dir, slices.Concat([]string{program, "-headless", "-renderer", "soft", "-userdir", "user", "+map", "start"},
		slices.Repeat([]string{"+wait"}, 60), []string{"+edicts", "+quit"})...)
	if err == nil && !strings.Contains(ran.Output, "classname      player\n") {
		err = fmt.Errorf("%s does not play:\n%s", filepath.Join(dir, program), ran.Output)
	}
	return err
}

func (s scratch) start() error {
	if err := install(); err != nil {
		return err
	} else if err := plays(s.path(), "temblor"); err != nil {
		return err
	}
	fmt.Println("temblor  plays")
	for _, kind := range []string{"generic", "sp", "dm", "tc"} {
		empty := s.path("games", kind)
		if err := os.MkdirAll(empty, 0o755); err != nil {
			return err
		}
		game := filepath.Join(empty, "mygame")
		if err := proc.RunAll(empty, []string{"qcmod", "init", "-kind", kind, "mygame"}); err != nil {
			return err
		}
		if err := proc.RunAll(game, []string{"make", "test"}, []string{"make"}); err != nil {
			return err
		}
		// The program is moved away from its folder, to show that it needs nothing there.
		if err := os.Rename(filepath.Join(game, "mygame"), filepath.Join(empty, "alone")); err != nil {
			return err
		} else if err := plays(empty, "./alone"); err != nil {
			return err
		}
		fmt.Printf("%-8s plays; its tests, with no result reused:", kind)
		for _, mode := range []string{"-vm=false", "-vm"} {
			var wall, cpu []time.Duration
			for range rounds {
				ran, err := proc.Run(game, "qcmod", "test", mode, "--", "-count=1")
				if err != nil {
					return err
				}
				wall, cpu = append(wall, ran.Wall), append(cpu, ran.CPU)
			}
			fmt.Printf("  %s %.2f s (%.2f s of CPU)", mode, report.Median(wall).Seconds(), report.Median(cpu).Seconds())
		}
		fmt.Println()
	}
	return nil
}

// wad has another qbsp compile a new game's map, and compares the textures that it embeds with the WAD's.
func (s scratch) wad(qbsp string) error {
	qbsp, err := filepath.Abs(qbsp)
	if err == nil {
		err = proc.RunAll(".", []string{"go", "install", "./cmd/qcmod"}, []string{"qcmod", "init", "-kind", "sp", s.path("game")})
	}
	if err == nil {
		err = proc.RunAll(s.path("game", "maps"), []string{"qcmod", "wad", "create", "textures.wad", "../textures", "-palette", "../palette.lmp"}, []string{qbsp, "start.map"})
	}
	if err != nil {
		return err
	}
	ours, err := decode(s.path("game", "maps", "textures.wad"), wad.Decode)
	if err != nil {
		return err
	}
	theirs, err := decode(s.path("game", "maps", "start.bsp"), bsp.Decode)
	if err != nil {
		return err
	}
	for _, t := range theirs.Textures {
		if l, _ := ours.Find(t.Name); !bytes.Equal(t.Append(nil), l.Data) {
			return fmt.Errorf("the texture %q is not the WAD's", t.Name)
		}
	}
	fmt.Printf("%s embeds %d textures, each the same bytes as in the WAD\n", qbsp, len(theirs.Textures))
	return nil
}

func decode[T any](name string, decoder func(string, []byte) (*T, error)) (*T, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return decoder(name, data)
}
