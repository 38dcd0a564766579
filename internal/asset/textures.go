package asset

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// maxSkinSize is the longest side of a replacement skin, which shares an atlas page with its holes and glow.
const maxSkinSize = 2048

// A shelf knows which pictures there are in each folder. A level asks for
// thousands that are not there, and listing a folder once is far quicker.
type shelf struct {
	library *Library
	folders map[string][]string // the files in each, in lower case and in order
}

// has reports whether there is a picture of that name, which lacks an ending. It is not safe for concurrent use.
func (s *shelf) has(stem string) bool {
	clean, err := vfs.Clean(stem)
	if err != nil {
		return false
	}
	folder, name := path.Split(strings.ToLower(clean))
	files, known := s.folders[folder]
	if !known {
		files = s.library.Files.List(path.Clean(folder), "")
		s.folders[folder] = files
	}
	return len(files) > 0 && slices.ContainsFunc(picture.Extensions(), func(ending string) bool {
		_, found := slices.BinarySearch(files, name+ending)
		return found
	})
}

// first returns the first of some pictures that there is, or "".
func (s *shelf) first(stems ...string) string {
	if i := slices.IndexFunc(stems, s.has); i >= 0 {
		return stems[i]
	}
	return ""
}

func (l *Library) newShelf() *shelf { return &shelf{l, map[string][]string{}} }

// wallPictures returns the name of the replacement for each of a map's textures, or "".
func (l *Library) wallPictures(level *Model) []string {
	stems := make([]string, len(level.BSP.Textures))
	shelf, own := l.newShelf(), "textures/"+strings.TrimSuffix(strings.TrimPrefix(level.Name, "maps/"), ".bsp")+"/"
	for i, t := range level.BSP.Textures {
		if l.replace.textures.Bool() && kindOf(t.Name) != stream.KindSky {
			name := strings.ReplaceAll(t.Name, "*", "#") // which Windows allows in a file's name
			stems[i] = shelf.first(own+name, "textures/"+name)
		}
	}
	return stems
}

// loadTexture reads a replacement picture and its glow map. If that cannot be done it says why, and returns nil.
func (s *Set) loadTexture(stem string, usage stream.Usage, cutout bool) *stream.Texture {
	p, err := s.library.Picture(stem)
	if err != nil {
		s.library.console.Warnf("%v\n", err)
		return nil
	}
	most := picture.MaxSize
	if usage == stream.UsageSkin {
		most = maxSkinSize
	}
	if limit := s.library.replace.maxSize.Int(); limit > 0 {
		most = min(most, limit)
	}
	width, height := p.Width, p.Height
	for max(width, height) > most {
		width, height = max(width/2, 1), max(height/2, 1)
	}
	if width != p.Width || height != p.Height {
		p = s.trueColor(p).Resized(width, height)
	}
	t := s.newTexture(stem, usage, p, cutout)
	t.Mipmapped = true
	for _, suffix := range []string{"_glow", "_luma"} {
		if glow, err := s.library.Picture(stem + suffix); err == nil {
			t.Glow = s.trueColor(glow).Resized(width, height).RGBA
			break
		} else if !errors.Is(err, fs.ErrNotExist) {
			s.library.console.Warnf("%v\n", err)
		}
	}
	return t
}

func (s *Set) trueColor(p picture.Picture) picture.Picture {
	if p.Indexed == nil {
		return p
	}
	rgba := make([]byte, 0, 4*len(p.Indexed))
	for _, index := range p.Indexed {
		if rgba = append(rgba, s.Palette.Colors[index][:]...); index == stream.Transparent {
			rgba[len(rgba)-1] = 0
		}
	}
	return picture.Picture{Width: p.Width, Height: p.Height, RGBA: rgba}
}

// clouds64 lays out a Quake 64 sky as others are. Its top half is the front layer, which is half clear all over.
func (s *Set) clouds64(p picture.Picture) picture.Picture {
	in, row, height := s.trueColor(p).RGBA, 4*p.Width, p.Height/2
	out := picture.Picture{Width: 2 * p.Width, Height: height}
	for y := range height {
		out.RGBA = append(append(out.RGBA, in[y*row:][:row]...), in[(y+height)*row:][:row]...)
		for x := range p.Width {
			out.RGBA[2*y*row+4*x+3] = 128
		}
	}
	return out
}

// FlatSky returns a box that is all the mean colour of the map's clouds, or no box if it has none.
func (s *Set) FlatSky() [6]stream.TextureID {
	const name = "\x00flat" // which no skybox has
	box, known := s.skies[name]
	if known {
		return box
	}
	for _, m := range s.World().Materials {
		if m.Kind != stream.KindSky {
			continue
		}
		t := s.library.Registry.Snapshot().Textures[m.Texture]
		colors := s.trueColor(picture.Picture{Width: t.Width, Height: t.Height, Indexed: t.Indexed, RGBA: t.RGBA}).RGBA
		var front []byte
		for i := range t.Width * t.Height {
			if i%t.Width < t.Width/2 && (t.Indexed == nil || t.Indexed[i] != 0) {
				front = append(front, colors[4*i], colors[4*i+1], colors[4*i+2], 255)
			}
		}
		if front == nil {
			front = colors
		}
		id := s.addTexture(t.Name, stream.UsageSkybox, picture.Picture{Width: len(front) / 4, Height: 1, RGBA: front}.Resized(1, 1), false)
		box = [6]stream.TextureID{id, id, id, id, id, id}
	}
	s.skies[name] = box
	return box
}
