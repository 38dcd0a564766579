package stream

import (
	"errors"
	"runtime"
	"testing"
)

// checker is a consumer that expects frame n to hold n quads, and calls before first.
type checker struct {
	t      *testing.T
	before func(*Frame) error
	drawn  uint64
	closed bool
}

func (c *checker) Draw(f *Frame) error {
	if err := c.before(f); err != nil {
		return err
	}
	if c.drawn++; f.Sequence != c.drawn || len(f.Overlay.Quads) != int(c.drawn%100) {
		c.t.Errorf("frame %d came as number %d with %d quads", c.drawn, f.Sequence, len(f.Overlay.Quads))
	}
	return nil
}

func (c *checker) Finish() error { return nil }
func (c *checker) Close() error  { c.closed = true; return nil }

func start(t *testing.T, before func(*Frame) error) (*Ring, *checker) {
	c := &checker{t: t, before: before}
	return NewRing(func() (Consumer, error) { return c, nil }), c
}

func produce(r *Ring, frames int) error {
	for range frames {
		f, err := r.Begin()
		if err != nil {
			return err
		}
		for range f.Sequence % 100 {
			f.Overlay.Quads = append(f.Overlay.Quads, Quad{})
		}
		r.Submit(f)
	}
	return r.Finish()
}

func TestASlowConsumerSeesEveryFrameWhole(t *testing.T) {
	r, c := start(t, func(*Frame) error { runtime.Gosched(); return nil })
	if err := produce(r, 500); err != nil || c.drawn != 500 {
		t.Errorf("drew %d: %v", c.drawn, err)
	}
	if allocs := testing.AllocsPerRun(10, func() { _ = produce(r, 100) }); allocs > 0 {
		t.Errorf("%g allocations in 100 frames", allocs)
	}
	if err := r.Close(); err != nil || !c.closed {
		t.Errorf("closed %t: %v", c.closed, err)
	}
}

func TestTheProducerRunsAheadByTheSlotsAndNoFurther(t *testing.T) {
	gate := make(chan struct{})
	r, _ := start(t, func(*Frame) error { <-gate; return nil })
	var first *Frame
	for n := range Slots {
		f, _ := r.Begin()
		f.Overlay.Quads = make([]Quad, n+1)
		if r.Submit(f); n == 0 {
			first = f
		}
	}
	go func() { gate <- struct{}{} }()
	if f, _ := r.Begin(); f != first || r.retired.Load() != 1 {
		t.Errorf("was given a slot after %d frames had retired", r.retired.Load())
	}
	close(gate)
	if err := r.Close(); err != nil {
		t.Error(err)
	}
}

func TestAConsumersEndReachesTheProducer(t *testing.T) {
	lost := errors.New("device lost")
	for want, end := range map[error]func() error{lost: func() error { return lost }, ErrConsumerGone: func() error { runtime.Goexit(); return nil }} {
		r, _ := start(t, func(f *Frame) error {
			if f.Sequence == 7 {
				return end()
			}
			return nil
		})
		if err := produce(r, 100); !errors.Is(err, want) || !errors.Is(r.Close(), want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if err := produce(NewRing(func() (Consumer, error) { return nil, lost }), 100); !errors.Is(err, lost) {
		t.Errorf("from a consumer that never opened: %v", err)
	}
}

func TestASnapshotOutlivesChangesToTheRegistry(t *testing.T) {
	var r Registry
	old, replacement := &Texture{Name: "old"}, &Texture{Name: "new"}
	id := r.AddTexture(old)
	before := r.Snapshot()
	if r.Snapshot() != before || id == 0 {
		t.Error("nothing changed, but the snapshot did")
	}
	r.RemoveTexture(id)
	if again := r.AddTexture(replacement); again != id || before.Textures[id] != old || r.Snapshot().Textures[id] != replacement {
		t.Errorf("slot %d, then %d", id, again)
	}
}
