package platform

import (
	"fmt"
	"time"
)

// latency is how much sound a device is asked to hold: enough to ride out a
// busy processor, and little enough that a shot is heard as it is seen.
const latency = 40 * time.Millisecond

// An output is an open sound device.
type output interface {
	name() string
	// play feeds the device from mix until stop is closed or the device fails,
	// and then releases it. It does not call mix after it returns.
	play(mix func([]int16), stop <-chan struct{})
}

// A Speaker plays sound on the system's default device.
type Speaker struct {
	name          string
	stop, stopped chan struct{}
}

// OpenSpeaker starts playing at rate frames a second. Whenever the device needs
// more, mix is called on another goroutine, to fill a slice with left and right
// samples in turn. If the device later goes away, as when a sound server
// restarts, the Speaker keeps trying to open it again.
func OpenSpeaker(rate int, mix func(samples []int16)) (*Speaker, error) {
	out, err := openOutput(rate)
	if err != nil {
		return nil, fmt.Errorf("no sound device: %w", err)
	}
	s := &Speaker{name: out.name(), stop: make(chan struct{}), stopped: make(chan struct{})}
	go func() {
		defer close(s.stopped)
		for {
			if err == nil {
				out.play(mix, s.stop)
			}
			select {
			case <-s.stop:
				return
			case <-time.After(time.Second):
				out, err = openOutput(rate)
			}
		}
	}()
	return s, nil
}

// Name says which sound system was opened, for the console.
func (s *Speaker) Name() string { return s.name }

// Close stops the sound. Once it returns, mix is not called again.
func (s *Speaker) Close() {
	close(s.stop)
	<-s.stopped
}

// samplesIn returns the number of samples, left and right, that last for d.
func samplesIn(d time.Duration, rate int) int { return 2 * int(d*time.Duration(rate)/time.Second) }
