package gpudev

import (
	"runtime"
	"sync/atomic"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
)

var (
	opens        atomic.Int64
	driverHolder *wgpu.Instance //nolint:unused // it only has to stay alive
)

// holdDrivers keeps the drivers loaded for good, once a process opens a second device.
//
// Vulkan's loader unloads them with the last instance. Each time that NVIDIA's is loaded on Linux
// it takes some of glibc's static thread-local storage, and after about 30 there is none left.
func holdDrivers() {
	if runtime.GOOS == "linux" && opens.Add(1) == 2 {
		driverHolder, _ = steadily(wgpu.CreateInstance, &wgpu.InstanceDescriptor{Backends: gt.BackendsVulkan}) // Open will meet any error itself
	}
}
