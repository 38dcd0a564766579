package audio

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Limits: audio.MaxStatics.
func TestStaticSoundsPastTheLimitAreDroppedWithOneWarning(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/sound/hum.wav": steady(64, true)})
	for range 5000 {
		r.AddStatic(r.Sound("hum.wav"), geom.Vec3{}, 1, 1)
	}
	if kept := len(r.playing.statics[0].emitters); kept != 4096 || strings.Count(r.printed.String(), "4096 static sounds") != 1 {
		t.Errorf("%d are kept, and it said %q", kept, &r.printed)
	}
}
