package host

import (
	"slices"
	"time"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/dem"
)

// demoLoop is the demos that play behind the menu until the player starts something.
type demoLoop struct {
	enabled *console.Var
	names   []string
	next    int
	playing bool
	stopped bool // for good: the player has started something, so a late startdemos is ignored
}

func (l *demoLoop) stop() { l.playing, l.stopped = false, true }

// timeDemo counts the frames of a timedemo.
type timeDemo struct {
	running bool
	began   time.Time       // when the first frame, which is not counted, had been drawn
	last    time.Duration   // from then to the end of the latest frame
	frames  []time.Duration // how long each took
}

func (h *Host) addDemoCommands(p *player) {
	con := h.Console
	p.demos.enabled = con.AddVar("cl_startdemos", "1", console.Archive, "Play demos behind the menu at the start.")
	play := func(timed bool) func(console.Args) {
		return func(a console.Args) {
			if a.Len() < 2 {
				con.Print(con.Command(a.Word(0)).Help + "\n")
			} else if p.demos.stop(); h.playDemo(a.Word(1), timed) {
				p.ui.Dismiss()
			}
		}
	}
	con.AddCommand("playdemo", "playdemo NAME: play a demo.", play(false)).Complete = h.lister(".", ".dem")
	con.AddCommand("timedemo", "timedemo NAME: play a demo as fast as it can be drawn, and print the rate and the frames' times.", play(true)).Complete = h.lister(".", ".dem")
	con.AddCommand("stopdemo", "Stop the demo that is playing.", func(console.Args) {
		if p.client.Demo {
			p.demos.stop()
			h.disconnect()
		}
	})
	con.AddCommand("demos", "Go back to the demos behind the menu.", func(console.Args) {
		p.demos.playing = true
		h.playNextDemo()
	})
	con.AddCommand("record", "record NAME [MAP [TRACK]]: record a demo, from here or from the start of a map.", h.recordDemo)
}

// startDemos is the last thing that a game's first script does: it starts something if nothing else has.
func (h *Host) startDemos(a console.Args) {
	p := h.player
	switch {
	case p == nil:
		if _, ok := h.files.Find("maps/start.bsp"); ok && !h.session.Active() && !h.session.tried {
			h.Console.Insert("map start")
		}
	case p.demos.stopped || p.client.Phase != client.Disconnected:
		p.demos.names = a.Words[1:]
	default:
		p.demos.names, p.demos.playing = a.Words[1:], p.demos.enabled.Bool()
		h.playNextDemo()
		h.Console.Insert("menu_main")
	}
}

// playNextDemo plays the next of the loop that exists.
func (h *Host) playNextDemo() {
	l := &h.player.demos
	for range l.names {
		name := withExtension(l.names[l.next%len(l.names)], ".dem")
		l.next++
		if _, ok := h.files.Find(name); ok && l.playing {
			h.playDemo(name, false)
			return
		}
	}
}

func (h *Host) playDemo(name string, timed bool) bool {
	p := h.player
	err := p.client.PlayDemo(withExtension(name, ".dem"), timed)
	if err != nil && !p.client.Demo && !h.options.Benchmark {
		h.Console.Printf("%v\n", err) // a mistyped name is no reason to end the game being played
		return false
	}
	h.session.stop()
	p.timing = timeDemo{running: timed}
	return h.check(err)
}

func (h *Host) recordDemo(a console.Args) {
	if a.Len() < 2 {
		h.Console.Print(h.Console.Command("record").Help + "\n")
		return
	}
	track := dem.NoTrack
	if a.Len() > 3 {
		track = a.Int(3)
	}
	if a.Len() > 2 && !h.startMap(a.Word(2)) {
		return
	}
	if err := h.player.client.StartRecording(withExtension(a.Word(1), ".dem"), track); err != nil {
		h.Console.Printf("%v\n", err)
	}
}

func (h *Host) countTimeDemoFrame() {
	p := h.player
	switch t := &p.timing; {
	case !p.client.TimeDemo:
		*t = timeDemo{}
	case !t.began.IsZero():
		now := time.Since(t.began)
		t.frames, t.last = append(t.frames, now-t.last), now
	case p.client.Phase == client.Playing:
		_ = p.video.renderer.finish() // a failure is reported by the next frame
		t.began = time.Now()
	}
}

// gameEnded follows the end of a demo, or of a server's game.
func (h *Host) gameEnded() {
	p := h.player
	h.session.stop()
	if t := p.timing; t.running {
		// The clock stops only when the last frame has really been drawn.
		if r := &p.video.renderer; r.ring != nil && !h.check(r.finish()) {
			return
		}
		var seconds, rate float64
		if len(t.frames) > 0 { // or the clock never started
			seconds = time.Since(t.began).Seconds()
			rate = float64(len(t.frames)) / seconds
			slices.Sort(t.frames)
			ms := func(percent int) float64 { return 1000 * t.frames[(len(t.frames)-1)*percent/100].Seconds() }
			h.Console.Printf("Frames in ms: median %.3f, 99th percentile %.3f, longest %.3f\n", ms(50), ms(99), ms(100))
		}
		h.Console.Printf("%d frames %5.1f seconds %5.1f fps\n", len(t.frames), seconds, rate)
		h.quit = h.quit || h.options.Benchmark
	}
	h.playNextDemo()
}
