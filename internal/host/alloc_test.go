package host

import (
	"testing"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// discard stands in for a renderer, whose library allocates and whose own code has its own test.
type discard struct{}

func (discard) Draw(*stream.Frame) error { return nil }
func (discard) Finish() error            { return nil }
func (discard) Close() error             { return nil }

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	e := launch(t, install(t))
	r := &e.player.video.renderer
	r.stop()
	r.ring = stream.NewRing(func() (stream.Consumer, error) { return discard{}, nil })
	e.play("map cf_yard")
	e.run("+forward; +left; scr_showfps 1", 100)
	// AllocsPerRun rounds down, so one run holds all the frames. It also counts
	// a thread that the runtime happens to start, but ours would show in every try.
	allocs := 1.0
	for try := 0; try < 3 && allocs > 0; try++ {
		allocs = testing.AllocsPerRun(1, func() {
			for range 200 {
				e.Frame(TickSeconds / 2)
			}
		})
	}
	if allocs > 0 {
		t.Errorf("%g allocations in 200 frames", allocs)
	}
}
