package gpu

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// maxTextureSize is WebGPU's default limit.
const maxTextureSize = 8192

// A painter is one of several goroutines that convert pictures or faces and send them to the GPU.
type painter struct {
	source, image texel.Bitmap
	faces         []faceRecord
	vertices      []vertexRecord
	commands      *gpudev.Commands
	turn          *sync.Mutex
}

// paint runs count tasks on all processors. Each picture is sent as soon as it
// is ready, so that a level's textures are never all in memory at full colour.
func paint(c *gpudev.Commands, count int, task func(p *painter, i int)) {
	const mostPainters = 8 // more only wait for their turn
	var (
		turn sync.Mutex
		next atomic.Int64
		all  sync.WaitGroup
	)
	for range min(count, runtime.GOMAXPROCS(0), mostPainters) {
		all.Go(func() {
			p := painter{commands: c, turn: &turn}
			for i := int(next.Add(1) - 1); i < count; i = int(next.Add(1) - 1) {
				task(&p, i)
			}
		})
	}
	all.Wait()
}

// send writes the painter's image, and the mipmaps that the texture has room for.
func (p *painter) send(to *gpudev.Texture, x, y, layer int) {
	for level := range to.Spec.Levels {
		if level > 0 {
			p.image.Halve()
		}
		p.turn.Lock()
		p.commands.WriteTexture(to, gpudev.Region{X: x, Y: y, Width: p.image.Width, Height: p.image.Height, Layer: layer, Level: level},
			gpudev.Bytes(p.image.Texels))
		p.turn.Unlock()
	}
}

func (p *painter) write(to *wgpu.Buffer, offset int, data []byte) {
	p.turn.Lock()
	defer p.turn.Unlock()
	p.commands.WriteBuffer(to, offset, data)
}

// white stands in for a texture that is missing or too large.
func white(usage stream.Usage) *stream.Texture {
	return &stream.Texture{Name: "white", Usage: usage, Width: 1, Height: 1, RGBA: []byte{255, 255, 255, 255}}
}

// lookUp returns the resource with a handle, or nil if there is none.
func lookUp[T any, ID ~uint32](items []*T, id ID) *T {
	if uint64(id) < uint64(len(items)) {
		return items[id]
	}
	return nil
}
