package sounds

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/wav"
)

func TestSoundsAreAudibleAndLoopOnlyWhereEnginesExpect(t *testing.T) {
	files, err := Files()
	if err != nil {
		t.Fatal(err)
	}
	moving := strings.Fields("doormv1 stndr1 hydro1 ddoor1 winch2 airdoor1 basesec1 plat1 medplat1 train1")
	for path, data := range files {
		s, err := wav.Decode(path, data)
		if err != nil {
			t.Fatal(err)
		}
		folder, name, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(path, "sound/"), ".wav"), "/")
		if want := folder == "ambience" && name != "windfly" && name != "thunder1" || slices.Contains(moving, name); s.Loops != want {
			t.Errorf("%s: loops is %v", path, s.Loops)
		}
		var sum, power float64
		for _, v := range s.Samples {
			sum, power = sum+float64(v)/32768, power+float64(v)*float64(v)/(1<<30)
		}
		n := float64(len(s.Samples))
		if loudness := math.Sqrt(power / n); name != "null" && loudness < 0.02 || math.Abs(sum/n) > 0.01 {
			t.Errorf("%s: loudness %.3f, offset %.3f", path, loudness, sum/n)
		}
	}
}

// A two-pole filter passes what is far below its frequency, and a quarter of what is an octave above.
func TestLowpassHasAButterworthSlope(t *testing.T) {
	for hertz, want := range map[float64]float64{50: 1, 500: 0.7, 1000: 0.24} {
		settled := sine(0.5, through(hertz)).lowpass(through(500))[rate/4:]
		if got := slices.Max(settled); math.Abs(got-want) > 0.02 {
			t.Errorf("%v Hz comes through at %.2f, want %.2f", hertz, got, want)
		}
	}
}

func TestLoopJoinsWithoutAJump(t *testing.T) {
	w := sine(1, through(33.3)).seamless()
	if jump := math.Abs(w[0] - w[len(w)-1]); jump > 2*math.Pi*33.3/rate*1.5 {
		t.Errorf("the loop jumps by %.3f", jump)
	}
}
