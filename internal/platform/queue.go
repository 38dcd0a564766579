package platform

import (
	"math"
	"sync"
	"unicode"
)

// maxQueued bounds what piles up while the host is busy. Past it, new presses
// and movements are dropped; releases and the window's own events never are.
const maxQueued = 4096

// A queue carries events from the system to the host, and makes them regular:
// presses and releases alternate, and a run of movements is one event.
// It is safe for concurrent use.
type queue struct {
	mutex  sync.Mutex
	events []Event
	down   [NumKeys]bool
	wheel  float64 // notches turned but not yet reported
}

// drain moves the waiting events to the end of out.
func (q *queue) drain(out []Event) []Event {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	out, q.events = append(out, q.events...), q.events[:0]
	return out
}

func (q *queue) add(e Event) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.addLocked(e)
}

func (q *queue) addLocked(e Event) {
	full := len(q.events) >= maxQueued
	switch e.Kind {
	case EventKeyDown:
		if full || e.Key == KeyNone {
			return
		}
		e.Repeat, q.down[e.Key] = q.down[e.Key], true
	case EventKeyUp:
		if !q.down[e.Key] {
			return
		}
		q.down[e.Key] = false
	case EventChar:
		if full || !unicode.IsGraphic(e.Char) {
			return
		}
	case EventMouseMotion, EventPointer, EventResize:
		if n := len(q.events); n > 0 && q.events[n-1].Kind == e.Kind {
			if e.Kind == EventMouseMotion {
				e.X, e.Y = e.X+q.events[n-1].X, e.Y+q.events[n-1].Y
			}
			q.events = q.events[:n-1]
		} else if full && e.Kind != EventResize {
			return
		}
	case EventFocusLost: // their releases will go to another window
		for key := range q.down {
			q.addLocked(Event{Kind: EventKeyUp, Key: Key(key)})
		}
	}
	q.events = append(q.events, e)
}

// scroll turns the wheel, towards the player if notches is positive.
// Touchpads and smooth wheels give fractions, which add up.
func (q *queue) scroll(notches float64) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if notches*q.wheel < 0 {
		q.wheel = 0
	}
	key := WheelDown
	if notches < 0 {
		key = WheelUp
	}
	whole, fraction := math.Modf(q.wheel + notches)
	q.wheel = fraction
	for range int(min(math.Abs(whole), maxQueued)) {
		q.addLocked(Event{Kind: EventKeyDown, Key: key})
		q.addLocked(Event{Kind: EventKeyUp, Key: key})
	}
}
