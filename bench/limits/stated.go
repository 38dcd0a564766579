//go:build linux

package main

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
)

// unchecked returns how many limits docs/limits.md states, how many of them a refusal passes, and those
// that neither a refusal nor a test does. A test says which it passes in a comment that starts with "Limits:".
func unchecked(tree fs.FS, all []refusal) (stated, refused int, missing []string, err error) {
	page, err := fs.ReadFile(tree, "docs/limits.md")
	if err != nil {
		return 0, 0, nil, err
	}
	constant, claim := regexp.MustCompile(`\b[a-z0-9]+\.[Mm]ax\w+`), regexp.MustCompile(`// Limits: .*`)
	var tested []string
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		for _, line := range claim.FindAllString(string(text), -1) {
			tested = append(tested, constant.FindAllString(line, -1)...)
		}
		return err
	})
	limits := slices.Compact(slices.Sorted(slices.Values(constant.FindAllString(string(page), -1))))
	for _, limit := range limits {
		if slices.ContainsFunc(all, func(r refusal) bool { return constant.FindString(r.name) == limit }) {
			refused++
		} else if !slices.Contains(tested, limit) {
			missing = append(missing, limit)
		}
	}
	return len(limits), refused, missing, err
}

func coverage(all []refusal) (string, error) {
	stated, refused, missing, err := unchecked(os.DirFS("."), all)
	if err == nil && len(missing) > 0 {
		err = fmt.Errorf("nothing checks %s", strings.Join(missing, ", "))
	}
	return fmt.Sprintf("of %d, %d are passed here and %d only in tests", stated, refused, stated-refused-len(missing)), err
}
