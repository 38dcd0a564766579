package gputest

import (
	"runtime"
	"strings"
	"testing"
)

// CheckAllocations fails the test if our own code allocates while draw runs.
// wgpu allocates on every call, so allocations are told apart by who made them.
func CheckAllocations(tb testing.TB, draw func()) {
	tb.Helper()
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	before := allocationsByFunction()
	draw()
	theirs := int64(0)
	for function, count := range allocationsByFunction() {
		if count -= before[function]; strings.Contains(function, "gogpu") {
			theirs += count
		} else if count > 0 && strings.Contains(function, "temblor") && !strings.Contains(function, "allocationsByFunction") {
			tb.Errorf("%s allocated %d times", function, count)
		}
	}
	if theirs == 0 {
		tb.Error("the profile missed wgpu's allocations, so it would miss ours")
	}
}

// allocationsByFunction charges each allocation to its innermost caller outside the standard library.
func allocationsByFunction() map[string]int64 {
	runtime.GC()
	runtime.GC()
	records := make([]runtime.MemProfileRecord, 1<<14)
	n, _ := runtime.MemProfile(records, true)
	counts := map[string]int64{}
	for _, r := range records[:n] {
		for frames, more := runtime.CallersFrames(r.Stack()), true; more; {
			var frame runtime.Frame
			if frame, more = frames.Next(); strings.HasPrefix(frame.Function, "github.com/") {
				counts[frame.Function] += r.AllocObjects
				break
			}
		}
	}
	return counts
}
