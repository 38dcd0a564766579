package host

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
)

// input is all that reaches the engine from outside in one frame.
type input struct {
	Seconds float64          `json:"seconds"`
	Events  []platform.Event `json:"events,omitempty"`
	Lines   []string         `json:"lines,omitempty"`
}

// Inject queues events for the next frame, as if from the window.
func (h *Host) Inject(events ...platform.Event) { h.input.Events = append(h.input.Events, events...) }

// Frame runs the engine for one frame, which comes seconds of real time after the last. It reports whether to go on.
func (h *Host) Frame(seconds float64) bool {
	if h.debugging == nil {
		return h.frame(seconds)
	}
	h.debugFrame(seconds)
	return !h.quit
}

func (h *Host) frame(seconds float64) bool {
	h.speeds.begin()
	if h.takeInput(seconds); h.quit {
		return false
	}
	h.clock.now += h.input.Seconds
	h.Console.SetTime(h.clock.now)
	if h.Console.Execute(); h.quit {
		return false
	}
	step := h.clock.advance(h.input.Seconds) // only now, as the commands may have changed host_framerate
	if h.player != nil {
		h.player.video.unlock()
		h.useGamepad(h.input.Seconds)
		h.player.client.Look(float32(step.frame))
	}
	h.clock.settle(&step)
	h.speeds.mark(phaseInput)

	for tick := range step.ticks {
		if tick > 0 { // a script that waits keeps pace with the ticks, not with a slow picture
			if h.Console.Execute(); h.quit {
				return false
			}
		}
		h.tick(step.tick)
	}
	h.speeds.mark(phaseServer)

	if h.player != nil {
		h.present(step)
	}
	h.announceReload()
	if err := h.dump.write(h); err != nil {
		h.abort(err)
	}
	h.speeds.end(h.clock.now, step.ticks)
	return !h.quit
}

func (h *Host) takeInput(seconds float64) {
	in := &h.input
	in.Seconds = seconds
	if h.player != nil && h.player.video.window != nil {
		in.Events = h.player.video.window.Poll(in.Events)
	}
	if h.player != nil {
		in.Events = h.player.gamepad.poll(in.Events)
	}
	for len(h.typed) > 0 {
		in.Lines = append(in.Lines, <-h.typed)
	}
	if err := h.journal.exchange(in); errors.Is(err, io.EOF) {
		h.quit = true
	} else if err != nil {
		h.abort(err)
	}
	for _, line := range in.Lines {
		h.Console.Append(line + "\n")
	}
	for _, event := range in.Events {
		if event.Kind == platform.EventClose {
			h.quit = true
		} else if h.player != nil {
			h.player.handle(event)
		}
	}
	in.Events, in.Lines = in.Events[:0], in.Lines[:0]
}

func (h *Host) tick(seconds float64) {
	p := h.player
	if p != nil {
		h.check(p.client.Send())
	}
	// A game with one player stops while that player is in the menu or the console.
	h.check(h.asGame(func() error { return h.session.tick(seconds, p != nil && !p.ui.GameHasInput()) }))
	if h.Console.Resume(); p != nil {
		h.considerAutosave()
	}
}

// present brings the client up to date, and has the frame drawn and heard.
func (h *Host) present(step step) {
	p := h.player
	pace := client.Pace{
		Seconds: step.frame, Lockstep: step.lockstep && h.session.Active(),
		Noclip: h.session.NoClip(), Gravity: h.session.gravity.Float(), Through: h.clock.through(step),
	}
	err := h.asGame(func() error { return p.client.Update(pace) })
	if errors.Is(err, client.ErrEnded) {
		h.gameEnded()
	} else {
		h.check(err)
	}
	h.speeds.mark(phaseClient)

	if err := p.draw(h.clock.now, &h.speeds); err != nil {
		h.abort(err)
	}
	h.countTimeDemoFrame()
	p.mixer.Update(p.client.Listener(), float32(step.frame))
	h.speeds.mark(phaseSound)
}

// readLines passes on what is typed at a terminal, or piped from a file, without ever making a frame wait.
func readLines(r io.Reader, log *console.Log) <-chan string {
	lines := make(chan string, 64)
	go func() {
		scanner := bufio.NewScanner(r)
		for scanner.Buffer(nil, console.MaxBuffered); scanner.Scan(); {
			lines <- strings.TrimPrefix(scanner.Text(), "\ufeff")
		}
		if errors.Is(scanner.Err(), bufio.ErrTooLong) { // any other error is a closed input, as a service's may be
			log.Warnf("standard input has a line of more than %d bytes, and is read no further\n", console.MaxBuffered)
		}
	}()
	return lines
}
