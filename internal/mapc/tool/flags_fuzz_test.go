package tool

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func FuzzFlags(f *testing.F) {
	f.Add("-lit -dist 1.5 -samples 4 -path a -mode fast -old 1 a.bsp")
	f.Fuzz(func(t *testing.T, line string) {
		var (
			flags         Flags
			lit           bool
			dist          float64
			samples, mode int
			paths         []string
		)
		flags.Bool(&lit, "lit", "")
		Number(&flags, &dist, "dist", "")
		Number(&flags, &samples, "samples", "")
		flags.Strings(&paths, "path", "DIR", "")
		Choice(&flags, &mode, "mode", "", "slow", "fast")
		flags.Ignore(1, "old")
		words := strings.Split(line, " ")
		files, _, err := flags.Parse(words)
		invented := slices.ContainsFunc(files, func(name string) bool { return !slices.Contains(words, name) })
		if err == nil && (invented || math.IsNaN(dist) || math.IsInf(dist, 0) || mode < 0 || mode > 1) {
			t.Errorf("files %q, -dist %v, -mode %d", files, dist, mode)
		}
	})
}
