package proc

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// These look at a process that is still running, through Linux's /proc. Elsewhere, or once it has ended, they give zero.

// Await waits for a process that has been started, and returns its peak memory.
func Await(cmd *exec.Cmd) (peakMB float64, err error) {
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for tick := time.Tick(10 * time.Millisecond); ; {
		select {
		case <-tick:
			peakMB = max(peakMB, PeakMB(cmd.Process.Pid))
		case err := <-ended:
			return peakMB, err
		}
	}
}

// PeakMB reads a process's high-water mark. The one that wait reports would include ours from before the exec.
func PeakMB(pid int) float64 { return megabytes(pid, "VmHWM:") }

// ResidentMB returns the memory that a process holds, its drivers' included.
func ResidentMB(pid int) float64 { return megabytes(pid, "VmRSS:") }

func megabytes(pid int, label string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, line, _ := strings.Cut(string(status), label)
	var kilobytes float64
	_, _ = fmt.Sscan(line, &kilobytes)
	return kilobytes / 1024
}

// ThreadSeconds returns the CPU time of a process's living threads, to the nanosecond.
func ThreadSeconds(pid int) (seconds float64) {
	for _, words := range ofEachThread(pid, "schedstat") {
		nanoseconds, _ := strconv.ParseFloat(words[0], 64)
		seconds += nanoseconds / 1e9
	}
	return seconds
}

// FamilySeconds returns the CPU time of some processes and of their finished children, to a hundredth of a second.
func FamilySeconds(pids ...int) (seconds float64) {
	const firstTime, ticksPerSecond = 11, 100 // utime, stime, cutime and cstime, counting from after the name: see proc(5)
	for _, pid := range pids {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if fields := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:])); len(fields) > firstTime+4 {
			for _, field := range fields[firstTime:][:4] {
				ticks, _ := strconv.Atoi(field)
				seconds += float64(ticks) / ticksPerSecond
			}
		}
	}
	return seconds
}

// Children returns the processes that one has started.
func Children(pid int) (children []int) {
	for _, words := range ofEachThread(pid, "children") {
		for _, word := range words {
			child, _ := strconv.Atoi(word)
			children = append(children, child)
		}
	}
	return children
}

// ofEachThread returns the words in one of each thread's files, where it has any.
func ofEachThread(pid int, file string) (all [][]string) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid, file)) // the pattern is sound
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		if words := strings.Fields(string(text)); len(words) > 0 {
			all = append(all, words)
		}
	}
	return all
}
