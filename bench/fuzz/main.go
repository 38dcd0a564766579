// Command fuzz finds every fuzz target in the repository, and runs each for a time:
//
//	go run ./bench/fuzz [-time 10m] [-jobs N] [-run PATTERN] [-list]
//
// Run it from the root. Each job is one target on one core, so with as many jobs as
// cores the time is about the CPU time. An input that fails is left in its package's
// testdata/fuzz, where go test finds it: fix the fault, and commit the input.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

type target struct{ dir, name string }

func (t target) String() string { return t.dir + " " + t.name }

// findTargets reads the test files that the go command would build here. To ask "go test -list" would link every package.
func findTargets() (targets []target, err error) {
	const format = `{{range .TestGoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{range .XTestGoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	list := exec.Command("go", "list", "-f", format, "./...")
	list.Stderr = os.Stderr
	files, err := list.Output()
	if err != nil {
		return nil, err
	}
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	declaration := regexp.MustCompile(`(?m)^func (Fuzz\w*)\(\w+ \*testing\.F\)`)
	for line := range strings.Lines(string(files)) {
		file := strings.TrimSpace(line)
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		dir, _ := filepath.Rel(root, filepath.Dir(file)) // both are whole paths
		for _, match := range declaration.FindAllSubmatch(text, -1) {
			targets = append(targets, target{"./" + filepath.ToSlash(dir), string(match[1])})
		}
	}
	return targets, nil
}

// fuzz returns how many inputs were tried.
func (t target) fuzz(length time.Duration) (string, error) {
	// By default a minute may go on shrinking each new input, which leaves a short run little else.
	out, err := exec.Command("go", "test", t.dir, "-run=^$", "-fuzz=^"+t.name+"$", "-fuzztime="+length.String(), "-fuzzminimizetime=20x", "-parallel=1").CombinedOutput()
	counts := regexp.MustCompile(`execs: (\d+)`).FindAllSubmatch(out, -1)
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, out[max(len(out)-4000, 0):])
	} else if counts == nil {
		return "", fmt.Errorf("it tried no new input: it was skipped, or the time went on the seeds\n%s", out)
	}
	return string(counts[len(counts)-1][1]), nil
}

func main() {
	length := flag.Duration("time", 10*time.Minute, "for each target")
	jobs := flag.Int("jobs", runtime.NumCPU(), "targets at once")
	only := flag.String("run", "", "a `pattern` for a target's folder and name")
	list := flag.Bool("list", false, "name the targets, and run none")
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	var targets []target
	if err == nil {
		targets, err = findTargets()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "fuzz:", err)
		os.Exit(2)
	}
	var group errgroup.Group
	var failures atomic.Int32
	group.SetLimit(max(*jobs, 1))
	count := 0
	for _, t := range targets {
		if !wanted.MatchString(t.String()) {
			continue
		}
		if count++; *list {
			fmt.Println(t)
			continue
		}
		group.Go(func() error {
			if inputs, err := t.fuzz(*length); err != nil {
				failures.Add(1)
				fmt.Printf("FAIL %v: %v\n", t, err)
			} else {
				fmt.Printf("ok   %v: %s inputs\n", t, inputs)
			}
			return nil
		})
	}
	_ = group.Wait() // failures are counted
	if fmt.Printf("%d targets, of which %d failed\n", count, failures.Load()); failures.Load() > 0 || count == 0 {
		os.Exit(1)
	}
}
