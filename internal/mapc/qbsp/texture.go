package qbsp

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/mapc/palette"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// A skin is how a face is painted and lit. There is one skin for each value, so their pointers can be compared.
type skin struct {
	vecs       [2][4]float32
	texture    *texture
	flags      *texinfo.Flags // likewise one for each value
	isUnlit    bool
	luxelShift uint8
}

// A texture is a name that the map uses.
type texture struct {
	name        string // in lower case
	place       string // the file and line of its first use
	contents    contents
	isInvisible bool
	number      int32 // in the level; -1 until it is given one
}

// A library is the textures that a map uses, and the WADs that supply them.
type library struct {
	*Options
	stock  map[string]stocked // by name in lower case
	used   []*texture
	byName map[string]*texture // as the map spells it, and in lower case
}

// A stocked texture is one that could be used. WADs hold thousands, so their pixels are read only when it is known which.
type stocked struct {
	wad.MipTex
	file       string // or "" if it has its pixels
	isExternal bool
	ownPalette []byte // of a WAD3 texture
}

// withOwnPixels returns a texture that no longer shares its WAD's memory, and is in Quake's palette.
func (s stocked) withOwnPixels() stocked {
	for i, pixels := range s.Levels {
		s.Levels[i] = bytes.Clone(pixels)
	}
	if s.ownPalette != nil {
		table := palette.FromRGB(s.ownPalette).ToQuake(strings.HasPrefix(s.Name, "{"))
		for _, pixels := range s.Levels {
			for i, index := range pixels {
				pixels[i] = table[index]
			}
		}
	}
	s.ownPalette = nil
	return s
}

func newLibrary(opt *Options) *library {
	l := &library{Options: opt, stock: map[string]stocked{}, byName: map[string]*texture{}}
	l.addGiven()
	return l
}

func (l *library) addGiven() {
	for _, t := range l.Textures {
		l.stock[textureKey(t.Name)] = stocked{MipTex: t}
	}
}

// textureKey drops the folders that Quake II editors put before a name, and what a WAD has no room for.
func textureKey(name string) string {
	name = strings.ToLower(name[strings.LastIndexByte(name, '/')+1:])
	return name[:min(len(name), wad.MaxName)]
}

// openWads reads the WADs that the world names, or else the one named after the map. A later one overrides an earlier.
func (l *library) openWads(mapPath string, world keys) {
	opened := false
	for _, name := range world.wads() {
		found, folder := findFile(name, slices.Concat(l.WadPaths, l.ExternalWadPaths, []string{".", filepath.Dir(mapPath)}))
		if found == "" {
			l.Log.Warnf("%s:%d: cannot find %s; name its folder with -wadpath", mapPath, world.Line, name)
			continue
		}
		opened = l.openWad(found, slices.Contains(l.ExternalWadPaths, folder)) || opened
	}
	if own := tool.WithExt(mapPath, ".wad"); !opened && isFile(own) {
		l.openWad(own, false)
	}
	l.addGiven()
}

func (l *library) openWad(name string, isExternal bool) bool {
	l.Log.Verbosef("Reading %s", name)
	return l.readWad(name, func(key string, s stocked) {
		s.Levels, s.ownPalette, s.file, s.isExternal = [4][]byte{}, nil, name, isExternal
		l.stock[key] = s
	})
}

// fetchPixels reads again the WADs that hold those textures.
func (l *library) fetchPixels(textures []*texture) {
	for _, t := range textures {
		name := l.stock[t.name].file
		if name == "" || l.NoTextures || l.stock[t.name].isExternal {
			continue
		}
		l.readWad(name, func(key string, s stocked) {
			if used := l.byName[key]; used != nil && l.stock[key].file == name {
				l.stock[key] = s.withOwnPixels()
			}
		})
	}
}

// readWad visits a WAD's textures, or warns and returns false.
func (l *library) readWad(name string, visit func(key string, s stocked)) bool {
	data, err := inputfile.Read(name)
	var file *wad.File
	if err == nil {
		file, err = wad.Decode(name, data)
	}
	if err != nil {
		l.Log.Warnf("%v", err)
		return false
	}
	for _, lump := range file.Lumps {
		if lump.Type != wad.TypeMipTex && lump.Type != wad.TypeMipTexWAD3 {
			continue
		}
		t, err := wad.DecodeMipTex(name, lump.Data)
		if err != nil || t.Width == 0 || t.Height == 0 {
			continue // gfx.wad files other things under this type; a face that needs it gets a warning
		}
		// Old WADs list names in capitals, but engines look for "sky" as the texture itself spells it.
		if !strings.EqualFold(t.Name, lump.Name) {
			t.Name = strings.ToLower(lump.Name)
		}
		visit(textureKey(lump.Name), stocked{MipTex: t, ownPalette: lump.Palette(t)})
	}
	return true
}

// use notes that the map names a texture. place is asked only the first time.
func (l *library) use(name string, place func() string) *texture {
	t := l.byName[name]
	if t == nil {
		key := textureKey(name)
		if t = l.byName[key]; t == nil {
			t = &texture{name: key, place: place(), contents: textureContents(key), isInvisible: isInvisible(key), number: -1}
			l.used, l.byName[key] = append(l.used, t), t
		}
		l.byName[name] = t
	}
	return t
}

// size returns the size that a texture will have in the level.
func (l *library) size(name string) [2]float64 {
	if t, ok := l.stock[textureKey(name)]; ok {
		return [2]float64{float64(t.Width), float64(t.Height)}
	}
	return [2]float64{placeholderSize, placeholderSize}
}

// embed returns the level's textures: first drawn, which are on faces and have their numbers. Then come
// the rest of their animations, and those on hidden faces, which is how mappers bring in a picture for light to project.
func (l *library) embed(drawn []*texture) []wad.MipTex {
	add := func(t *texture) {
		if t.number < 0 {
			t.number, drawn = int32(len(drawn)), append(drawn, t)
		}
	}
	for _, t := range l.used {
		if _, ok := l.stock[t.name]; ok {
			add(t)
		}
	}
	for _, t := range drawn {
		for _, frame := range l.frames(t.name) {
			add(l.use(frame, func() string { return t.place }))
		}
	}
	l.fetchPixels(drawn)
	all := make([]wad.MipTex, len(drawn))
	for i, t := range drawn {
		s, ok := l.stock[t.name]
		if !ok {
			l.Log.Warnf("%s: texture %q is in none of the WADs; a checkerboard stands in", t.place, t.name)
			s.MipTex = placeholder(t)
		}
		if l.NoTextures {
			s.Levels = [4][]byte{}
		}
		all[i] = s.MipTex
	}
	return all
}

// frames returns the names in a texture's two animations, up to the last of each
// that there is. Engines refuse a level where one before the last is missing.
func (l *library) frames(name string) (names []string) {
	if len(name) < 2 || name[0] != '+' {
		return nil
	}
	for _, marks := range []string{"0123456789", "abcdefghij"} {
		var run []string
		for _, mark := range marks {
			frame := "+" + string(mark) + name[2:]
			run = append(run, frame)
			if _, ok := l.stock[frame]; ok || frame == name {
				names, run = append(names, run...), nil
			}
		}
	}
	return names
}

const placeholderSize = 64

// placeholder returns a checkerboard of two of the palette's greys.
func placeholder(t *texture) wad.MipTex {
	m := wad.MipTex{Name: cmp.Or(t.name, "unnamed"), Width: placeholderSize, Height: placeholderSize}
	if t.contents == sky {
		m.Width, m.Height = 256, 128 // engines insist
	}
	for level := range m.Levels {
		square := 16 >> level
		dark, light := bytes.Repeat([]byte{5}, square), bytes.Repeat([]byte{9}, square)
		for y := range m.Height >> level {
			pair := slices.Concat(dark, light)
			if y/square%2 == 1 {
				pair = slices.Concat(light, dark)
			}
			m.Levels[level] = append(m.Levels[level], bytes.Repeat(pair, m.Width/32)...)
		}
	}
	return m
}
