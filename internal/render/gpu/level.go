package gpu

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// level is all the BSP files in the registry, the map and the boxes of
// ammunition alike, sharing buffers and textures. They come and go together.
type level struct {
	owner   *gpudev.Owner
	most    capacity
	sources []*stream.World
	worlds  []world // by handle
	walls   wallArrays

	faces, vertices, materials, leafBuffer *wgpu.Buffer
	lightmaps                              *gpudev.Texture
	leaves                                 []uint32
	lightBlocks                            []blockRecord

	// The batches of the scene's world that have a face in a visible leaf, roughly nearest first.
	visible      []visibleBatch
	visibleWorld *world
	visibleKey   uint64
	visibleWords int
}

type visibleBatch struct {
	*batch
	distance float32
}

// world returns the world with a handle, or nil if there is none to draw.
func (l *level) world(id stream.WorldID) *world {
	if uint64(id) < uint64(len(l.worlds)) && l.worlds[id].source != nil {
		return &l.worlds[id]
	}
	return nil
}

// update reloads the level if its files have changed, and reports whether they have.
func (l *level) update(c *gpudev.Commands, res *stream.Resources, decline func(string)) (remade bool) {
	if remade = l.faces == nil || !slices.Equal(l.sources, res.Worlds); remade {
		l.owner.Release()
		*l = level{owner: l.owner, most: l.most, sources: res.Worlds, worlds: make([]world, len(res.Worlds))}
		l.load(c, res, decline)
		c.Check(l.owner.Err())
	}
	return remade
}

func (l *level) load(c *gpudev.Commands, res *stream.Resources, decline func(string)) {
	var size geometrySize
	l.walls = wallArrays{open: map[[2]int]int{}, placed: map[wallKey]wallPlace{}}
	for id, w := range res.Worlds {
		if w == nil {
			continue
		}
		with := size
		if !with.add(w.BSP, l.most.bytes) {
			decline(fmt.Sprintf("%s, whose faces need a buffer of over %d MB", w.Name, l.most.bytes>>20))
			continue
		}
		size, l.worlds[id] = with, world{source: w, firstMaterial: uint32(len(l.walls.materials))}
		for i := range w.Materials {
			l.walls.addMaterial(&w.Materials[i], res, decline)
		}
	}

	g := newGeometry(size)
	var layout lightmapLayout
	var built sync.WaitGroup
	built.Go(func() {
		for id := range l.worlds {
			if w := &l.worlds[id]; w.source != nil {
				w.models = g.addWorld(w.source)
			}
		}
		layout = g.packLightmaps(l.most.side)
	})
	l.walls.upload(c, l.owner)
	built.Wait()

	if layout.overflowed {
		decline(fmt.Sprintf("the light of some faces, as the level's lightmaps pass %d luxels each way", l.most.side))
	}
	l.lightmaps, l.lightBlocks = layout.upload(c, l.owner), layout.blocks()
	storage := func(label string, data []byte, skip int) *wgpu.Buffer {
		buffer := l.owner.Buffer(label, len(data), gt.BufferUsageStorage)
		if buffer != nil {
			c.WriteBuffer(buffer, skip, data[skip:])
		}
		return buffer
	}
	l.leaves, l.visibleWords = g.leaves, size.visibleWords
	l.faces, l.vertices = g.upload(c, l.owner)
	l.materials = storage("materials", gpudev.Bytes(l.walls.materials), 0)
	l.leafBuffer = storage("leaves", gpudev.Bytes(g.leaves), 4*l.visibleWords)
}

// look takes in the scene's visible set, if it is a new one.
func (l *level) look(c *gpudev.Commands, s *stream.Scene) {
	w := l.world(s.World)
	if w == l.visibleWorld && s.VisibleKey == l.visibleKey {
		return
	}
	if l.visible, l.visibleWorld, l.visibleKey = l.visible[:0], w, s.VisibleKey; w == nil {
		return
	}
	set := gpudev.Bytes(l.leaves[:l.visibleWords])
	clear(set[copy(set, s.Visible):])
	c.WriteBuffer(l.leafBuffer, 0, set)
	for i := range w.models[0] {
		b := &w.models[0][i]
		for _, leaf := range l.leaves[b.firstLeaf:b.endLeaf] {
			if set[leaf/8]&(1<<(leaf%8)) != 0 {
				l.visible = append(l.visible, visibleBatch{b, distanceSquared(s.Camera.Origin, b.bounds)})
				break
			}
		}
	}
	slices.SortFunc(l.visible, func(a, b visibleBatch) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.firstFace, b.firstFace))
	})
}

func distanceSquared(p geom.Vec3, b geom.Box) (sum float32) {
	for i := range p {
		d := max(b.Min[i]-p[i], p[i]-b.Max[i], 0)
		sum += d * d
	}
	return sum
}
