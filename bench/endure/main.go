// Command endure treats the engine as a bad day would, on the built-in game:
//
//	go run ./bench/endure [-kills N] [-levels N] [-restarts N] [kill] [disk] [leaks] [window]
//
// kill stops it dead in the middle of a save or a config write. disk fills its
// user directory and then makes that read-only; it needs Linux, and leave to make
// a mount namespace. leaks changes level and restarts the video again and again;
// it needs a Vulkan driver, the validation layers and, on Linux, glibc 2.33. window does those restarts in a
// real window, so it needs a display too. With no names, the first three run.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/temblor-engine/temblor/internal/host"
)

var errNoMounts = errors.New("this needs a Linux that lets users mount in a namespace")

// roleVariable has this program stand in for another, so that nothing else need be built.
const roleVariable = "TEMBLOR_ENDURE_AS"

func playRole() {
	switch os.Getenv(roleVariable) {
	case "engine":
		os.Exit(host.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	case "mounter":
		if err := spoilDisk(os.Args[1]); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

func as(role string, args ...string) *exec.Cmd {
	self, _ := os.Executable() // with no path, the command fails to start
	cmd := exec.Command(self, args...)
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}

func engineFlags(userDir, more string) []string {
	return append([]string{"-userdir", userDir}, strings.Fields("-builtin -headless -width 320 -height 200 -seed 1 +host_framerate 0.0138889 "+more)...)
}

// play returns an engine that enters a level and then runs some +commands.
func play(userDir, commands string) *exec.Cmd {
	return as("engine", engineFlags(userDir, "-renderer none +map dm1"+waits(8)+commands)...)
}

func waits(n int) string { return strings.Repeat(" +wait ", n) }

func run(cmd *exec.Cmd) (string, error) {
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%w, after:\n%s", err, out)
	}
	return string(out), err
}

// precious lists the files that must never be damaged.
func precious() []string { return []string{"a.sav", "config.cfg"} }

func gameDir(userDir string) string { return filepath.Join(userDir, "builtin") }

// written runs an engine to its end, and returns what the precious files then hold.
func written(userDir, commands string) (files map[string]string, said string, err error) {
	if said, err = run(play(userDir, commands+" +quit")); err != nil {
		return nil, "", err
	}
	files = map[string]string{}
	for _, name := range precious() {
		data, err := os.ReadFile(filepath.Join(gameDir(userDir), name))
		if err != nil {
			return nil, "", err
		}
		files[name] = string(data)
	}
	return files, said, nil
}

// The two scripts leave different contents in each precious file.
const (
	earlierScript = "+sensitivity 5 +save a"
	laterScript   = "+sensitivity 7 +wait +save a +writeconfig"
)

func main() {
	playRole()
	kills := flag.Int("kills", 200, "times to kill it in mid-write")
	levels := flag.Int("levels", 500, "level changes")
	restarts := flag.Int("restarts", 50, "video restarts")
	flag.Parse()
	if err := shareOneArena(); err != nil {
		fmt.Fprintln(os.Stderr, "endure:", err)
		os.Exit(1)
	}
	// The runtime keeps caches for each processor, which on many would pass for a leak.
	runtime.GOMAXPROCS(2)
	checks := map[string]func(dir string) (string, error){
		"kill":   func(dir string) (string, error) { return killWhileWriting(dir, *kills) },
		"disk":   checkDisk,
		"leaks":  func(dir string) (string, error) { return findLeaks(dir, *levels, *restarts) },
		"window": func(dir string) (string, error) { return findLeaksInAWindow(dir, *restarts) },
	}
	names, status := flag.Args(), 0
	if len(names) == 0 {
		names = []string{"kill", "disk", "leaks"}
	}
	for _, name := range names {
		if checks[name] == nil {
			fmt.Fprintf(os.Stderr, "endure: %q is not kill, disk, leaks or window\n", name)
			os.Exit(2)
		}
		dir, err := os.MkdirTemp("", "endure")
		if err == nil {
			var result string
			result, err = checks[name](dir)
			fmt.Println(result)
			_ = os.RemoveAll(dir)
		}
		if err != nil {
			fmt.Printf("FAIL %s: %v\n", name, err)
			status = 1
		}
	}
	os.Exit(status)
}
