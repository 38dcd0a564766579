//go:build !linux

package main

func checkDisk(string) (string, error) { return "", errNoMounts }

func spoilDisk(string) error { return errNoMounts }
