package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Some libraries are under the Apache License, which goes with version 3 of the GPL and not with 2.
//
//go:embed GPL-3.txt
var gpl3 string

// notices gathers the licences of Go and of every module that some packages link, for the target in env.
func notices(env []string, packages string) ([]byte, error) {
	root, err := output(env, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listing, err := output(env, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", packages)
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.Lines("Go\t" + string(root) + string(listing))))
	text := []byte("Temblor is under the GNU General Public License, version 2 or later. Built with the\nlibraries below, it comes to you under version 3, which is at the end.\n")
	for _, line := range modules {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if text, err = appendLicences(text, module, dir); err != nil {
			return nil, err
		}
	}
	return fmt.Appendf(text, "\n==== Temblor\n\n%s", gpl3), nil
}

func appendLicences(text []byte, module, dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	before, isLicence := len(text), regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)`)
	for _, e := range entries {
		if isLicence.MatchString(e.Name()) && !e.IsDir() {
			licence, err := os.ReadFile(filepath.Join(dir, e.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n==== %s: %s\n\n%s", module, e.Name(), licence)
		}
	}
	if len(text) == before {
		return nil, fmt.Errorf("%s has no licence file, so it cannot be handed on", module)
	}
	return text, nil
}
