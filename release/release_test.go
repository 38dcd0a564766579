package main

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

func TestEveryLinkedModuleGivesItsLicence(t *testing.T) {
	text, err := notices([]string{"GOOS=linux"}, "../cmd/...")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"==== Go: LICENSE", "==== github.com/gogpu/wgpu v", "Apache License", "Version 3, 29 June 2007"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(string(text), "==== pgregory.net/rapid") {
		t.Error("the notices name a module that only tests use")
	}
	_, err = appendLicences(nil, "example.com/bare", t.TempDir())
	testenv.WantError(t, err, "example.com/bare", "no licence")
}
