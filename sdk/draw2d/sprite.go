package draw2d

import (
	"unsafe"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Sprite is a rectangle of a texture, multiplied by a colour. Its 48 bytes go to
// the GPU as they are. One with a NaN, or a number past MaxCoordinate, is not drawn.
type Sprite struct {
	Position Vec2    // of its middle
	Size     Vec2    // in the world; a negative side mirrors it
	Rotation float32 // about its middle
	Color    Color
	Region   Region // the zero value is plain white
	// Layer orders the sprites of a Sprites or a Scene: higher ones are drawn
	// later. Any from MaxLayers up is taken for the last.
	Layer uint32
}

func (s *Sprite) quad() *stream.Quad { return (*stream.Quad)(unsafe.Pointer(s)) }

// Draw draws sprites in the order given, whatever their layers. Successive
// calls with the same camera and State are one draw, whatever the textures.
func (c *Context) Draw(sprites ...Sprite) {
	o := c.recording()
	if o == nil || len(sprites) == 0 {
		return
	}
	if len(o.Quads)+len(sprites) > stream.MaxLoose {
		c.fail(ErrTooMuch, "Draw takes %d sprites in a frame; a Sprites holds more", stream.MaxLoose)
		return
	}
	had := len(o.Calls)
	o.Add(&c.view, c.Additive, c.Smooth, stream.Recast[stream.Quad](sprites)...)
	c.stats.Draws += len(o.Calls) - had
	c.stats.Instances += len(sprites)
	c.stats.Triangles += 2 * len(sprites)
	c.stats.BytesUploaded += len(sprites) * int(unsafe.Sizeof(Sprite{}))
}

// Fill draws a plain rectangle.
func (c *Context) Fill(r Rect, color Color) {
	c.Draw(Sprite{Position: r.Center(), Size: r.Size(), Color: color})
}

// Sprites is a list of sprites that stays on the GPU. It is drawn by layer,
// and within a layer in its own order, culled or not.
type Sprites struct{ store stream.Store[Sprite] }

// Len returns how many there are.
func (s *Sprites) Len() int { return len(s.store.Items()) }

// At returns one, or the zero Sprite if there is none with that index.
func (s *Sprites) At(i int) Sprite {
	if i < 0 || i >= s.Len() {
		return Sprite{}
	}
	return s.store.Items()[i]
}

// Set replaces the sprite at an index, and any more after it. Only those that differ are uploaded.
func (s *Sprites) Set(first int, sprites ...Sprite) error {
	if err := checkRange("sprites", first, len(sprites), s.Len()); err != nil {
		return err
	}
	for i := range sprites {
		replace(&s.store, &s.store.Damage, first+i, &sprites[i])
	}
	return nil
}

// replace writes a sprite unless it is there already, and reports whether it did.
func replace(store *stream.Store[Sprite], damage *stream.Damage, i int, sprite *Sprite) bool {
	old := &store.Items()[i]
	if *old == *sprite {
		return false
	}
	noteDamage(damage, old)
	noteDamage(damage, sprite)
	store.Edit(i, 1)[0] = *sprite
	return true
}

// Append adds sprites at the end.
func (s *Sprites) Append(sprites ...Sprite) error {
	first := s.Len()
	if err := s.Resize(first + len(sprites)); err != nil {
		return err
	}
	return s.Set(first, sprites...)
}

// Resize drops sprites from the end, or adds ones that draw nothing.
func (s *Sprites) Resize(n int) error {
	if err := checkSprites(n); err != nil || n == s.Len() {
		return err
	}
	for i := n; i < s.Len(); i++ {
		noteDamage(&s.store.Damage, &s.store.Items()[i])
	}
	s.store.Resize(n)
	return nil
}

// SetAll replaces the whole list, and uploads all of it.
func (s *Sprites) SetAll(sprites []Sprite) error {
	all, err := s.Rewrite(len(sprites))
	copy(all, sprites)
	return err
}

// Rewrite is SetAll without the copy. It returns n sprites that hold anything, all of which the
// caller must write, on any goroutines, before it next uses the list.
func (s *Sprites) Rewrite(n int) ([]Sprite, error) {
	if err := checkSprites(n); err != nil {
		return nil, err
	}
	return s.store.Rewrite(n)[:n:n], nil
}

func checkSprites(n int) error {
	switch {
	case n < 0:
		return failure(ErrValue, "%d sprites", n)
	case n > MaxSprites:
		return failure(ErrTooMuch, "%d sprites, where the limit is %d", n, MaxSprites)
	}
	return nil
}

// DrawSprites draws a list. The GPU culls it and sorts it by layer, in a pass
// that comes before all drawing, wherever in the frame this is called.
func (c *Context) DrawSprites(s *Sprites) {
	c.drawQuads(&s.store, stream.Span{}, stream.Span{Count: uint32(s.Len())})
}

// DrawRange is DrawSprites for count of them from first.
func (c *Context) DrawRange(s *Sprites, first, count int) {
	if err := checkRange("sprites", first, count, s.Len()); err != nil {
		c.keepError(err)
		return
	}
	span := stream.Span{First: uint32(first), Count: uint32(count)}
	c.drawQuads(&s.store, span, span)
}

func (c *Context) drawQuads(store *stream.Store[Sprite], asked stream.Span, spans ...stream.Span) bool {
	o := c.recording()
	if o == nil {
		return false
	}
	call := c.newCall(stream.FigureQuads, show(c, o, store))
	call.Range, call.Layers = asked, ^c.HiddenLayers
	return call.Buffer != nil && c.recordSorted(o, &call, spans...)
}
