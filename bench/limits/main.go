//go:build linux

// Command limits checks docs/limits.md against the programs themselves:
//
//	go build -o bin/ ./cmd/... ./bench/netplay && go run ./bench/limits [-bin DIR] [-run PATTERN]
//
// It hands them input that is past a limit, which they must refuse by name within
// a second of CPU time. A limit that no command reaches has a test, which is run
// alone and must pass as quickly. Then it hands them jobs of a usual size and of
// ten times that, whose cost must grow no faster. Each may have 1 GB of memory.
// Run it from the root of the repository.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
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
		_, said, err = process{dir: dir, words: p.words(j.commands[i]), limit: patience}.run()
	}
	if j.meanwhile != nil && err == nil {
		err = j.meanwhile(dir)
	}
	if err != nil {
		return least, said, err
	}
	return process{dir: dir, words: p.words(j.commands[last]), input: j.input, limit: cmp.Or(j.stopAfter, patience)}.least(times)
}

func (p programs) words(command string) []string {
	words := strings.Fields(command)
	words[0] = filepath.Join(string(p), words[0])
	return words
}

func (p programs) refuse(r refusal) (string, error) {
	c, said, err := withinASecond(func(times int) (cost, string, error) { return p.do(r.job(), times) })
	line := regexp.MustCompile(`(?m)^.*` + regexp.QuoteMeta(r.message) + `.*$`).FindString(said)
	if err == nil && line == "" {
		err = fmt.Errorf("did not say %q, but:\n%s", r.message, lastWords(said))
	}
	return fmt.Sprintf("%v  %.110s", c, strings.TrimSpace(line)), err
}

// grow compares what two sizes cost above the smallest, which is that of starting the program.
func (p programs) grow(g growth) (string, error) {
	var costs [3]cost
	var work string
	// The collector's timing can add more to a start's peak than a usual job does, and starts are cheap.
	runs := [3]int{8, 2, 2}
	smallest := min(1, g.usual-1)
	for i, n := range []int{smallest, g.usual, 10 * g.usual} {
		c, said, err := p.do(g.job(n), runs[i])
		if costs[i] = c; err != nil {
			return "", err
		}
		found := regexp.MustCompile(g.done).FindStringSubmatch(said)
		if found == nil {
			return "", fmt.Errorf("at %d it did not say %q, but:\n%s", n, g.done, lastWords(said))
		} else if len(found) > 1 {
			work += "   " + found[1]
		}
	}
	// The margins are for the collector's timing and the processor's caches. A square law would give 100.
	const most, noise, slack = 15, 20 * time.Millisecond, 2 << 20
	start, usual, large := costs[0], costs[1], costs[2]
	result := fmt.Sprintf("%d: %v   %6d: %v   %7d: %v", smallest, start, g.usual, usual, 10*g.usual, large) + work
	if large.cpu-start.cpu > most*(max(usual.cpu-start.cpu, 0)+noise) || large.peak-start.peak > most*(max(usual.peak-start.peak, 0)+slack) {
		return result, errors.New("grows faster than the job")
	}
	return result, nil
}

func main() {
	bin := flag.String("bin", "bin", "the `folder` of the programs")
	only := flag.String("run", "", "a `pattern` for the names of the checks")
	flag.Parse()
	tree := os.DirFS(".")
	dir, err := filepath.Abs(*bin)
	wanted, badPattern := regexp.Compile(*only)
	system, missing := os.ReadFile("conformance/testdata/lib/system.qc")
	tests, badClaim := testsOfLimits(tree)
	if err := errors.Join(err, badPattern, missing, badClaim); err != nil {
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
	check("every stated limit", func() (string, error) {
		c, err := covered(tree, all, tests)
		return c.String(), err
	})
	for _, r := range all {
		check("past "+r.name, func() (string, error) { return p.refuse(r) })
	}
	runner := tester{p, map[string]error{}}
	for _, t := range tests {
		check("test "+t.dir+" "+t.name, func() (string, error) { return runner.pass(t) })
	}
	for _, g := range growths(gameLogic(system)) {
		check("grow "+g.name, func() (string, error) { return p.grow(g) })
	}
	if fmt.Printf("%d checks, of which %d failed\n", checks, failures); failures > 0 || checks == 0 {
		os.Exit(1)
	}
}
