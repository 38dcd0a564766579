// Package proc runs programs for the benchmarks, and says what time and memory they take.
package proc

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Module is Temblor's own.
const Module = "github.com/temblor-engine/temblor"

// Result is what a program printed, and the time that it took: by the clock, and of the CPU with its children.
type Result struct {
	Output    string
	Wall, CPU time.Duration
}

// Run waits for a program, in a folder or with "" in this one. An error has the end of its output.
func Run(dir string, words ...string) (Result, error) {
	const lastWords = 2000
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	start := time.Now()
	out, err := cmd.CombinedOutput()
	if err != nil {
		return Result{}, fmt.Errorf("%q: %w\n%s", words, err, out[max(len(out)-lastWords, 0):])
	}
	return Result{string(out), time.Since(start), CPU(cmd)}, nil
}

// RunAll runs programs in turn, until one fails.
func RunAll(dir string, commands ...[]string) error {
	for _, words := range commands {
		if _, err := Run(dir, words...); err != nil {
			return err
		}
	}
	return nil
}

// CPU returns the time that a program used, once it has been waited for.
func CPU(cmd *exec.Cmd) time.Duration {
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// Checkout returns the folder of Module's source.
func Checkout() (string, error) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", Module).Output()
	if err != nil {
		return "", fmt.Errorf("finding %s: %w", Module, err)
	}
	return strings.TrimSpace(string(dir)), nil
}
