//go:build linux

package main

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"
)

func TestEveryStatedLimitHasACheck(t *testing.T) {
	if _, _, missing, err := unchecked(os.DirFS("../.."), refusals("")); err != nil || len(missing) > 0 {
		t.Errorf("add a refusal here, or a test that says so in a comment, for %q (%v)", missing, err)
	}
}

func TestALimitThatNothingPassesIsNamed(t *testing.T) {
	tree := fstest.MapFS{
		"docs/limits.md": {Data: []byte("| Things | 1; 2; 3 | `a.MaxOne`; `a.maxTwo`; `a.MaxThree` |")},
		"a/a_test.go":    {Data: []byte("// Limits: a.maxTwo.\nvar _ = a.MaxThree")},
	}
	stated, refused, missing, err := unchecked(tree, []refusal{{name: "a.MaxOne, of a thing"}})
	if stated != 3 || refused != 1 || !slices.Equal(missing, []string{"a.MaxThree"}) {
		t.Errorf("of %d, %d are refused and %q unchecked (%v)", stated, refused, missing, err)
	}
}
