package qbsp

import (
	"sync/atomic"
)

// A crew limits the goroutines that work at once: each holds one slot of the channel.
// Results never depend on who did the work, so they are the same for any size of crew.
type crew chan struct{}

// newCrew returns a crew in which the caller holds a slot.
func newCrew(size int) crew {
	c := make(crew, max(size, 1))
	c <- struct{}{}
	return c
}

// both runs first and second. If a slot comes free before first is done,
// second runs there, and is told so that it can keep off the caller's scratch memory.
func (c crew) both(first func(), second func(elsewhere bool)) {
	var taken atomic.Bool
	done := make(chan struct{})
	go func() {
		c <- struct{}{}
		if !taken.Swap(true) {
			second(true)
			close(done)
		}
		<-c
	}()
	first()
	if !taken.Swap(true) {
		second(false)
		return
	}
	<-c
	<-done
	c <- struct{}{}
}

// batches calls work for runs of at most size numbers, which together make up from..to.
func (c crew) batches(from, to, size int, work func(from, to int)) {
	if to-from <= size {
		work(from, to)
		return
	}
	middle := from + max((to-from)/size/2, 1)*size
	c.both(func() { c.batches(from, middle, size, work) }, func(bool) { c.batches(middle, to, size, work) })
}

// gather calls work for batches of inputs and returns its results in their order.
func gather[In, Out any](c crew, inputs []In, work func(batch []In) []Out) []Out {
	const size = 128
	results := make([][]Out, len(inputs)/size+1)
	c.batches(0, len(inputs), size, func(from, to int) { results[from/size] = work(inputs[from:to]) })
	total := 0
	for _, r := range results {
		total += len(r)
	}
	all := make([]Out, 0, total)
	for _, r := range results {
		all = append(all, r...)
	}
	return all
}
