package overlay

import (
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

const corner = "0 0 0\n8 0 0\n16.0 0 0\n16 0 0\n16 -8 0\n16 -4 0\n"

func TestATrailKeepsItsTurnsHoweverItWasSaved(t *testing.T) {
	want := []geom.Vec3{{0, 0, 0}, {16, 0, 0}, {16, -8, 0}, {16, -4, 0}}
	for _, text := range []string{
		corner, "\ufeff" + corner, strings.TrimSpace(corner),
		strings.ReplaceAll(corner, "\n", " \r\n\r\n"), strings.ReplaceAll(corner, " ", "\t"),
	} {
		if turns, points, err := parseTrail("a.pts", text); !slices.Equal(turns, want) || points != 6 || err != nil {
			t.Errorf("%q gave %v of %d, %v", text, turns, points, err)
		}
	}
}

func TestABadPointIsNamedByItsLine(t *testing.T) {
	for _, line := range []string{"1 2", "1 2 3 4", "1,5 2 3", "1 nan 3", "1 2 1e99"} {
		_, _, err := parseTrail("a.pts", "0 0 0\n\n"+line)
		testenv.WantError(t, err, "a.pts:3", line)
	}
}

func FuzzParseTrail(f *testing.F) {
	f.Add(corner)
	f.Fuzz(func(t *testing.T, text string) {
		if turns, points, _ := parseTrail("a.pts", text); len(turns) > points || len(turns) < min(points, 2) {
			t.Errorf("%d turns of %d points", len(turns), points)
		}
	})
}
