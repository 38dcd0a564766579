//go:build linux

package main

import (
	"reflect"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

func TestACommentNamesTheLimitsOfTheTestBelowIt(t *testing.T) {
	got, err := testsIn("a/a_test.go", []byte(`package a
// Limits: a.MaxOne.
// Limits: a.maxTwo
// Limits, on a GPU: a.MaxThree, in "a.MaxFour is far/off".
func TestA() {}`))
	want := []test{{"a", "TestA", []string{"a.MaxOne", "a.maxTwo"}, false}, {"a", "TestA/a.MaxFour_is_far/off", []string{"a.MaxThree"}, true}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, below := range []string{"func helper() {}", "var a int", "\nfunc TestA() {}"} {
		_, err := testsIn("a_test.go", []byte("package a\n// Limits: a.MaxOne.\n"+below))
		testenv.WantError(t, err, "a_test.go:2", "not a test")
	}
}

func TestOnlyATestThatRanWholeHasPassed(t *testing.T) {
	for said, passed := range map[string]bool{
		"--- PASS: TestA (0.00s)\n    --- PASS: TestA/b (0.00s)\nPASS\n":                                      true,
		"--- PASS: TestA (0.00s)\ntesting: warning: no tests to run\nPASS\n":                                  false,
		"--- SKIP: TestA (0.00s)\nPASS\n":                                                                     false,
		"--- PASS: TestA (0.00s)\n    --- PASS: TestA/b (0.00s)\n        --- SKIP: TestA/b/c (0.00s)\nPASS\n": false,
		"--- FAIL: TestA (0.00s)\n    --- PASS: TestA/b (0.00s)\nFAIL\n":                                      false,
	} {
		if err := (test{name: "TestA/b"}).verdict(said); (err == nil) != passed {
			t.Errorf("%q: %v", said, err)
		}
	}
}
