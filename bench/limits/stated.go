//go:build linux

package main

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// constant is how docs/limits.md, a refusal's name and a test's comment name a limit.
var constant = regexp.MustCompile(`\b[a-z0-9]+\.[Mm]ax\w+`)

// coverage sorts the limits that docs/limits.md states by what passes each.
type coverage struct{ byPrograms, byTests, onGPU, missing []string }

func covered(tree fs.FS, refusals []refusal, tests []test) (c coverage, err error) {
	page, err := fs.ReadFile(tree, "docs/limits.md")
	for _, limit := range slices.Compact(slices.Sorted(slices.Values(constant.FindAllString(string(page), -1)))) {
		tested := func(onGPU bool) bool {
			return slices.ContainsFunc(tests, func(t test) bool { return t.onGPU == onGPU && slices.Contains(t.limits, limit) })
		}
		switch {
		case slices.ContainsFunc(refusals, func(r refusal) bool { return constant.FindString(r.name) == limit }):
			c.byPrograms = append(c.byPrograms, limit)
		case tested(false):
			c.byTests = append(c.byTests, limit)
		case tested(true):
			c.onGPU = append(c.onGPU, limit)
		default:
			c.missing = append(c.missing, limit)
		}
	}
	if len(c.missing) > 0 {
		err = fmt.Errorf("nothing checks %s", strings.Join(c.missing, ", "))
	}
	return c, err
}

func (c coverage) String() string {
	return fmt.Sprintf("of %d, %d are passed to the programs, %d in tests, and %d in tests that need a GPU driver (%s)",
		len(c.byPrograms)+len(c.byTests)+len(c.onGPU)+len(c.missing), len(c.byPrograms), len(c.byTests), len(c.onGPU), strings.Join(c.onGPU, ", "))
}
