package flat

import (
	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// residents is the GPU's copy of the arrays that recent frames have drawn.
type residents struct {
	dev   *gpudev.Device
	held  map[*stream.Source]*resident
	bytes int
	frame uint64

	patches growing
	words   []uint32 // this frame's patches
	patched []patch
}

type resident struct {
	growing
	version, used uint64
	bytes         int
}

// A patch is so many items for one buffer, from a word of the patches.
type patch struct {
	to                   *growing
	first, count, stride uint32
}

const (
	// Freeing waits for the GPU, so unused arrays go together, once in so many frames.
	sweepInterval = 256
	// A run this long is worth a copy command, and so are the runs of a buffer with this few.
	longRunWords, fewRuns = 1024, 8
	maxPatchWords         = 8 << 20
)

func (rs *residents) find(b *stream.Buffer) *growing { return &rs.held[b.Source].growing }

// update brings the copies of a frame's buffers up to date, and returns the number of bytes sent.
func (rs *residents) update(c *gpudev.Commands, buffers []*stream.Buffer) (sent int) {
	rs.frame++
	rs.words, rs.patched = rs.words[:0], rs.patched[:0]
	changes := 0
	for _, b := range buffers {
		r := rs.held[b.Source]
		if r != nil && r.version != b.Version {
			changes += b.ChangedBytes() + 4*len(b.Changed) // with a patch's indices
		} else if r == nil {
			const usage = gt.BufferUsageStorage | gt.BufferUsageVertex | gt.BufferUsageIndex
			r = &resident{growing: newGrowing(rs.dev, "array", usage)}
			rs.held[b.Source] = r
		}
		rs.bytes += 4*len(b.Words) - r.bytes
		r.used, r.bytes = rs.frame, 4*len(b.Words)
	}
	if c.Expect(changes); rs.bytes > stream.MaxOverlayLoad {
		rs.dropOlderThan(rs.frame)
	} else if rs.frame%sweepInterval == 0 {
		rs.dropOlderThan(rs.frame - sweepInterval + 1)
	}
	for _, b := range buffers {
		r := rs.held[b.Source]
		switch remade := r.reserve(c, r.bytes); {
		case !remade && r.version == b.Version:
		case !remade && r.version+1 == b.Version:
			sent += rs.sendChanges(c, &r.growing, b)
		default:
			c.WriteBuffer(r.Buffer, 0, gpudev.Bytes(b.Words))
			sent += r.bytes
		}
		r.version = b.Version
	}
	rs.patches.reserve(c, 4*len(rs.words))
	c.WriteBuffer(rs.patches.Buffer, 0, gpudev.Bytes(rs.words))
	return sent + 4*len(rs.words)
}

func (rs *residents) sendChanges(c *gpudev.Commands, to *growing, b *stream.Buffer) (sent int) {
	stride := uint32(b.Source.ItemWords)
	p := patch{to: to, first: uint32(len(rs.words)), stride: stride}
	for _, s := range b.Changed {
		full := len(rs.words) >= maxPatchWords
		if full { // then the rest go as one, with all that lies between them
			last := b.Changed[len(b.Changed)-1]
			s.Count = last.First + last.Count - s.First
		}
		words := b.Words[s.First*stride:][:s.Count*stride]
		if full || len(words) >= longRunWords || len(b.Changed) <= fewRuns {
			c.WriteBuffer(to.Buffer, int(4*s.First*stride), gpudev.Bytes(words))
			if sent += 4 * len(words); full {
				break
			}
			continue
		}
		for n := range s.Count {
			if stride == 1 { // cells, of which there are many, and a call to copy would cost more than the word
				rs.words = append(rs.words, s.First+n, words[n])
			} else {
				rs.words = append(append(rs.words, s.First+n), words[n*stride:][:stride]...)
			}
		}
		p.count += s.Count
	}
	if p.count > 0 {
		rs.patched = append(rs.patched, p)
	}
	return sent
}

func (rs *residents) dropOlderThan(frame uint64) {
	for source, r := range rs.held {
		if r.used < frame {
			r.owner.Release()
			rs.bytes -= r.bytes
			delete(rs.held, source)
		}
	}
}

func (rs *residents) release() {
	rs.dropOlderThan(rs.frame + 1)
	rs.patches.owner.Release()
}
