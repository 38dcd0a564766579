package repl

import (
	"strings"
	"testing"
)

func FuzzPlace(f *testing.F) {
	f.Add(`C:\mod\game.qc:12`)
	f.Add("T_Damage")
	f.Fuzz(func(t *testing.T, text string) {
		if spec := parsePlace(text); !strings.Contains(text, spec.File) || !strings.Contains(text, spec.Function) {
			t.Errorf("%+v", spec)
		}
	})
}
