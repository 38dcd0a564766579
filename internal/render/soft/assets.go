package soft

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// maxTextureSize is the GPU renderer's limit too.
const maxTextureSize = 8192

// assets is the renderer's side of the stream's resources.
type assets struct {
	source      *stream.Resources
	none        stream.Resources
	textures    []*texture // by handle
	worlds      []*world
	white, grey texture
	skybox      skybox
	decline     func(string)
}

// A texture is put into true colour by whichever painter first needs it, so
// a level starts at once and what is never seen costs no memory.
type texture struct {
	source   *stream.Texture
	lock     sync.Mutex
	pictures [numForms]atomic.Pointer[picture]
}

// A form is one of the ways in which a texture is converted.
type form uint8

const (
	formPlain form = iota
	formLit        // alpha is how much needs light
	formCover      // alpha is 0 in holes
	formGlow
	formSkyBack
	formSkyFront
	numForms
)

type picture struct {
	lanes.Picture
	levels int
}

func (a *assets) init(decline func(string)) {
	dot := func(level byte) *stream.Texture {
		return &stream.Texture{Width: 1, Height: 1, RGBA: []byte{level, level, level, 255}}
	}
	a.decline, a.white.source, a.grey.source = decline, dot(255), dot(127)
}

func (a *assets) update(res *stream.Resources) {
	if res == nil {
		res = &a.none
	}
	if res == a.source {
		return
	}
	a.source = res
	a.textures, a.worlds = resized(a.textures, len(res.Textures)), resized(a.worlds, len(res.Worlds))
	for id, t := range res.Textures {
		switch {
		case t == nil:
			a.textures[id] = nil
		case max(t.Width, t.Height) > maxTextureSize:
			a.textures[id] = nil
			a.decline(fmt.Sprintf("texture %s, which is over %d texels a side", t.Name, maxTextureSize))
		case a.textures[id] == nil || a.textures[id].source != t:
			a.textures[id] = &texture{source: t}
		}
	}
	for id, w := range a.worlds {
		if w != nil && w.source != res.Worlds[id] {
			a.worlds[id] = nil
		}
	}
}

// resized returns s with n elements. Those that it had are kept.
func resized[T any](s []T, n int) []T { return slices.Grow(s, max(n-len(s), 0))[:n] }

// lookUp returns the resource with a handle, or nil if there is none.
func lookUp[T any, ID ~uint32](items []*T, id ID) *T {
	if uint64(id) < uint64(len(items)) {
		return items[id]
	}
	return nil
}

// texture returns the texture with a handle, or white if there is none.
func (a *assets) texture(id stream.TextureID) *texture {
	if t := lookUp(a.textures, id); t != nil {
		return t
	}
	return &a.white
}

// world returns the world with a handle, loading it if need be, or nil. Painters must not call it.
func (a *assets) world(id stream.WorldID) *world {
	source := lookUp(a.source.Worlds, id)
	if source == nil {
		return nil
	}
	if a.worlds[id] == nil {
		a.worlds[id] = loadWorld(source, a.decline)
	}
	return a.worlds[id]
}

func (t *texture) picture(f form) *picture {
	if p := t.pictures[f].Load(); p != nil {
		return p
	}
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.pictures[f].Load() == nil {
		t.pictures[f].Store(convert(t.source, f))
	}
	return t.pictures[f].Load()
}

func convert(t *stream.Texture, f form) *picture {
	var b texel.Bitmap
	p := &picture{levels: 1}
	switch half := max(t.Width/2, 1); f {
	case formSkyBack:
		b.Convert(t, t.Width-half, half, texel.Opaque)
	case formSkyFront:
		b.Convert(t, 0, half, texel.Clouds)
	default:
		b.Convert(t, 0, t.Width, [...]texel.Alpha{formPlain: texel.Opaque, formLit: texel.Lit, formCover: texel.Cover, formGlow: texel.Glow}[f])
		if p.levels = texel.SkinLevels(t); t.Usage == stream.UsageWall {
			p.levels = min(bits.Len(uint(max(b.Width, b.Height))), lanes.MaxLevels)
		}
	}
	p.SetLevel(0, 0, b.Width, b.Width, b.Height)
	if p.Texels = b.Texels; p.levels > 1 {
		p.Texels = append(make([]uint32, 0, len(b.Texels)*4/3+lanes.MaxLevels), b.Texels...)
	}
	for level := 1; level < p.levels; level++ {
		b.Halve()
		p.SetLevel(level, len(p.Texels), b.Width, b.Width, b.Height)
		p.Texels = append(p.Texels, b.Texels...)
	}
	return p
}

// skybox holds the six sides as the six levels of one picture. Missing sides are black.
type skybox struct {
	lanes.Picture
	sides [6]*texture
	most  int
}

// update loads the sides if they have changed. Each is halved until it is at most so many texels
// wide, which stands in for mipmaps: the sky is everywhere about as far away.
func (s *skybox) update(a *assets, ids *[6]stream.TextureID, most int) {
	var sides [6]*texture
	for i, side := range [6]int{3, 1, 4, 5, 0, 2} { // a cube's order is ft, bk, up, dn, rt, lf
		sides[i] = lookUp(a.textures, ids[side])
	}
	if s.Texels != nil && sides == s.sides && most == s.most {
		return
	}
	s.sides, s.most, s.Texels = sides, most, []uint32{0}
	var b texel.Bitmap
	for i, side := range sides {
		if s.SetLevel(i, 0, 1, 1, 1); side == nil {
			continue
		}
		for b.Convert(side.source, 0, side.source.Width, texel.Cover); max(b.Width, b.Height) > most; {
			b.Halve()
		}
		s.SetLevel(i, len(s.Texels), b.Width, b.Width, b.Height)
		s.Texels = append(s.Texels, b.Texels...)
	}
}
