package gpudev

import "runtime"

// steadily holds the stack still while it calls create.
//
// wgpu's Vulkan back end hands the driver addresses on the goroutine's stack as plain integers: the names of entry
// points, the lists of extensions and layers, and the place for a mapped buffer's address. Go does not update those
// when it moves a stack, which it does to grow one that is full and to shrink one that is under a quarter full.
// So a ballast keeps the stack from shrinking, and it is grown beforehand by more than the call needs.
// The ballast is too small for a stack that deep recursion has grown past 256 KB, until collections have shrunk it again.
// The Metal back end has the same fault in many more calls, which this does not cover.
//
//go:noinline
func steadily[D, T any](create func(D) (T, error), desc D) (T, error) {
	var ballast [64 << 10]byte
	growStack()
	made, err := create(desc)
	runtime.KeepAlive(&ballast)
	return made, err
}

//go:noinline
func growStack() {
	var room [32 << 10]byte
	runtime.KeepAlive(&room)
}
