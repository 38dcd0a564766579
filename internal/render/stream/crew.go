package stream

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Crew shares a large job among the processors, and allocates nothing after the first.
// Changes scattered over a large array wait on memory, which several cores can do at once.
type Crew struct {
	job     Job
	left    atomic.Int32 // parts that nobody has taken
	helpers sync.WaitGroup
	help    func() // since a go statement with arguments would allocate
}

// A Job is in parts that can be done at the same time.
type Job interface{ Do(part int) }

// Run does every part of a job. It is given the number of items in them all, since a few are not worth a goroutine.
func (c *Crew) Run(job Job, parts, items int) {
	const itemsEach, mostHelpers = 8192, 7
	if c.help == nil {
		c.help = func() { defer c.helpers.Done(); c.work() }
	}
	c.job = job
	c.left.Store(int32(parts))
	for range min(items/itemsEach, parts, runtime.GOMAXPROCS(0), mostHelpers+1) - 1 {
		c.helpers.Add(1)
		go c.help()
	}
	c.work()
	c.helpers.Wait()
}

func (c *Crew) work() {
	for part := c.left.Add(-1); part >= 0; part = c.left.Add(-1) {
		c.job.Do(int(part))
	}
}
