package playtest

import (
	"fmt"
	"io"
	"testing"

	"github.com/temblor-engine/temblor/game/maps/kit"
	"github.com/temblor-engine/temblor/internal/platform"
)

// The recorded runs keep to the main way. These begin beside each secret, and each other way that a player can take.
func TestDetoursCanBeWalked(t *testing.T) {
	type way = []kit.P
	for name, c := range map[string]struct {
		level   string
		shoot   bool // at the second point, before setting out
		secrets float32
		way
	}{
		"grotto, and lift": {"e1m1", false, 1, way{{-900, -520, -288}, {-630, -520, -288}, {-900, -520, -288}, {-1000, -250, -288}, {-1400, -200, -288}, {-1400, 168, -288}, {-1488, 168, -272}, {-1488, 168, 0}, {-1620, 150, 0}}},
		"chapter house":    {"e1m1", true, 1, way{{240, -960, 0}, {100, -960, 0}}},
		"cistern":          {"e1m1", false, 1, way{{200, 1400, -400}, {340, 1472, -550}, {480, 1472, -550}}},
		"ossuary":          {"e1m2", true, 1, way{{-1208, 150, 0}, {-1208, 284, 0}}},
		"pool":             {"e1m2", false, 1, way{{60, 2024, -200}, {272, 2024, -210}}},
		"foundry":          {"e1m2", false, 1, way{{0, -1184, 384}, {-150, -1210, 384}, {-216, -1210, 416}, {-290, -1200, 384}}},
		"arena": {"dm1", false, 0, way{{-192, -300, 0}, {0, -300, 0}, {0, -640, 0}, {-270, -640, 0}, {-672, -640, 192}, {-672, 0, 192}, {672, 0, 192},
			{672, 640, 192}, {270, 640, 0}, {-500, 640, 0}, {-672, 630, 8}, {-672, 630, 192}, {-672, 300, 192}}},
		"arena's pool": {"dm1", false, 0, way{{0, 0, -120}, {0, 60, -40}, {0, 220, 0}}},
	} {
		t.Run(name, func(t *testing.T) {
			s, err := Start(c.level, io.Discard, "-builtin", "-userdir", t.TempDir())
			must(t, err)
			defer s.Close()
			second(s.Host)
			from, toward := standing(c.way[0]), standing(c.way[1]).Sub(standing(c.way[0]))
			s.Console.Append(fmt.Sprintf("god; notarget; setpos %v %v %v 0 %v 0; noclip\n", from[0], from[1], from[2]+1, degrees(toward[1], toward[0])))
			second(s.Host)
			b := bot{hands: hands{host: s.Host}}
			if c.shoot {
				b.tap(platform.Mouse1)
			}
			for _, p := range c.way {
				b.route = append(b.route, kit.Waypoint{At: p})
			}
			w, player := s.player()
			for b.next+1 < len(b.route) || b.waited == 0 {
				must(t, b.think(w, player))
				_, err := s.tick()
				must(t, err)
			}
			if w.VM.G.FoundSecrets != c.secrets {
				t.Errorf("found %v secrets", w.VM.G.FoundSecrets)
			}
		})
	}
}
