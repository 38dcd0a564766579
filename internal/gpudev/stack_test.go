package gpudev_test

import (
	"os"
	"os/exec"
	"sync"
	"testing"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
)

// atDepth calls job under so many frames of about 200 bytes.
//
//go:noinline
func atDepth(frames int, job func()) byte {
	var frame [160]byte
	if frame[frames%len(frame)] = 1; frames == 0 {
		job()
		return 0
	}
	return atDepth(frames-1, job) + frame[0]
}

// atEveryDepth has a goroutine's stack run out, and so move, at each point of a job in turn.
func atEveryDepth(job func()) {
	for frames := range 80 {
		var one sync.WaitGroup
		one.Go(func() { atDepth(frames, job) })
		one.Wait()
	}
}

// A stack that has moved is usually still there to be read. With efence it is unmapped, which needs a process of its own.
// Only pipelines are tried: wgpu's other such calls follow deeper ones, so only a shrinking stack, which cannot be timed, moves under them.
func TestTheDriverIsNeverHandedAStackThatHasMoved(t *testing.T) {
	const unmapping = "efence=1"
	dev := gputest.Open(t)
	if os.Getenv("GODEBUG") != unmapping {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "GODEBUG="+unmapping)
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v:\n%.2000s", err, out)
		}
		return
	}
	o := dev.NewOwner()
	defer o.Release()
	shader := o.Shader("least", `@compute @workgroup_size(1) fn work() {}
		@vertex fn corner() -> @builtin(position) vec4f { return vec4f(); }
		@fragment fn paint() -> @location(0) vec4f { return vec4f(); }`)
	layout := o.PipelineLayout()
	atEveryDepth(func() { o.ComputePipeline(layout, shader, "work") })
	atEveryDepth(func() {
		o.RenderPipeline(&wgpu.RenderPipelineDescriptor{
			Layout: layout, Vertex: wgpu.VertexState{Module: shader, EntryPoint: "corner"}, Multisample: gt.DefaultMultisampleState(),
			Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "paint", Targets: []gt.ColorTargetState{{Format: gt.TextureFormatRGBA8Unorm}}},
		})
	})
	if err := o.Err(); err != nil {
		t.Error(err)
	}
}
