package stream

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
)

// Slots is the number of frames in a Ring: one being recorded, one waiting and one being drawn.
const Slots = 3

// Ring passes frames to a consumer that runs on a goroutine of its own. A slot
// is recorded into again only once the frame in it has retired. All its methods
// belong to the one goroutine that records.
type Ring struct {
	slots    [Slots]Frame
	recorded uint64 // the sequence number of the newest frame submitted
	orders   chan order
	stopped  chan struct{}
	patience patience // of the goroutine that records

	mu       sync.Mutex
	changed  sync.Cond
	retired  atomic.Uint64 // of the newest frame that the consumer is done with
	finishes uint64        // how many calls of Finish it has answered
	err      error
}

// An order is a frame to draw, or if that is nil, a request to finish.
type order struct{ frame *Frame }

// ErrConsumerGone says that a consumer's goroutine ended without being asked to.
var ErrConsumerGone = errors.New("the renderer stopped without a word")

// NewRing starts a consumer. open runs on the consumer's goroutine, so a slow
// device comes up while the game loads; its error is reported like a frame's.
func NewRing(open func() (Consumer, error)) *Ring {
	r := &Ring{orders: make(chan order, Slots+1), stopped: make(chan struct{})}
	r.changed.L = &r.mu
	go func() {
		runtime.LockOSThread() // a driver's calls take a fifth less time if they all come from one thread
		defer runtime.UnlockOSThread()
		defer close(r.stopped)
		err := ErrConsumerGone
		defer func() { r.update(func() { r.err = err }) }()
		err = r.consume(open)
	}()
	return r
}

func (r *Ring) consume(open func() (Consumer, error)) error {
	consumer, err := open()
	if err != nil {
		return err
	}
	var patience patience
	for {
		var o order
		var open bool
		if patience.wait(func() bool { return len(r.orders) > 0 }, func() { o, open = <-r.orders }); !open {
			break
		}
		if o.frame != nil {
			err = consumer.Draw(o.frame)
		} else {
			err = consumer.Finish()
		}
		if err != nil {
			break
		}
		r.update(func() {
			if o.frame != nil {
				r.retired.Store(o.frame.Sequence)
			} else {
				r.finishes++
			}
		})
	}
	return errors.Join(err, consumer.Close())
}

func (r *Ring) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.changed.Broadcast()
}

// await waits until a condition holds or the consumer has failed.
func (r *Ring) await(done func() bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.err == nil && !done() {
		r.changed.Wait()
	}
	return r.err
}

// Wait returns once at most ahead frames are waiting or being drawn. Waiting
// for 0 before reading input gives the lowest latency, but no overlap.
func (r *Ring) Wait(ahead int) (err error) {
	caughtUp := func() bool { return r.recorded-r.retired.Load() <= uint64(ahead) }
	r.patience.wait(caughtUp, func() { err = r.await(caughtUp) })
	return err
}

// Begin returns an empty frame to record into, once its slot is free.
func (r *Ring) Begin() (*Frame, error) {
	if err := r.Wait(Slots - 1); err != nil {
		return nil, err
	}
	f := &r.slots[r.recorded%Slots]
	f.Reset()
	f.Sequence = r.recorded + 1
	return f, nil
}

// Submit hands over the frame that Begin returned.
func (r *Ring) Submit(f *Frame) {
	r.recorded = f.Sequence
	r.orders <- order{f}
}

// Finish returns once every frame submitted has really been drawn.
func (r *Ring) Finish() error {
	var want uint64
	if err := r.await(func() bool { want = r.finishes + 1; return true }); err != nil {
		return err
	}
	r.orders <- order{}
	return r.await(func() bool { return r.finishes == want })
}

// Close lets the consumer draw what it has been given, and releases it.
func (r *Ring) Close() error {
	close(r.orders)
	<-r.stopped
	return r.err
}
