package draw2d

import (
	"cmp"
	"image"
	"math"
	"slices"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// chunkMap keeps the sprites of each chunk of a scene together in one array,
// with some room to spare. One that leaves makes a hole, so that the rest keep
// their order. A chunk that runs out of room is rebuilt without its holes, at the
// end of the array if need be, and when half of that is waste they all are.
type chunkMap struct {
	size    float32
	store   stream.Store[Sprite]
	chunks  []chunk
	index   map[image.Point]uint32 // plus 1, as an entity has it
	entered []uint32               // the chunks with members that are not yet written
	placed  int                    // entities
	reach   float32                // the most that any but a giant has stuck out from its position

	// The last answer of within, which holds while the chunks stay as they are.
	spans []stream.Span
	area  image.Rectangle
	known bool
	found []*chunk
}

type chunk struct {
	key         image.Point
	first, room int
	members     []uint32 // entities, or holes
	written     int      // members
}

const (
	hole     = math.MaxUint32
	maxKey   = 1 << 30
	giantKey = math.MinInt32 // of the chunk, always in view, for those too large for any other
	maxSlots = stream.MaxBufferBytes / int(unsafe.Sizeof(Sprite{}))
)

func (m *chunkMap) keyAt(x, y float32) image.Point {
	if m.size == 0 {
		m.size = DefaultChunkSize
	}
	along := func(v float32) int { return int(math.Floor(float64(min(max(v/m.size, -maxKey), maxKey)))) }
	return image.Pt(along(x), along(y))
}

// chunkFor returns the chunk where a sprite belongs, which is likely to be the one it has, or 0 if it is not drawn.
func (m *chunkMap) chunkFor(s *Sprite, has uint32) uint32 {
	if !s.quad().Shows() {
		return 0
	}
	key := m.keyAt(s.Position[0], s.Position[1])
	if reach := s.Size.Length() / 2; reach > m.size {
		key = image.Pt(giantKey, giantKey)
	} else {
		m.reach = max(m.reach, reach)
	}
	if has != 0 && m.chunks[has-1].key == key {
		return has
	}
	number := m.index[key]
	if number == 0 {
		if m.index == nil {
			m.index = map[image.Point]uint32{}
		}
		m.chunks = append(m.chunks, chunk{key: key})
		number = uint32(len(m.chunks))
		m.index[key] = number
	}
	return number
}

func (m *chunkMap) slot(e *entity) int { return m.chunks[e.chunk-1].first + int(e.place) }

func (m *chunkMap) leave(e *entity) {
	m.chunks[e.chunk-1].members[e.place], e.chunk = hole, 0
	m.placed--
}

func (m *chunkMap) enter(number uint32, e *entity, index uint32) {
	c := &m.chunks[number-1]
	if len(c.members) == c.written {
		m.entered = append(m.entered, number)
	}
	e.chunk, e.place, c.members = number, uint32(len(c.members)), append(c.members, index)
	m.placed++
}

func roomFor(members int) int { return members + members/4 }

// settle writes the entities that have entered chunks.
func (m *chunkMap) settle(entities []entity, stats *SceneStats) {
	const tolerated = 4096 // slots or chunks of waste
	slots := len(m.store.Items())
	for _, number := range m.entered {
		if c := &m.chunks[number-1]; len(c.members) > c.room {
			slots += roomFor(len(c.members))
		}
	}
	repack := slots > min(2*m.placed+tolerated, maxSlots) || len(m.chunks) > 2*m.placed+tolerated
	if repack {
		m.repack(entities, stats)
	} else {
		slices.SortFunc(m.entered, func(a, b uint32) int { return inRows(&m.chunks[a-1], &m.chunks[b-1]) }) // so that spans join
		for _, number := range m.entered {
			m.write(number, entities, stats)
		}
	}
	m.known = m.known && !repack && len(m.entered) == 0
	m.entered = m.entered[:0]
}

func inRows(a, b *chunk) int {
	return cmp.Or(cmp.Compare(a.key.Y, b.key.Y), cmp.Compare(a.key.X, b.key.X))
}

func isHole(member uint32) bool { return member == hole }

func (m *chunkMap) repack(entities []entity, stats *SceneStats) {
	m.chunks = slices.DeleteFunc(m.chunks, func(c chunk) bool { return !slices.ContainsFunc(c.members, func(i uint32) bool { return i != hole }) })
	slices.SortFunc(m.chunks, func(a, b chunk) int { return inRows(&a, &b) })
	m.store.Resize(0)
	clear(m.index)
	for i := range m.chunks {
		m.chunks[i].room, m.index[m.chunks[i].key] = 0, uint32(i+1)
		m.write(uint32(i+1), entities, stats)
	}
}

// write writes a chunk's newcomers, or if they do not fit, rebuilds it.
func (m *chunkMap) write(number uint32, entities []entity, stats *SceneStats) {
	c := &m.chunks[number-1]
	if len(c.members) > c.room {
		stats.Rebuilt++
		if c.room > 0 {
			clear(m.store.Edit(c.first, c.written))
		}
		if c.members, c.written = slices.DeleteFunc(c.members, isHole), 0; roomFor(len(c.members)) > c.room {
			c.first, c.room = len(m.store.Items()), roomFor(len(c.members))
			m.store.Resize(c.first + c.room)
		}
	}
	sprites := m.store.Edit(c.first+c.written, len(c.members)-c.written)
	for i := range sprites {
		e := &entities[c.members[c.written+i]]
		e.chunk, e.place, sprites[i] = number, uint32(c.written+i), e.sprite()
	}
	stats.Written += len(sprites)
	c.written = len(c.members)
}

// within returns the sprites of the chunks that may show in a box, in the order of drawing.
func (m *chunkMap) within(box stream.Box) []stream.Span {
	box = box.Grow(m.reach)
	area := image.Rectangle{m.keyAt(box[0], box[1]), m.keyAt(box[2], box[3]).Add(image.Pt(1, 1))}
	if m.known && area == m.area {
		return m.spans
	}
	m.area, m.known, m.found, m.spans = area, true, m.found[:0], m.spans[:0]
	look := func(x, y int) {
		if number := m.index[image.Pt(x, y)]; number != 0 {
			m.found = append(m.found, &m.chunks[number-1])
		}
	}
	look(giantKey, giantKey)
	if float64(area.Dx())*float64(area.Dy()) <= float64(len(m.chunks)) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				look(x, y)
			}
		}
	} else {
		for i := range m.chunks {
			if m.chunks[i].key.In(area) {
				m.found = append(m.found, &m.chunks[i])
			}
		}
		slices.SortFunc(m.found, inRows)
	}
	end := -1 // of the last chunk's room, all the spare part of which draws nothing
	for _, c := range m.found {
		if last := len(m.spans) - 1; c.first == end {
			m.spans[last].Count = uint32(c.first+c.written) - m.spans[last].First
		} else {
			m.spans = append(m.spans, stream.Span{First: uint32(c.first), Count: uint32(c.written)})
		}
		end = c.first + c.room
	}
	return m.spans
}
