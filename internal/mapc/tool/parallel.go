package tool

import (
	"sync"
	"sync/atomic"
)

// Parallel calls work for each i below n, starting them in order, on at most
// threads goroutines. worker is below threads and belongs to one call at a
// time, so it can pick scratch memory.
func Parallel(threads, n int, work func(worker, i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for worker := range min(max(threads, 1), n) {
		group.Go(func() {
			for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
				work(worker, int(i))
			}
		})
	}
	group.Wait()
}

// Parallel is the function Parallel as a named step with progress.
func (l *Log) Parallel(name string, threads, n int, work func(worker, i int)) {
	progress := l.Step(name, n)
	defer progress.Done()
	Parallel(threads, n, func(worker, i int) {
		work(worker, i)
		progress.Add(1)
	})
}
