package stream

import (
	"runtime"
	"time"
)

// patience spares a goroutine from sleeping through waits that are shorter than
// waking takes. At thousands of frames a second the two ends of a ring would
// otherwise take turns to oversleep. Waits for a screen, a frame limit or a busy
// GPU are longer, so in ordinary play it never spins.
type patience struct{ brief bool }

const longestSpin = 500 * time.Microsecond

// wait calls block, which must return once ready holds. If the last wait was brief it first spins.
func (p *patience) wait(ready func() bool, block func()) {
	if ready() {
		block()
		return
	}
	began := time.Now()
	for p.brief && !ready() && time.Since(began) < longestSpin {
		continue
	}
	block()
	const busy = 2 // the ring's ends; the collector and the mixer need a core too
	p.brief = time.Since(began) < longestSpin && (p.brief || runtime.GOMAXPROCS(0) > busy)
}
