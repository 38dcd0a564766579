//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMemory returns the most bytes that a finished process held at once.
func peakMemory(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is narrower on 32-bit systems
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return peak
}
