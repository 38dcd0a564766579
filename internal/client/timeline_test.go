package client

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/console"
)

func TestATimeToSeekIsSecondsOrMinutesAndSeconds(t *testing.T) {
	const now = 100
	for word, want := range map[string]float64{"7": 7, "2.5": 2.5, "1:30": 90, "1:00:01": 3601, "+10": 110, "-1:10": 30, ".5": 0.5, ":30": 30} {
		if got, ok := parseSeek(word, now); !ok || got != want {
			t.Errorf("%s gave %g, %t, not %g", word, got, ok, want)
		}
	}
	for _, word := range []string{"", "+", "soon", "1e3", "+-5", "1.2.3", "1:-2", strings.Repeat("9", 400), strings.Repeat("9:", 400)} {
		if got, ok := parseSeek(word, now); ok {
			t.Errorf("%q was taken for %g", word, got)
		}
	}
}

// Two seeks in one frame add up, and then the demo is sought.
func FuzzSeekingLandsInTheDemo(f *testing.F) {
	f.Add("0:02", "-1.5")
	f.Add("+1", "9:59")
	f.Add("-"+strings.Repeat("9", 50), "+"+strings.Repeat("9", 50))
	const first, last = 2, 5
	s := joined(f, "")
	s.must(s.StartRecording("mine.dem", -1))
	for tenth := range 10*(last-first) + 1 {
		s.moment(first+float32(tenth)/10, 0.1)
	}
	s.Disconnect()
	f.Fuzz(func(t *testing.T, one, other string) {
		s.tb = t
		s.Disconnect()
		s.must(s.PlayDemo("mine.dem", false))
		s.must(s.Update(Pace{}))
		s.console.Run("demo_seek " + console.Quote(one))
		s.console.Run("demo_seek " + console.Quote(other))
		if err := s.Update(Pace{}); err != nil && !errors.Is(err, ErrEnded) || math.IsNaN(s.Time) || s.Phase == Playing && (s.Time < 0 || s.Time > last) {
			t.Errorf("at %g, with %v", s.Time, err)
		}
	})
}
