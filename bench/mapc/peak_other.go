//go:build !unix

package main

import "os"

// peakMemory returns 0: only Unix reports it for a process that has ended.
func peakMemory(*os.ProcessState) int64 { return 0 }
