package host

import (
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"
)

// Typed lines are left to the console's targets, as a command may write files.
func FuzzReplayedInput(f *testing.F) {
	const header = `{"temblorInput":1,"seed":7}` + "\n"
	f.Add(header + `{"seconds":0.1}{"seconds":0.02,"events":[{"Kind":1,"Key":119},{"Kind":3,"Char":97},{"Kind":4,"X":3,"Y":-2}]}{"seconds":0.1}`)
	f.Add(header + `{"seconds":0,"events":[{"Kind":2,"Key":255,"Repeat":true},{"Kind":99},{"Kind":5,"X":3e38,"Y":-3e38}]}{"seconds":0.1}{"seconds":-1}`)
	f.Add(header + `{"seconds":1e308}{"seconds":1e308}`)
	f.Add(header + `{"seconds":0.1}{"seconds":"soon"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 1024 || strings.Contains(strings.ToLower(text), "line") {
			t.Skip()
		}
		dir := t.TempDir()
		put(t, dir, "input", text)
		o, err := ParseArgs([]string{"-builtin", "-headless", "-renderer", "none", "-noudp", "-userdir", dir, "-replayinput", filepath.Join(dir, "input"), "+map", "dm1"})
		if err != nil {
			t.Fatal(err)
		}
		h, err := New(o, io.Discard)
		if err != nil {
			if !strings.Contains(err.Error(), "is not a recording of input") {
				t.Error(err)
			}
			return
		}
		h.Start(nil)
		frames := 0
		for h.Frame(TickSeconds) {
			if frames++; frames > len(text) || math.IsInf(h.clock.now, 0) || h.clock.now < 0 {
				t.Fatalf("frame %d comes at %g seconds", frames, h.clock.now)
			}
		}
		_ = h.Close() // which reports a bad frame
	})
}
