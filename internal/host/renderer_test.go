package host

import (
	"errors"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// mortal is a consumer that draws so many frames, and logs what happens to it.
type mortal struct {
	name string
	life int
	log  *[]string
}

func (m *mortal) Draw(f *stream.Frame) error {
	if m.life--; m.life < 0 {
		return errors.New(m.name + " is lost")
	}
	*m.log = append(*m.log, m.name+" drew "+string(rune('0'+f.Sequence)))
	return nil
}

func (m *mortal) Finish() error { return nil }
func (m *mortal) Close() error  { *m.log = append(*m.log, m.name+" closed"); return nil }

func TestALostRendererIsReplacedAndNoFrameIsMissed(t *testing.T) {
	var log []string
	var out strings.Builder
	opens := func(name string) func() (stream.Consumer, error) {
		return func() (stream.Consumer, error) { return &mortal{name, 1, &log}, nil }
	}
	f := &failover{console: console.New(&out), current: &mortal{"a", 1, &log}, spares: []spare{
		{"trying b", opens("b")}, {"trying none", func() (stream.Consumer, error) { return nil, errors.New("no driver") }}, {"trying c", opens("c")},
	}}
	for sequence := range uint64(4) {
		if err := f.Draw(&stream.Frame{Sequence: sequence}); (err != nil) != (sequence == 3) {
			t.Errorf("frame %d gave %v", sequence, err)
		}
	}
	if err := f.Close(); err != nil || !slices.Equal(log, []string{"a drew 0", "a closed", "b drew 1", "b closed", "c drew 2", "c closed"}) {
		t.Errorf("%q, and then %v", log, err)
	}
	for _, warning := range []string{"a is lost; trying b", "no driver; trying c"} {
		if !strings.Contains(out.String(), warning) {
			t.Errorf("no %q in %q", warning, out.String())
		}
	}
}

func TestInNormalPlayTheOnlyBarrierIsPresent(t *testing.T) {
	base := install(t)
	e := launch(t, base, "-renderer", "soft")
	e.play("map cf_cell")
	e.run("r_census", 10)
	e.run("r_census; screenshot view; r_census", 1)
	e.stop()
	for _, line := range []string{"Renderer: software", "barriers: 10 present, 0 read-back, 0 finish", "barriers: 1 present, 1 read-back, 1 finish"} {
		if !strings.Contains(e.out.String(), line) {
			t.Errorf("no %q in:\n%s", line, &e.out)
		}
	}
	if _, err := png.Decode(strings.NewReader(get(t, base, "user/id1/view.png"))); err != nil {
		t.Error(err)
	}
}

// slow is a consumer that takes at least so long over each frame.
type slow time.Duration

func (s slow) Draw(*stream.Frame) error { time.Sleep(time.Duration(s)); return nil }
func (slow) Finish() error              { return nil }
func (slow) Close() error               { return nil }

func TestWaitingForTheRendererIsChargedToIt(t *testing.T) {
	const frames, each = 5, 40 * time.Millisecond
	e := launch(t, install(t), "-renderer", "none")
	e.player.video.renderer.ring = stream.NewRing(func() (stream.Consumer, error) { return slow(each), nil })
	e.run("vid_framesahead 0; host_speeds 1000", 1+frames)
	if waited := e.speeds.spent[phaseRenderer]; waited < each {
		t.Errorf("%d frames of %v each, and the renderer is charged %v", frames, each, waited)
	}
	e.stop()
}
