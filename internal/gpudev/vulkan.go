//go:build !js

package gpudev

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"runtime"
	"unsafe"
	"weak"

	"github.com/go-webgpu/goffi/ffi"
	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
	"github.com/gogpu/wgpu/core"
	"github.com/gogpu/wgpu/hal"
	_ "github.com/gogpu/wgpu/hal/allbackends" // registers each system's back ends
	"github.com/gogpu/wgpu/hal/vulkan"
	"github.com/gogpu/wgpu/hal/vulkan/memory"
	"github.com/gogpu/wgpu/hal/vulkan/vk"
)

// backendChoices puts Vulkan before Direct3D, since it is the one that is tested.
func backendChoices() []gt.Backends {
	switch runtime.GOOS {
	case "darwin":
		return []gt.Backends{gt.BackendsMetal}
	case "windows":
		return []gt.Backends{gt.BackendsVulkan, gt.BackendsDX12}
	}
	return []gt.Backends{gt.BackendsVulkan}
}

const (
	inFlight                  = 3                 // submissions that may be unfinished
	leastStaging, mostStaging = 1 << 20, 64 << 20 // bytes of writes in each
)

// fixes corrects the Vulkan back end of wgpu v0.34.5, which
//   - puts no barriers between the passes of a command buffer, and between
//     submissions gives a new texture the layout of the last one released;
//   - waits for the GPU to fall idle in every WriteBuffer, so that the
//     processor and the GPU take turns;
//   - discards a layer's contents in every WriteTexture;
//   - never waits in Submit;
//   - describes texture arrays wrongly;
//   - gives the driver addresses on a stack that may move (see steadily);
//   - pins 64 MB of system memory for the first byte uploaded.
//
// The handles needed are private, hence the reflection. Check each at an upgrade.
type fixes struct {
	public   *wgpu.Device
	device   *vulkan.Device
	calls    *vk.Commands
	driver   *vk.Commands // as they were before fixTextureArrays
	handle   vk.Device
	timeline vk.Semaphore // counts finished submissions; 0 on old drivers

	anisotropic bool

	// Writes pass through one mapped buffer, a part of it for each submission in flight.
	staging  hal.Buffer
	mapped   []byte
	partSize int
	users    [inFlight]uint64 // the submission that last used each part
	part     int
	used     int

	encoder *vulkan.CommandEncoder
	buffer  vk.CommandBuffer // the encoder's
	writing []*Texture       // in the layout for copying to

	// Arguments live here because the calls would move them to the heap.
	copy   vk.BufferCopy
	wait   vk.SemaphoreWaitInfo
	memory vk.MemoryBarrier
	depth  vk.ImageMemoryBarrier
	images []hal.TextureBarrier
}

// private returns the address of an unexported field. It panics if the name or type is wrong.
func private[T, S any](owner *S, name string) *T {
	field := reflect.ValueOf(owner).Elem().FieldByName(name)
	if field.Type() != reflect.TypeFor[T]() {
		panic(fmt.Sprintf("gpudev: wgpu's field %s has become a %v", name, field.Type()))
	}
	return (*T)(field.Addr().UnsafePointer())
}

func newFixes(dev *wgpu.Device, adapter *wgpu.Adapter) (*fixes, error) {
	device, ok := dev.HalDevice().(*vulkan.Device)
	if !ok {
		return nil, nil
	}
	f := &fixes{
		public: dev, device: device,
		calls:       *private[*vk.Commands](device, "cmds"),
		handle:      *private[vk.Device](device, "handle"),
		timeline:    vk.Semaphore(reflect.ValueOf(device).Elem().FieldByName("timelineFence").Elem().FieldByName("timelineSemaphore").Uint()),
		anisotropic: adapter.DownlevelCapabilities().Flags&gt.DownlevelFlagsAnisotropicFiltering != 0,
		memory: vk.MemoryBarrier{
			SType:         vk.StructureTypeMemoryBarrier,
			SrcAccessMask: vk.AccessFlags(vk.AccessMemoryWriteBit),
			DstAccessMask: vk.AccessFlags(vk.AccessMemoryReadBit | vk.AccessMemoryWriteBit),
		},
	}
	*private[*core.DeviceTracker](*private[*core.Device](dev, "core"), "tracker") = nil // every barrier is ours
	f.allowParallelPipelines()
	f.fixTextureArrays()
	f.shrinkMemoryBlocks()
	return f, f.mapStaging(leastStaging)
}

// allowParallelPipelines removes two races: wgpu makes its cache of render
// passes on first use, and names objects for debuggers through one shared buffer.
func (f *fixes) allowParallelPipelines() {
	f.device.GetRenderPassCache()
	*private[unsafe.Pointer](f.calls, "setDebugUtilsObjectNameEXT") = nil
}

// fixTextureArrays puts a function in front of the driver's vkCreateImage. wgpu
// gives an array's layer count as its depth too, and calls any array of six or
// more layers a cube, square or not.
func (f *fixes) fixTextureArrays() {
	f.driver = new(*f.calls)
	driver := weak.Make(f.driver) // a callback is never freed, and must not keep the table after the device
	slot := (*uintptr)(unsafe.Pointer(private[unsafe.Pointer](f.calls, "createImage")))
	*slot = ffi.NewCallback(func(device vk.Device, info *vk.ImageCreateInfo, alloc *vk.AllocationCallbacks, image *vk.Image) uintptr {
		if info.ImageType == vk.ImageType2d {
			info.Extent.Depth = 1
			if info.Extent.Width != info.Extent.Height {
				info.Flags &^= vk.ImageCreateFlags(vk.ImageCreateCubeCompatibleBit)
			}
		}
		return uintptr(driver.Value().CreateImage(device, info, alloc, image))
	})
}

// shrinkMemoryBlocks makes wgpu ask the driver for memory in small blocks, and
// for large objects singly, where it would round them up to a power of two.
func (f *fixes) shrinkMemoryBlocks() {
	const blockSize = 4 << 20
	allocator := *private[*memory.GpuAllocator](f.device, "allocator")
	private[memory.AllocatorConfig](allocator, "config").DedicatedThreshold = blockSize / 8
	for _, pool := range *private[[]*memory.MemoryPool](allocator, "pools") {
		if pool != nil {
			*private[uint64](pool, "blockSize") = blockSize
		}
	}
}

// wantsStaging returns the size of part that would hold so many bytes, or 0 if the present one will do.
func (f *fixes) wantsStaging(size int) int {
	if size <= f.partSize || f.partSize == mostStaging {
		return 0
	}
	return min(1<<bits.Len(uint(size)), mostStaging)
}

// mapStaging replaces the staging buffer, which nothing may be using.
func (f *fixes) mapStaging(partSize int) (err error) {
	f.release()
	f.partSize = partSize
	size := uint64(inFlight * partSize)
	f.staging, err = steadily(f.device.CreateBuffer, &hal.BufferDescriptor{Label: "staging", Size: size, Usage: gt.BufferUsageMapWrite | gt.BufferUsageCopySrc})
	if err != nil {
		return err
	}
	mapping, err := f.device.MapBuffer(f.staging, 0, size)
	if err != nil {
		return err
	}
	if !mapping.IsCoherent {
		return errors.New("the driver has no coherent memory, which Vulkan requires")
	}
	f.mapped = unsafe.Slice((*byte)(mapping.Ptr), size)
	return nil
}

// createSampler is wgpu's without the rule about anisotropy and filters.
func (f *fixes) createSampler(desc *wgpu.SamplerDescriptor) (*wgpu.Sampler, error) {
	raw := hal.SamplerDescriptor(*desc)
	if !f.anisotropic {
		raw.Anisotropy = 1
	}
	sampler, err := f.device.CreateSampler(&raw)
	return wgpu.NewSamplerFromHAL(sampler, f.public), err
}

func (f *fixes) release() {
	if f.staging != nil {
		f.device.DestroyBuffer(f.staging)
	}
	f.staging, f.mapped = nil, nil
}

func (f *fixes) validating() bool {
	return *private[bool](*private[*vulkan.Instance](f.device, "instance"), "debugEnabled")
}
