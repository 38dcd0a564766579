package host

import (
	"time"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// TickSeconds is the length of a tick of the server.
const TickSeconds = protocol.TickSeconds

// longestFrame keeps a stall, such as loading a level, from being made up all at once.
const longestFrame = 0.25

// clock turns real time into frames and ticks.
type clock struct {
	now        float64 // real seconds since the start
	owed       float64 // game seconds that the server has yet to run
	last, due  time.Time
	levelBegan bool // in this frame

	maxFPS, fixedStep, timeScale, idleStep *console.Var
}

// A step is how much game time a frame covers.
type step struct {
	frame, tick float64 // seconds
	ticks       int
	lockstep    bool // every frame is one tick
}

func (c *clock) register(con *console.Console) {
	c.maxFPS = con.AddVar("host_maxfps", "250", console.Archive, "The most frames a second; 0 is no limit. The game runs the same at any rate.")
	c.fixedStep = con.AddVar("host_framerate", "0", 0, "If not 0, every frame is one tick of this many seconds, whatever the clock says.")
	c.timeScale = con.AddVar("host_timescale", "0", 0, "If not 0, how many times faster than real time the game runs.")
	c.idleStep = con.AddVar("sys_ticrate", "0.0138889", 0, "Seconds between a dedicated server's frames, in which it runs the ticks that are due.")
}

func (c *clock) advance(seconds float64) step {
	if fixed := float64(c.fixedStep.Float()); fixed > 0 {
		c.owed = 0
		return step{frame: fixed, tick: fixed, ticks: 1, lockstep: true}
	}
	seconds = geom.Clamp(seconds, 0, longestFrame)
	if scale := float64(c.timeScale.Float()); scale > 0 {
		seconds *= min(scale, 100)
	}
	c.owed += seconds
	ticks := int(c.owed/TickSeconds + 1e-6) // a frame of exactly one tick must not round to none
	c.owed -= float64(ticks) * TickSeconds
	return step{frame: seconds, tick: TickSeconds, ticks: ticks}
}

// settle lengthens the tick of a scripted frame that began a level. The C engines
// leave their step at the 0.1 s that settled it, so their scripts start at time 1.3.
func (c *clock) settle(s *step) {
	if c.levelBegan && c.fixedStep.Float() > 0 {
		s.tick, s.ticks = 0.1, 1
	}
	c.levelBegan = false
}

// through returns how far the end of a frame is through the last tick, from 0 to 1.
func (c *clock) through(s step) float32 { return float32(min((c.owed+s.frame)/s.tick, 1)) }

// next sleeps until a frame is due, and returns the real seconds since the last.
func (c *clock) next(interval float64) float64 {
	now := time.Now()
	if c.last.IsZero() {
		c.last, c.due = now, now
		return TickSeconds
	}
	// Counting from when the last frame was due, not from when it came, cancels oversleeping.
	if c.due = c.due.Add(time.Duration(interval * float64(time.Second))); c.due.After(now) {
		time.Sleep(c.due.Sub(now))
		now = time.Now()
	} else {
		c.due = now
	}
	seconds := now.Sub(c.last).Seconds()
	c.last = now
	return seconds
}

// frameInterval returns the least real time between frames.
func (h *Host) frameInterval() float64 {
	const idleFPS = 60
	const emptyStep = 0.1 // a server with no players still runs every tick, but wakes less often to do so
	fps := float64(h.clock.maxFPS.Float())
	switch p := h.player; {
	case h.debugging != nil && h.debugging.Stopped() != nil:
		return 1.0 / idleFPS
	case h.journal.replaying():
		return 0
	case p == nil && h.session.listener != nil && h.session.Status().Players == 0 && !h.Console.Pending() && !h.clock.fixedStep.Bool():
		return emptyStep
	case p == nil:
		return geom.Clamp(float64(h.clock.idleStep.Float()), 0, longestFrame)
	case p.client.TimeDemo:
		return 0
	case p.client.Phase == client.Joining && h.session.Active():
		return 0
	case p.client.Phase == client.Disconnected && !h.Console.Pending() || p.video.minimised():
		return 1.0 / idleFPS
	case fps <= 0:
		return p.video.refreshInterval()
	}
	return max(1/max(fps, 10), h.player.video.refreshInterval())
}
