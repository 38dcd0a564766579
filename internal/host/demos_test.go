package host

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// The oracle is the same demo, played straight through.
func TestSeekingAndRewindingShowWhatPlayingShowed(t *testing.T) {
	e := launch(t, install(t))
	e.play("record tour cf_yard")
	e.run("+forward; +left", 3*72)
	e.run("give h 60; impulse 25", 2*72)
	e.run("impulse 27", 3*72) // to another level
	e.play("stop; -forward; -left; playdemo tour")

	type moment struct {
		seconds, yaw float64
		level        string
		health       int32
		origin       geom.Vec3
	}
	c := e.Client()
	now := func() moment {
		view, _ := c.Viewpoint()
		return moment{c.Playback.Seconds, float64(c.Controls.Angles[geom.Yaw]), c.MapName, c.Stats[protocol.StatHealth], view.Origin}
	}
	var seen []moment
	for range 7 {
		e.run("", 72)
		seen = append(seen, now())
	}
	if seen[0].level == seen[6].level || seen[0].health == seen[3].health {
		t.Fatalf("the demo is too dull to test with: %+v", seen)
	}
	want := func(how string, m moment) {
		t.Helper()
		got := now()
		if got.level != m.level || got.health != m.health || math.Abs(got.seconds-m.seconds) > 0.001 || math.Abs(got.yaw-m.yaw) > 0.1 || got.origin.Sub(m.origin).Length() > 0.5 {
			t.Errorf("%s: %+v, want %+v", how, got, m)
		}
	}
	key := func(kind platform.EventKind, key platform.Key) { e.Inject(platform.Event{Kind: kind, Key: key}) }

	key(platform.EventKeyDown, platform.KeySpace)
	for _, i := range []int{5, 0, 3, 6, 1, 4} {
		e.run("demo_seek "+strconv.FormatFloat(seen[i].seconds, 'f', 6, 64), 3)
		want("seeking", seen[i])
	}
	e.run("demo_seek -0:01", 1)
	want("a second back", seen[3])
	key(platform.EventKeyDown, platform.KeyLeft)
	key(platform.EventKeyDown, platform.KeyShift)
	for range 100 {
		e.Frame(0.016) // at five quarters of the speed, two seconds in all
	}
	want("rewinding", seen[1])
	if e.run("", 200); c.Playback.Seconds != 0 || c.MapName != "cf_yard" {
		t.Errorf("rewinding does not stop at the start: %+v", c.Playback)
	}
	if said := strings.Count(e.out.String(), "<1>"); said != 2 {
		t.Errorf("a message was printed %d times, not once in the game and once in the demo", said)
	}

	key(platform.EventKeyUp, platform.KeyLeft)
	key(platform.EventKeyUp, platform.KeyShift)
	if e.run("demo_faster; demo_faster", 72); math.Abs(c.Playback.Seconds-2) > 0.03 {
		t.Errorf("a second at double speed reached %g", c.Playback.Seconds)
	}
}
