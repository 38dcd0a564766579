//go:build linux

// Command limits checks docs/limits.md against the programs themselves:
//
//	go build -o bin/ ./cmd/... && go run ./bench/limits [-bin DIR] [-run PATTERN]
//
// It hands them input that is past a limit, which they must refuse by name within
// a second of CPU time. Then it hands them jobs of a usual size and of ten times
// that, whose cost must grow no faster. Each may have 1 GB of memory. It also
// names any stated limit that neither it nor a test passes. Run it from the root
// of the repository.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"syscall"
	"time"
)

// A job is files, and what to run among them. The last command is the one that is measured.
type job struct {
	files    map[string]string
	prepare  func(dir string) error // if not nil, makes what is too large or awkward for files
	commands []string
	input    string // for the last command
	// meanwhile, if not nil, comes before the last command.
	meanwhile func(dir string) error
	// stopAfter, if not 0, is for an engine that drops its quit with the script that it refuses.
	stopAfter time.Duration
}

const patience = 2 * time.Minute

type cost struct {
	cpu  time.Duration
	peak int64 // bytes
}

func (c cost) String() string { return fmt.Sprintf("%6.2f s %4d MB", c.cpu.Seconds(), c.peak>>20) }

// programs is the folder that holds ours.
type programs string

// do runs a job's last command so many times, and returns the least that it cost and what it last said.
func (p programs) do(j job, times int) (least cost, said string, err error) {
	dir, err := os.MkdirTemp("", "limits")
	if err != nil {
		return least, "", err
	}
	defer os.RemoveAll(dir)
	for name, text := range j.files {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	}
	if j.prepare != nil {
		err = errors.Join(err, j.prepare(dir))
	}
	last := len(j.commands) - 1
	for i := 0; i < last && err == nil; i++ {
		_, said, err = p.run(dir, j.commands[i], "", patience)
	}
	if j.meanwhile != nil && err == nil {
		err = j.meanwhile(dir)
	}
	for i := 0; i < times && err == nil; i++ {
		var c cost
		if c, said, err = p.run(dir, j.commands[last], j.input, cmp.Or(j.stopAfter, patience)); i == 0 {
			least = c
		}
		least = cost{min(least.cpu, c.cpu), min(least.peak, c.peak)}
	}
	return least, said, err
}

// run fails only if the program crashes or hangs: a refusal ends with any status from 0 to 2, but so does a panic.
func (p programs) run(dir, command, input string, limit time.Duration) (cost, string, error) {
	// A child's peak starts from its parent's, so ours is brought down first.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		return cost{}, "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	words := strings.Fields(command)
	words[0] = filepath.Join(string(p), words[0])
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", `ulimit -d 1048576 && exec "$@"`, "sh"}, words...)...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = dir, strings.NewReader(input), 10*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	out, err := cmd.CombinedOutput()
	if state := cmd.ProcessState; state != nil && state.ExitCode() >= 0 && state.ExitCode() <= 2 && !strings.Contains(string(out), "\ngoroutine ") {
		return cost{state.UserTime() + state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss << 10}, string(out), nil
	}
	return cost{}, "", fmt.Errorf("%s: %w:\n%.600s", command, err, out)
}

func lastWords(said string) string { return said[max(len(said)-400, 0):] }

// refuse tries a slow refusal again, since a busy machine stretches even CPU time.
func (p programs) refuse(r refusal) (string, error) {
	c, said, err := p.do(r.job(), 1)
	if err == nil && c.cpu > time.Second {
		c, said, err = p.do(r.job(), 2)
	}
	line := regexp.MustCompile(`(?m)^.*` + regexp.QuoteMeta(r.message) + `.*$`).FindString(said)
	switch {
	case err != nil:
	case line == "":
		err = fmt.Errorf("did not say %q, but:\n%s", r.message, lastWords(said))
	case c.cpu > time.Second:
		err = errors.New("took over a second")
	}
	return fmt.Sprintf("%v  %.110s", c, strings.TrimSpace(line)), err
}

// grow compares what two sizes cost above the smallest, which is that of starting the program.
func (p programs) grow(g growth) (string, error) {
	var costs [3]cost
	for i, n := range []int{1, g.usual, 10 * g.usual} {
		c, said, err := p.do(g.job(n), 2)
		if costs[i] = c; err != nil {
			return "", err
		} else if !regexp.MustCompile(g.done).MatchString(said) {
			return "", fmt.Errorf("at %d it did not say %q, but:\n%s", n, g.done, lastWords(said))
		}
	}
	// The margins are for the collector's timing and the processor's caches. A square law would give 100.
	const most, noise, slack = 15, 20 * time.Millisecond, 2 << 20
	start, usual, large := costs[0], costs[1], costs[2]
	result := fmt.Sprintf("1: %v   %6d: %v   %7d: %v", start, g.usual, usual, 10*g.usual, large)
	if large.cpu-start.cpu > most*(max(usual.cpu-start.cpu, 0)+noise) || large.peak-start.peak > most*(max(usual.peak-start.peak, 0)+slack) {
		return result, errors.New("grows faster than the job")
	}
	return result, nil
}

func main() {
	bin := flag.String("bin", "bin", "the `folder` of the programs")
	only := flag.String("run", "", "a `pattern` for the names of the checks")
	flag.Parse()
	dir, err := filepath.Abs(*bin)
	wanted, badPattern := regexp.Compile(*only)
	system, missing := os.ReadFile("conformance/testdata/lib/system.qc")
	if err := errors.Join(err, badPattern, missing); err != nil {
		fmt.Fprintln(os.Stderr, "limits:", err)
		os.Exit(2)
	}
	p, checks, failures := programs(dir), 0, 0
	check := func(name string, do func() (string, error)) {
		if !wanted.MatchString(name) {
			return
		}
		result, err := do()
		if checks++; err != nil {
			result = fmt.Sprintf("%s FAIL %v", result, err)
			failures++
		}
		fmt.Printf("%-44s %s\n", name, result)
	}
	all := refusals(gameLogic(system))
	check("every stated limit", func() (string, error) { return coverage(all) })
	for _, r := range all {
		check("past "+r.name, func() (string, error) { return p.refuse(r) })
	}
	for _, g := range growths(gameLogic(system)) {
		check("grow "+g.name, func() (string, error) { return p.grow(g) })
	}
	if fmt.Printf("%d checks, of which %d failed\n", checks, failures); failures > 0 || checks == 0 {
		os.Exit(1)
	}
}
