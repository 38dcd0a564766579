package draw2d

import "github.com/temblor-engine/temblor/internal/render/stream"

// Entity names something in a Scene. Once that is dropped its handle is stale,
// and stays so when its memory is used again. The zero value names nothing.
type Entity struct{ index, generation uint32 }

// Transform places an entity or a mesh.
type Transform struct {
	Position Vec2
	Scale    Vec2 // multiplies the size; the zero value means 1 each way
	Rotation float32
}

func (t *Transform) scale() Vec2 {
	if t.Scale == (Vec2{}) {
		return Vec2{1, 1}
	}
	return t.Scale
}

// Look is an entity's sprite.
type Look struct {
	Region Region
	Size   Vec2
	Layer  uint32
}

// Components is all that an entity is.
type Components struct {
	Transform
	Color Color
	Look
}

func (c *Components) sprite() Sprite {
	scale := c.scale()
	size := Vec2{c.Size[0] * scale[0], c.Size[1] * scale[1]}
	return Sprite{Position: c.Position, Size: size, Rotation: c.Rotation, Color: c.Color, Region: c.Region, Layer: c.Layer}
}

// SceneStats counts what a scene's last Sync did, and what has been drawn since.
type SceneStats struct {
	Written   int // sprites
	Rebuilt   int // chunks that had to move to make room
	Submitted int // places for sprites, in the chunks that were given to the GPU to cull
	Draws     int
}

// Scene is a world of entities, most of which stand still. It sorts them into
// square chunks, so that a frame costs only the chunks in view and the entities
// that are awake.
//
// Lower layers are drawn first. Within a layer, entities go by their chunks, in
// rows from the top, and in one chunk by when they came there. So two that
// overlap can change order only as one enters another chunk. Any whose diagonal
// is more than two chunks long, such as a backdrop, comes first in its layer.
type Scene struct {
	entities []entity
	free     []uint32
	awake    []uint32
	nobody   Components // what Wake gives for a stale handle
	stats    SceneStats
	damage   stream.Damage
	chunks   chunkMap
}

type entity struct {
	Components
	generation uint32 // odd while it is alive
	awake      bool
	vacated    bool   // dropped since the last Sync, so whatever is spawned here is a newcomer
	chunk      uint32 // its index plus 1, or 0 if it is not drawn
	place      uint32 // in the chunk
}

// DefaultChunkSize is that of a Scene's zero value.
const DefaultChunkSize = 256

// NewScene returns a scene whose chunks are so many units wide. A good size is
// a fraction of the view, and several times that of a usual entity.
func NewScene(chunkSize float32) (*Scene, error) {
	if !(chunkSize > 0) || !stream.Sane(chunkSize, 1/chunkSize) {
		return nil, failure(ErrValue, "chunks of size %v", chunkSize)
	}
	return &Scene{chunks: chunkMap{size: chunkSize}}, nil
}

// Len returns the number of entities that are alive.
func (s *Scene) Len() int { return len(s.entities) - len(s.free) }

// Stats returns the counts since the last Sync began.
func (s *Scene) Stats() SceneStats { return s.stats }

// Spawn adds an entity, which is awake.
func (s *Scene) Spawn(c Components) (Entity, error) {
	if s.Len() == MaxSprites {
		return Entity{}, failure(ErrTooMuch, "a scene has at most %d entities", MaxSprites)
	}
	index := uint32(len(s.entities))
	if last := len(s.free) - 1; last >= 0 {
		index, s.free = s.free[last], s.free[:last]
	} else {
		s.entities = append(s.entities, entity{})
	}
	e := &s.entities[index]
	e.Components = c
	e.generation++
	s.wake(index)
	return Entity{index, e.generation}, nil
}

// Alive reports whether a handle names an entity.
func (s *Scene) Alive(e Entity) bool {
	return e.generation%2 == 1 && int(e.index) < len(s.entities) && s.entities[e.index].generation == e.generation
}

// Get returns an entity's components, and whether it is alive.
func (s *Scene) Get(e Entity) (Components, bool) {
	if !s.Alive(e) {
		return Components{}, false
	}
	return s.entities[e.index].Components, true
}

// Wake returns an entity's components to change, until the next Spawn or Sync.
// That Sync writes it and puts it back to sleep. Changes through a stale handle go nowhere.
func (s *Scene) Wake(e Entity) *Components {
	if !s.Alive(e) {
		s.nobody = Components{}
		return &s.nobody
	}
	s.wake(e.index)
	return &s.entities[e.index].Components
}

func (s *Scene) wake(index uint32) {
	if e := &s.entities[index]; !e.awake {
		e.awake, s.awake = true, append(s.awake, index)
	}
}

// Drop removes an entity, and reports whether it was alive.
func (s *Scene) Drop(e Entity) bool {
	if !s.Alive(e) {
		return false
	}
	*s.Wake(e) = Components{}
	dropped := &s.entities[e.index]
	dropped.generation++
	dropped.vacated = true
	s.free = append(s.free, e.index)
	return true
}

// Sync writes the entities that are awake. The damage is valid until the next Sync.
func (s *Scene) Sync() Damage {
	s.stats = SceneStats{}
	s.damage.Clear()
	m := &s.chunks
	for _, index := range s.awake {
		e := &s.entities[index]
		sprite := e.sprite()
		to := m.chunkFor(&sprite, e.chunk)
		if e.awake = false; to != 0 && to == e.chunk && !e.vacated {
			if replace(&m.store, &s.damage, m.slot(e), &sprite) {
				s.stats.Written++
			}
			continue
		}
		if e.vacated = false; e.chunk != 0 {
			replace(&m.store, &s.damage, m.slot(e), &Sprite{})
			m.leave(e)
		}
		if to != 0 {
			noteDamage(&s.damage, &sprite)
			m.enter(to, e, index)
		}
	}
	s.awake = s.awake[:0]
	m.settle(s.entities, &s.stats)
	return report(&s.damage, &m.store.Damage)
}

// DrawScene draws a scene as it was at its last Sync. The chunks in view are
// found here, and the GPU culls their entities and sorts them by layer.
func (c *Context) DrawScene(s *Scene) {
	sees := c.view.Sees()
	if c.Unculled {
		sees = stream.Box{}.Grow(MaxCoordinate)
	}
	spans := s.chunks.within(sees)
	if c.drawQuads(&s.chunks.store, stream.Span{}, spans...) {
		s.stats.Submitted += itemsIn(spans)
		s.stats.Draws++
	}
}
