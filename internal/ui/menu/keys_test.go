package menu

import (
	"strings"
	"testing"
)

func FuzzParseBindList(f *testing.F) {
	f.Add("\"-\" \"Heading\"\r\n+hook \"Hook\" tip\n// no\nimpulse\n\"")
	f.Fuzz(func(t *testing.T, text string) {
		for _, a := range parseBindList(text) {
			if a.command != "" && a.label == "" || len(a.label) > 32 || strings.ContainsAny(a.command, "\r\n") {
				t.Errorf("got %q", a)
			}
		}
	})
}
