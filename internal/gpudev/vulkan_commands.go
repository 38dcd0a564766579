//go:build !js

package gpudev

import (
	"fmt"
	"math"
	"slices"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
	"github.com/gogpu/wgpu/core"
	"github.com/gogpu/wgpu/hal"
	_ "github.com/gogpu/wgpu/hal/allbackends" // registers each system's back ends
	"github.com/gogpu/wgpu/hal/vulkan"
	"github.com/gogpu/wgpu/hal/vulkan/vk"
)

func (f *fixes) begin(enc *wgpu.CommandEncoder) error {
	f.encoder = (*private[hal.CommandEncoder](enc, "halEncoder")).(*vulkan.CommandEncoder)
	f.buffer = *private[vk.CommandBuffer](f.encoder, "active")
	f.used, f.writing = 0, f.writing[:0]
	f.barrier()
	if f.public.Queue().Poll() >= f.users[f.part] {
		return nil
	}
	if f.timeline == 0 {
		return f.device.WaitIdle()
	}
	f.wait = vk.SemaphoreWaitInfo{SType: vk.StructureTypeSemaphoreWaitInfo, SemaphoreCount: 1, PSemaphores: &f.timeline, PValues: &f.users[f.part]}
	if result := f.calls.WaitSemaphores(f.handle, &f.wait, math.MaxUint64); result != vk.Success {
		return fmt.Errorf("%w: vkWaitSemaphores gave %d", wgpu.ErrDeviceLost, result)
	}
	return nil
}

func (f *fixes) submitted(number uint64) {
	f.users[f.part] = number
	f.part = (f.part + 1) % inFlight
}

func (f *fixes) barrier() {
	const all = vk.PipelineStageFlags(vk.PipelineStageAllCommandsBit)
	f.endWrites()
	f.calls.CmdPipelineBarrier(f.buffer, all, all, 0, 1, &f.memory, 0, nil, 0, nil)
}

// beforeSampling changes layouts. A render pass leaves a target in GENERAL,
// which wgpu calls StorageBinding, while bind groups claim SHADER_READ_ONLY.
func (f *fixes) beforeSampling(targets []*Texture) {
	f.barrier()
	f.transition(gt.TextureUsageStorageBinding, gt.TextureUsageTextureBinding, targets...)
}

func (f *fixes) beforeDrawing(target *Texture) {
	f.barrier()
	f.transition(gt.TextureUsageTextureBinding, gt.TextureUsageStorageBinding, target)
}

// beforeReading readies a colour target that is never sampled to be copied from.
func (f *fixes) beforeReading(target *Texture) {
	f.transition(gt.TextureUsageRenderAttachment, gt.TextureUsageCopySrc, target)
}

func (f *fixes) transition(from, to gt.TextureUsage, textures ...*Texture) {
	f.images = f.images[:0]
	for _, t := range textures {
		f.images = append(f.images, hal.TextureBarrier{
			Texture: *private[hal.Texture](t.Texture, "hal"), Usage: hal.TextureUsageTransition{OldUsage: from, NewUsage: to},
		})
	}
	f.encoder.TransitionTextures(f.images)
}

// stage copies data into this submission's part of the staging buffer, and returns where.
func (f *fixes) stage(data []byte) (offset uint64) {
	const alignment = 16
	at := f.part*f.partSize + f.used
	f.used += (copy(f.mapped[at:], data) + alignment - 1) &^ (alignment - 1)
	return uint64(at)
}

// writeBuffer records the copying of as many bytes as there is room for, and returns that number.
func (f *fixes) writeBuffer(to *wgpu.Buffer, offset int, data []byte) int {
	n := min(len(data), f.partSize-f.used)
	if n == 0 {
		return 0
	}
	buffer := *private[*core.Buffer](to, "core")
	guard := buffer.Device().SnatchLock().Read()
	defer guard.Release()
	f.copy = vk.BufferCopy{SrcOffset: vk.DeviceSize(f.stage(data[:n])), DstOffset: vk.DeviceSize(offset), Size: vk.DeviceSize(n)}
	f.calls.CmdCopyBuffer(f.buffer, vk.Buffer(f.staging.NativeHandle()), vk.Buffer(buffer.Raw(guard).NativeHandle()), 1, &f.copy)
	return n
}

// writeRows records the copying of as many rows as there is room for, and returns that number.
func (f *fixes) writeRows(to *Texture, r Region, texels []byte) int {
	stride := r.Width * TexelSize
	rows := min(r.Height, (f.partSize-f.used)/stride)
	if rows == 0 {
		return 0
	}
	if !slices.Contains(f.writing, to) {
		from := gt.TextureUsageNone
		if to.written {
			from = gt.TextureUsageTextureBinding
		}
		f.transition(from, gt.TextureUsageCopyDst, to)
		f.writing, to.written = append(f.writing, to), true
	}
	f.encoder.CopyBufferToTexture(f.staging, *private[hal.Texture](to.Texture, "hal"), []hal.BufferTextureCopy{{
		BufferLayout: hal.ImageDataLayout{Offset: f.stage(texels[:rows*stride])},
		TextureBase:  hal.ImageCopyTexture{MipLevel: uint32(r.Level), Origin: hal.Origin3D(r.origin()), Aspect: gt.TextureAspectAll},
		Size:         hal.Extent3D{Width: uint32(r.Width), Height: uint32(rows), DepthOrArrayLayers: 1},
	}})
	return rows
}

func (f *fixes) endWrites() {
	f.transition(gt.TextureUsageCopyDst, gt.TextureUsageTextureBinding, f.writing...)
	f.writing = f.writing[:0]
}

// readingDepth changes a depth target's layout, which wgpu has no way to ask for.
func (f *fixes) readingDepth(target *Texture, reading bool) {
	const all = vk.PipelineStageFlags(vk.PipelineStageAllCommandsBit)
	f.depth = vk.ImageMemoryBarrier{
		SType: vk.StructureTypeImageMemoryBarrier, SrcAccessMask: f.memory.SrcAccessMask, DstAccessMask: f.memory.DstAccessMask,
		OldLayout: vk.ImageLayoutDepthStencilAttachmentOptimal, NewLayout: vk.ImageLayoutShaderReadOnlyOptimal,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Image:            vk.Image((*private[hal.Texture](target.Texture, "hal")).NativeHandle()),
		SubresourceRange: vk.ImageSubresourceRange{AspectMask: vk.ImageAspectFlags(vk.ImageAspectDepthBit), LevelCount: 1, LayerCount: 1},
	}
	if !reading {
		f.depth.OldLayout, f.depth.NewLayout = f.depth.NewLayout, f.depth.OldLayout
	}
	f.calls.CmdPipelineBarrier(f.buffer, all, all, 0, 1, &f.memory, 0, nil, 1, &f.depth)
}
