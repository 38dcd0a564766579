//go:build linux

package main

import (
	"os"
	"reflect"
	"testing"
	"testing/fstest"
)

func TestEveryStatedLimitHasACheck(t *testing.T) {
	tree := os.DirFS("../..")
	tests, err := testsOfLimits(tree)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := covered(tree, refusals(""), tests); err != nil {
		t.Errorf("%v: add a refusal here, or a test that names it in a comment", err)
	}
}

func TestALimitThatNothingPassesIsNamed(t *testing.T) {
	tree := fstest.MapFS{"docs/limits.md": {Data: []byte("| Things | 1; 2; 3; 4 | `a.MaxOne`; `a.maxTwo`; `a.MaxThree`; `a.MaxFour` |")}}
	got, err := covered(tree, []refusal{{name: "a.MaxOne, of a thing"}}, []test{{limits: []string{"a.maxTwo"}}, {limits: []string{"a.maxTwo", "a.MaxFour"}, onGPU: true}})
	want := coverage{[]string{"a.MaxOne"}, []string{"a.maxTwo"}, []string{"a.MaxFour"}, []string{"a.MaxThree"}}
	if err == nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, %v", got, err)
	}
}
