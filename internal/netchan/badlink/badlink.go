// Package badlink is a network for tests and benchmarks: as slow and lossy as
// it is told to be, the same in every run, and on a clock that they wind.
package badlink

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/temblor-engine/temblor/internal/netchan"
)

// Link carries any number of connections. Each setting applies to each direction.
type Link struct {
	Delay, Jitter     time.Duration // a packet takes Delay, give or take up to Jitter, so some overtake others
	Loss, Duplication float64       // chances, from 0 to 1
	// Spy, if set, sees every packet as it is sent.
	Spy func(toServer bool, packet []byte)

	now    time.Duration
	random rand.PCG
	flying []flight // in order of arrival
}

type flight struct {
	arrives time.Duration
	packet  []byte
	deliver func([]byte)
}

// Poor returns a link with 150 ms of delay and 30 ms of jitter that loses a tenth of the packets and doubles another.
func Poor() *Link {
	return &Link{Delay: 150 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1, Duplication: 0.1}
}

// Connect returns the ends of a new connection.
func (l *Link) Connect() (client, server netchan.Conn) {
	return netchan.Pair(func() time.Time { return time.Time{}.Add(l.now) }, l.carry)
}

func (l *Link) carry(toServer bool, packet []byte, deliver func([]byte)) {
	if l.Spy != nil {
		l.Spy(toServer, packet)
	}
	random, copies := rand.New(&l.random), 1
	if random.Float64() < l.Loss {
		return
	} else if random.Float64() < l.Duplication {
		copies = 2
	}
	for range copies {
		f := flight{l.now + l.Delay + time.Duration(float64(l.Jitter)*(2*random.Float64()-1)), bytes.Clone(packet), deliver}
		at := len(l.flying)
		for at > 0 && l.flying[at-1].arrives > f.arrives {
			at--
		}
		l.flying = slices.Insert(l.flying, at, f)
	}
}

// Advance moves the clock on, and delivers what has arrived.
func (l *Link) Advance(seconds float64) {
	for l.now += time.Duration(seconds * float64(time.Second)); len(l.flying) > 0 && l.flying[0].arrives <= l.now; {
		f := l.flying[0]
		l.flying = slices.Delete(l.flying, 0, 1)
		f.deliver(f.packet)
	}
}
