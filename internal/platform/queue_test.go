package platform

import (
	"slices"
	"testing"
)

func TestRunsOfMovementMergeButNeverAcrossAClick(t *testing.T) {
	var q queue
	click := Event{Kind: EventKeyDown, Key: Mouse1}
	for _, e := range []Event{
		{Kind: EventMouseMotion, X: 1, Y: 2}, {Kind: EventMouseMotion, X: 3, Y: -1}, click, {Kind: EventMouseMotion, X: 5},
		{Kind: EventPointer, X: 1}, {Kind: EventPointer, X: 9}, {Kind: EventKeyUp, Key: 'q'}, {Kind: EventChar, Char: 127},
	} {
		q.add(e)
	}
	want := []Event{{Kind: EventMouseMotion, X: 4, Y: 1}, click, {Kind: EventMouseMotion, X: 5}, {Kind: EventPointer, X: 9}}
	if got := q.drain(nil); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFractionsOfANotchAddUpUntilTheWheelTurnsBack(t *testing.T) {
	var q queue
	for _, notches := range []float64{0.5, 0.25, 0.5, -0.5, -0.5} {
		q.scroll(notches)
	}
	want := []Event{{Kind: EventKeyDown, Key: WheelDown}, {Kind: EventKeyUp, Key: WheelDown}, {Kind: EventKeyDown, Key: WheelUp}, {Kind: EventKeyUp, Key: WheelUp}}
	if got := q.drain(nil); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Limits: platform.maxQueued.
func TestAFullQueueLeavesNoKeyDown(t *testing.T) {
	var q queue
	for range 3 * maxQueued {
		q.add(Event{Kind: EventKeyDown, Key: 'w'})
	}
	q.add(Event{Kind: EventKeyUp, Key: 'w'})
	if got := q.drain(nil); len(got) != maxQueued+1 || got[maxQueued].Kind != EventKeyUp {
		t.Errorf("%d events, ending with %v", len(got), got[len(got)-1])
	}
}

func TestASteadyFrameOfPollingAllocatesNothing(t *testing.T) {
	var w Window
	var events []Event
	allocations := testing.AllocsPerRun(100, func() {
		w.queue.add(Event{Kind: EventMouseMotion, X: 1})
		events = w.Poll(events[:0])
		w.SetMouse(MouseFree)
		w.SetVSync(false)
		w.Size()
	})
	if allocations != 0 || len(events) != 1 {
		t.Errorf("%v allocations for %d events", allocations, len(events))
	}
}
