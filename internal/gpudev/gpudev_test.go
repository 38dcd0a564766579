package gpudev_test

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/testenv"
)

const doubler = `
@group(0) @binding(0) var<storage, read_write> values: array<u32>;
@compute @workgroup_size(64)
fn double(@builtin(global_invocation_id) id: vec3u) { values[id.x] = values[id.x] * 2u; }`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// double sends numbers to the GPU, doubles them there and reads them back.
func double(t *testing.T, dev *gpudev.Device, values []uint32, barrier bool) {
	o := dev.NewOwner()
	defer o.Release()
	buffer := o.Buffer("values", len(values)*4, gt.BufferUsageStorage|gt.BufferUsageCopySrc)
	layout := o.Layout("values", gpudev.BufferSlot(gt.ShaderStageCompute, gt.BufferBindingTypeStorage))
	group := o.Group("values", layout, wgpu.BindGroupEntry{Buffer: buffer})
	pipeline := o.ComputePipeline(o.PipelineLayout(layout), o.Shader("doubler", doubler), "double")
	if err := o.Err(); err != nil {
		t.Fatal(err)
	}
	c := must(dev.Begin())
	c.WriteBuffer(buffer, 0, gpudev.Bytes(values))
	if barrier {
		c.Barrier()
	}
	pass := must(c.BeginComputePass(nil))
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.Dispatch(uint32(len(values)/64), 1, 1)
	c.Check(pass.End())
	if err := errors.Join(c.Submit(), dev.ReadBuffer(buffer, gpudev.Bytes(values))); err != nil {
		t.Fatal(err)
	}
}

func TestWritesLargerThanTheStagingBufferArriveWhole(t *testing.T) {
	values := make([]uint32, 5<<18+64) // a little over 5 MB
	for i := range values {
		values[i] = uint32(i)
	}
	double(t, gputest.Open(t), values, true)
	for i, v := range values {
		if v != uint32(2*i) {
			t.Fatalf("value %d is %d", i, v)
		}
	}
}

// Without this, silence from the layers would prove nothing.
func TestAMissingBarrierIsReported(t *testing.T) {
	var messages []string
	double(t, gputest.OpenWarning(t, func(m string) { messages = append(messages, m) }), make([]uint32, 64), false)
	if !strings.Contains(strings.Join(messages, "\n"), "SYNC-HAZARD") {
		t.Errorf("no hazard among %q", messages)
	}
}

func TestOffscreenReadsBackInRGBAOrder(t *testing.T) {
	dev := gputest.Open(t)
	for _, format := range []gt.TextureFormat{gt.TextureFormatRGBA8Unorm, gt.TextureFormatBGRA8Unorm} {
		target := dev.NewOffscreen(format)
		view := must(target.Acquire(70, 3))
		c := must(dev.Begin())
		c.Check(must(c.BeginRenderPass(&wgpu.RenderPassDescriptor{ColorAttachments: []wgpu.RenderPassColorAttachment{{
			View: view, LoadOp: gt.LoadOpClear, StoreOp: gt.StoreOpStore, ClearValue: gt.Color{R: 1, G: 0.2},
		}}})).End())
		if err := c.Submit(); err != nil {
			t.Fatal(err)
		}
		if got := must(target.Read()).RGBAAt(69, 2); got.R != 255 || got.G != 51 || got.B != 0 || got.A != 255 {
			t.Errorf("%v: the last pixel is %v", format, got)
		}
		target.Release()
	}
}

func TestAnOwnerKeepsItsFirstError(t *testing.T) {
	o := gputest.Open(t).NewOwner()
	defer o.Release()
	o.Shader("broken.wgsl", "fn (")
	if o.Buffer("later", 4, gt.BufferUsageStorage) != nil || !strings.Contains(o.Err().Error(), "broken.wgsl") {
		t.Errorf("the error is %v", o.Err())
	}
}

// The loader reads its list of drivers once, so this needs a process of its own.
func TestNoDriverIsAnErrorRatherThanAPretendAdapter(t *testing.T) {
	const noDrivers = "VK_ICD_FILENAMES=none.json"
	if runtime.GOOS != "linux" {
		t.Skip("other systems have a second back end")
	}
	if "VK_ICD_FILENAMES="+os.Getenv("VK_ICD_FILENAMES") != noDrivers {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), noDrivers, "VK_DRIVER_FILES=none.json")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	if _, err := gpudev.Open(gpudev.Options{}); !errors.Is(err, gpudev.ErrNoAdapter) {
		t.Errorf("got %v", err)
	}
}

// NVIDIA's driver fails at about the thirtieth if it is unloaded between them. Mesa's does not.
func TestADeviceCanBeOpenedAgainAndAgain(t *testing.T) {
	for i := range 40 {
		d, err := gpudev.Open(gpudev.Options{})
		if i == 0 && errors.Is(err, gpudev.ErrNoAdapter) {
			testenv.Missing(t, "a Vulkan driver (Debian package mesa-vulkan-drivers)")
		} else if err != nil {
			t.Fatalf("time %d: %v", i+1, err)
		}
		d.Close()
	}
}
