//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/proc"
)

const patience = 2 * time.Minute

type cost struct {
	cpu  time.Duration
	peak int64 // bytes
}

func (c cost) String() string { return fmt.Sprintf("%6.2f s %4d MB", c.cpu.Seconds(), c.peak>>20) }

// A process is a program to be measured, in 1 GB of memory.
type process struct {
	dir, input string
	words      []string
	limit      time.Duration // by the clock
}

// run fails only if the program crashes or hangs: a refusal ends with any status from 0 to 2, but so does a panic.
func (p process) run() (cost, string, error) {
	// A child's peak starts from its parent's, so ours is brought down first.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		return cost{}, "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), p.limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", `ulimit -d 1048576 && exec "$@"`, "sh"}, p.words...)...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = p.dir, strings.NewReader(p.input), 10*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	out, err := cmd.CombinedOutput()
	if state := cmd.ProcessState; state != nil && state.ExitCode() >= 0 && state.ExitCode() <= 2 && !strings.Contains(string(out), "\ngoroutine ") {
		return cost{proc.CPU(cmd), state.SysUsage().(*syscall.Rusage).Maxrss << 10}, string(out), nil
	}
	return cost{}, "", fmt.Errorf("%s: %w:\n%.600s", strings.Join(p.words, " "), err, out)
}

// least runs the program so many times, and returns the least that it cost and what it last said.
func (p process) least(times int) (least cost, said string, err error) {
	for i := 0; i < times && err == nil; i++ {
		var c cost
		if c, said, err = p.run(); i == 0 {
			least = c
		}
		least = cost{min(least.cpu, c.cpu), min(least.peak, c.peak)}
	}
	return least, said, err
}

// withinASecond tries what is slow again, since a busy machine stretches even CPU time.
func withinASecond(attempt func(times int) (cost, string, error)) (cost, string, error) {
	c, said, err := attempt(1)
	if err == nil && c.cpu > time.Second {
		c, said, err = attempt(2)
	}
	if err == nil && c.cpu > time.Second {
		err = errors.New("took over a second")
	}
	return c, said, err
}

func lastWords(said string) string { return said[max(len(said)-400, 0):] }
