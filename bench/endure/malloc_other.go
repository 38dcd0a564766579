//go:build !linux

package main

// Only glibc's malloc can be watched.

func shareOneArena() error     { return nil }
func trimMalloc() (int, error) { return 0, nil }
