// Command fuzz finds every fuzz target in the repository, and runs each for a time:
//
//	go run ./bench/fuzz [-time 10m] [-jobs N] [-run PATTERN] [-passed FILE] [-list]
//
// Run it from the root. The time is CPU time, so a busy machine takes longer and tries
// no fewer inputs. The whole takes hours: with -passed it can be stopped and taken up again.
// An input that fails is left in its package's testdata/fuzz, where go test finds it:
// fix the fault, and commit the input.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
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

// fuzz runs the target until it has had the processor for length, and returns how many inputs it tried.
func (t target) fuzz(length time.Duration, corpus string) (inputs int, err error) {
	scratch, err := os.MkdirTemp("", "fuzz")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	// It is built apart so that the compiler's time does not count.
	program, only := filepath.Join(scratch, "fuzz.exe"), "^"+t.name+"$"
	if out, err := exec.Command("go", "test", "-c", "-vet=off", "-fuzz="+only, "-o", program, t.dir).CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%w\n%s", err, out)
	}
	for left := length; left > 0; {
		clock := max(left+left/50, min(length, shortestRun)) // a little over, so that an idle machine needs one run
		// By default a minute may go on shrinking each new input, which leaves a short run little else.
		run := exec.Command(program, "-test.run=^$", "-test.fuzz="+only, "-test.fuzztime="+clock.String(),
			"-test.fuzzminimizetime=20x", "-test.parallel=1", "-test.fuzzcachedir="+filepath.Join(corpus, t.dir))
		run.Dir = t.dir
		out, err := run.CombinedOutput()
		counts := regexp.MustCompile(`execs: (\d+)`).FindAllSubmatch(out, -1)
		if err != nil && !ownDeadline.Match(out) {
			return 0, fmt.Errorf("%w\n%s", err, out[max(len(out)-4000, 0):])
		} else if counts == nil {
			return 0, fmt.Errorf("it tried no new input: it was skipped, or the time went on the seeds\n%s", out)
		}
		tried, _ := strconv.Atoi(string(counts[len(counts)-1][1])) // the pattern allows only digits
		inputs += tried
		left -= run.ProcessState.UserTime() + run.ProcessState.SystemTime()
	}
	return inputs, nil
}

// Go's fuzzer now and then reports the end of its own time as a failure. A real one names the input that it wrote.
var ownDeadline = regexp.MustCompile(`\n--- FAIL: \w+ \([\d.]+s\)\n +context deadline exceeded\nFAIL\n$`)

// A run starts by trying every input that earlier runs kept, so a shorter one might try nothing new.
const shortestRun = time.Minute

// corpusDir is where go test itself keeps the inputs that reached new code.
func corpusDir() (string, error) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		return "", err
	}
	module, err := exec.Command("go", "list", "-m").Output()
	return filepath.Join(strings.TrimSpace(string(cache)), "fuzz", strings.TrimSpace(string(module))), err
}

func main() {
	length := flag.Duration("time", 10*time.Minute, "CPU time for each target")
	jobs := flag.Int("jobs", runtime.NumCPU(), "targets at once")
	only := flag.String("run", "", "a `pattern` for a target's folder and name")
	record := flag.String("passed", os.DevNull, "a `file` that lists the targets that have passed: they are left out, and others are added")
	list := flag.Bool("list", false, "name the targets, and run none")
	flag.Parse()
	if err := fuzzAll(*length, *jobs, *only, *record, *list); err != nil {
		fmt.Fprintln(os.Stderr, "fuzz:", err)
		os.Exit(1)
	}
}

func fuzzAll(length time.Duration, jobs int, only, record string, list bool) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	targets, err := findTargets()
	if err != nil {
		return err
	}
	if targets = slices.DeleteFunc(targets, func(t target) bool { return !wanted.MatchString(t.String()) }); len(targets) == 0 {
		return fmt.Errorf("no target matches %q", only)
	}
	corpus, err := corpusDir()
	if err != nil {
		return err
	}
	passes, err := os.OpenFile(record, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer passes.Close()
	passed, err := io.ReadAll(passes)
	if err != nil {
		return err
	}
	var group errgroup.Group
	var failures atomic.Int32
	group.SetLimit(max(jobs, 1))
	for _, t := range targets {
		pass := fmt.Sprintf("ok   %v, %v:", t, length)
		if bytes.Contains(passed, []byte(pass)) {
			continue
		} else if list {
			fmt.Println(t)
			continue
		}
		group.Go(func() error {
			inputs, err := t.fuzz(length, corpus)
			if err != nil {
				failures.Add(1)
				fmt.Printf("FAIL %v: %v\n", t, err)
				return nil
			}
			_, err = fmt.Fprintf(io.MultiWriter(os.Stdout, passes), "%s %d inputs\n", pass, inputs)
			return err
		})
	}
	if err := group.Wait(); err != nil || failures.Load() == 0 {
		return err
	}
	return fmt.Errorf("%d of %d targets failed", failures.Load(), len(targets))
}
