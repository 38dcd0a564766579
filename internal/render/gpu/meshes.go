package gpu

import (
	"fmt"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// maxBufferSize is WebGPU's default limit on a storage buffer's binding.
const maxBufferSize = 128 << 20

// meshUnit is the size of a texture coordinate, of a vertex in a pose, and of four indices.
const meshUnit = 8

// The units in a stream.RestVertex, and in a joint's transform.
const restUnits, jointUnits = 4, 6

// meshPool keeps every mesh in one buffer, just as the stream has them. New
// ones go at the end; when there is no room there, all are packed afresh.
type meshPool struct {
	owner     *gpudev.Owner
	mostBytes int
	buffer    *wgpu.Buffer
	used      int        // in units, as are a slot's places
	slots     []meshSlot // by handle
}

type meshSlot struct {
	source                    *stream.Mesh
	loaded                    bool
	uvs, rest, poses, indices uint32
}

func meshUnits(m *stream.Mesh) int {
	return len(m.UVs) + len(m.Poses) + len(m.FinePoses) + restUnits*len(m.Rest) + jointUnits*len(m.Joints) + (len(m.Indices)+3)/4
}

// setPoses tells an instance where its vertices are.
func (s *meshSlot) setPoses(r *instanceRecord, m *stream.Model) {
	size := 1
	if r.uvs, r.rest, r.blend = s.uvs, s.rest, m.Blend; s.source.NumJoints > 0 {
		r.form, size = formJoints, jointUnits
	} else if s.source.Poses == nil {
		r.form = formFine
	}
	for i, pose := range m.Poses {
		r.poses[i] = s.poses + uint32(size*s.source.PoseStart(pose))
	}
}

// slot returns a mesh's place, or nil if it cannot be drawn.
func (p *meshPool) slot(id stream.MeshID) *meshSlot {
	if uint64(id) < uint64(len(p.slots)) && p.slots[id].loaded {
		return &p.slots[id]
	}
	return nil
}

// update loads what is new, and reports whether the pool is a new buffer.
func (p *meshPool) update(c *gpudev.Commands, meshes []*stream.Mesh, decline func(string)) (remade bool) {
	p.slots = append(p.slots, make([]meshSlot, max(len(meshes)-len(p.slots), 0))...)
	total, added := 0, 0
	for id := range p.slots {
		m := lookUp(meshes, uint32(id))
		if m != nil && m.NumPoses() == 0 {
			m = nil
		}
		if m != p.slots[id].source {
			p.slots[id] = meshSlot{source: m}
		}
		if m != nil {
			if total += meshUnits(m); !p.slots[id].loaded {
				added += meshUnits(m)
			}
		}
	}
	if remade = p.buffer == nil || uint64(p.used+added)*meshUnit > p.buffer.Size(); remade {
		const spare = 1 << 20
		p.owner.Release()
		p.buffer, p.used = p.owner.Buffer("meshes", min(total*meshUnit+spare, p.mostBytes), gt.BufferUsageStorage), 0
		c.Check(p.owner.Err())
	}
	for id := range p.slots {
		if s := &p.slots[id]; s.source != nil && (remade || !s.loaded) {
			if s.loaded = (p.used+meshUnits(s.source))*meshUnit <= p.mostBytes; s.loaded {
				p.load(c, s)
			} else {
				decline(fmt.Sprintf("model %s, as the level's models pass %d MB", s.source.Name, p.mostBytes>>20))
			}
		}
	}
	return remade
}

func (p *meshPool) load(c *gpudev.Commands, s *meshSlot) {
	add := func(data []byte) uint32 {
		at := p.used
		c.WriteBuffer(p.buffer, at*meshUnit, data)
		p.used += len(data) / meshUnit
		return uint32(at)
	}
	indices := make([]uint16, (len(s.source.Indices)+3)&^3)
	copy(indices, s.source.Indices)
	m := s.source
	s.uvs, s.rest, s.indices = add(gpudev.Bytes(m.UVs)), add(gpudev.Bytes(m.Rest)), add(gpudev.Bytes(indices))
	s.poses = add(gpudev.Bytes(m.Poses)) // two of these three are empty
	add(gpudev.Bytes(m.FinePoses))
	add(gpudev.Bytes(m.Joints))
}
