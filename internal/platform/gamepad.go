package platform

import (
	"slices"
	"sync"
	"time"
)

// PadState is a gamepad at one moment, laid out as an Xbox controller is.
type PadState struct {
	buttons  uint32
	Sticks   [2][2]float32 // left and right: how far right and down, from -1 to 1
	Triggers [2]float32    // left and right, from 0 to 1
}

// Hold marks a button, from PadStart to PadTouchpad, as down if it is.
func (s *PadState) Hold(button Key, down bool) {
	if down {
		s.buttons |= 1 << (button - PadStart)
	}
}

// Holds reports whether a button is down.
func (s *PadState) Holds(button Key) bool { return s.buttons>>(button-PadStart)&1 != 0 }

// A Pad is one gamepad, real or not. It is for one goroutine at a time.
type Pad interface {
	Name() string
	// Read never waits. ok is false once the pad has been unplugged.
	Read() (state PadState, ok bool)
	// Rumble runs the heavy and the light motor, each from 0 to 1, for at least rumbleLasts.
	Rumble(heavy, light float32)
	Close()
}

const (
	scanInterval = time.Second
	// rumbleLasts is short, so that a pad falls still if the game stalls.
	rumbleLasts = 200 * time.Millisecond
	// rumbleInterval spares a wireless pad a packet in every frame.
	rumbleInterval = 1.0 / 30
)

// padClaims is the set of devices that are open, by the system's name for them.
type padClaims struct{ open sync.Map }

func (c *padClaims) claim(device string) bool {
	_, taken := c.open.LoadOrStore(device, nil)
	return !taken
}

func (c *padClaims) release(device string) { c.open.Delete(device) }

// Gamepads turns the pads that are plugged in, of which one is in use, into
// events. The zero value has none. Only Attach is safe for concurrent use.
type Gamepads struct {
	mutex   sync.Mutex
	arrived []Pad

	pads   []Pad
	inUse  Pad
	state  PadState // as last reported
	motors [2]float32
	rested float64 // seconds since they were set

	stop     chan struct{}
	scanning sync.WaitGroup
}

// Watch attaches the system's pads, now and as they are plugged in. Looking
// for them can take longer than a frame, so it has a goroutine of its own.
func (g *Gamepads) Watch() {
	g.stop = make(chan struct{})
	g.scanning.Go(func() {
		for scan := newPadScanner(); scan != nil; {
			scan(g.Attach)
			select {
			case <-g.stop:
				return
			case <-time.After(scanInterval):
			}
		}
	})
}

// Attach adds a pad, which is closed when it is unplugged.
func (g *Gamepads) Attach(pad Pad) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.arrived = append(g.arrived, pad)
}

func (g *Gamepads) admit() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.pads, g.arrived = append(g.pads, g.arrived...), nil
}

// Names lists the pads, oldest first.
func (g *Gamepads) Names() (names []string) {
	for _, pad := range g.pads {
		names = append(names, pad.Name())
	}
	return names
}

// InUse returns the name of the pad that gives events, or "".
func (g *Gamepads) InUse() string {
	if g.inUse == nil {
		return ""
	}
	return g.inUse.Name()
}

// Poll appends what has changed on the pad numbered wanted, or on the first if there are
// not so many. A negative number is none. While muted, as when it is unplugged, a pad is at rest.
func (g *Gamepads) Poll(events []Event, wanted int, muted bool) []Event {
	g.admit()
	var chosen Pad
	var now PadState
	for i := 0; i < len(g.pads); i++ {
		pad := g.pads[i]
		if state, ok := pad.Read(); !ok {
			pad.Close()
			g.pads = slices.Delete(g.pads, i, i+1)
			i--
		} else if wanted >= 0 && (i == 0 || i == wanted) {
			chosen, now = pad, state
		}
	}
	if chosen != g.inUse {
		if slices.Contains(g.pads, g.inUse) {
			g.inUse.Rumble(0, 0)
		}
		changed := Event{Kind: EventPadChanged}
		if g.inUse, g.motors = chosen, [2]float32{}; chosen != nil {
			changed.X = 1
		}
		events = append(events, changed)
	}
	if muted {
		now = PadState{}
	}
	events, g.state = appendPadChanges(events, g.state, now), now
	return events
}

func appendPadChanges(events []Event, was, now PadState) []Event {
	for button := PadStart; button <= PadTouchpad && was.buttons != now.buttons; button++ {
		if down := now.Holds(button); down && !was.Holds(button) {
			events = append(events, Event{Kind: EventKeyDown, Key: button})
		} else if !down && was.Holds(button) {
			events = append(events, Event{Kind: EventKeyUp, Key: button})
		}
	}
	for side := range Key(2) {
		if stick := now.Sticks[side]; stick != was.Sticks[side] {
			events = append(events, Event{Kind: EventPadStick, Key: PadLeftThumb + side, X: stick[0], Y: stick[1]})
		}
		if pull := now.Triggers[side]; pull != was.Triggers[side] {
			events = append(events, Event{Kind: EventPadTrigger, Key: PadLeftTrigger + side, X: pull})
		}
	}
	return events
}

// Rumble shakes the pad in use. Call it in every frame, with the frame's length.
func (g *Gamepads) Rumble(heavy, light float32, seconds float64) {
	motors, still := [2]float32{min(max(heavy, 0), 1), min(max(light, 0), 1)}, [2]float32{}
	if g.rested += seconds; g.inUse != nil && g.rested >= rumbleInterval && (motors != still || g.motors != still) {
		g.motors, g.rested = motors, 0
		g.inUse.Rumble(motors[0], motors[1])
	}
}

// Close stops the motors, and lets go of every pad.
func (g *Gamepads) Close() {
	if g.stop != nil {
		close(g.stop)
		g.scanning.Wait()
	}
	g.admit()
	if g.inUse != nil {
		g.inUse.Rumble(0, 0)
	}
	for _, pad := range g.pads {
		pad.Close()
	}
	g.pads, g.inUse, g.stop = nil, nil, nil
}
