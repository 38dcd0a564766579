package soft

import (
	"sync"
	"sync/atomic"
)

// crew shares a frame's bands among painters. The first is the caller itself,
// which waits for bands and not for helpers, so one that wakes late delays nothing.
type crew struct {
	painters []*painter
	wake     chan struct{}
	task     func(*painter)
	left     atomic.Int32 // bands that nobody has taken
	bands    sync.WaitGroup
	helpers  sync.WaitGroup
}

func (c *crew) start(painters []*painter) {
	c.painters, c.wake = painters, make(chan struct{}, len(painters)-1)
	for _, p := range painters[1:] {
		c.helpers.Go(func() {
			for range c.wake {
				c.work(p)
			}
		})
	}
}

func (c *crew) run(bands int, task func(*painter)) {
	c.task = task
	c.bands.Add(bands)
	c.left.Store(int32(bands))
	for range min(cap(c.wake)-len(c.wake), bands-1) {
		c.wake <- struct{}{}
	}
	c.work(c.painters[0])
	c.bands.Wait()
}

// work goes from the bottom of the picture, where the weapon and status bar make bands slowest.
func (c *crew) work(p *painter) {
	for band := c.left.Add(-1); band >= 0; band = c.left.Add(-1) {
		p.beginBand(int(band))
		c.task(p)
		c.bands.Done()
	}
}

func (c *crew) stop() {
	close(c.wake)
	c.helpers.Wait()
}
