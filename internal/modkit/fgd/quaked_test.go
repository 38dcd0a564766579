package fgd

import (
	"bytes"
	"testing"
)

// An editor's reader has no escapes, so no text of a comment may end a string or a line early.
func FuzzQuakedComments(f *testing.F) {
	f.Add("/*QUAKED func_gate (0 .5 1) ? OPEN x \"LOCKED\r\nA \"gate.\n\"speed\" how \"fast\n*/ /*QUAKED item_pie (1 0 0) (-8 -8 0) (8 8 4)")
	f.Fuzz(func(t *testing.T, source string) {
		for _, c := range quakedComments(source) {
			for line := range bytes.Lines(c.append(nil)) {
				if bytes.Count(line, []byte(`"`))%2 != 0 {
					t.Errorf("a string is left open in %q", line)
				}
			}
		}
	})
}
