// Package art turns what artists save into what Quake loads: pictures into
// textures, sprites and LMPs, and meshes into MDL models.
//
// Quake's pictures are indices into a palette of 256 colours, of which the last
// 32 glow in the dark and the very last is clear. So a pixel takes the nearest of
// the first 224, unless its file's name ends in _fbr to ask for the rest as well.
// The counterparts in id's tools are qlumpy, sprgen and modelgen.
package art

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/mapc/palette"
)

const glowSuffix = "_fbr"

// Studio converts to one palette.
type Studio struct {
	Palette *palette.Palette
	Warn    func(format string, args ...any)

	nearest map[request]byte
}

type request struct {
	color [3]byte
	glows bool
}

// NewStudio reads a palette: a palette.lmp, a picture of 256 pixels, or for "" Quake's.
func NewStudio(path string, warn func(format string, args ...any)) (*Studio, error) {
	s := &Studio{Palette: palette.Quake(), Warn: warn, nearest: map[request]byte{}}
	if path == "" {
		return s, nil
	}
	data, err := inputfile.Read(path)
	if err != nil {
		return nil, err
	}
	if p, err := picture.Decode(path, data); err == nil && len(p.RGBA) == 4*len(s.Palette) {
		for i := range s.Palette {
			s.Palette[i] = [3]byte(p.RGBA[4*i:])
		}
	} else if len(data) == 3*len(s.Palette) {
		s.Palette = palette.FromRGB(data)
	} else {
		return nil, fmt.Errorf("%s: is not a palette: that is 768 bytes, or a picture of 256 pixels", path)
	}
	return s, nil
}

// Source is a picture in true colour.
type Source struct {
	Path  string
	Glows bool // it may use the colours that do
	picture.Picture
}

// Read reads a picture's file.
func (s *Studio) Read(path string) (Source, error) {
	data, err := inputfile.Read(path)
	if err != nil {
		return Source{}, err
	}
	return s.decode(path, data)
}

func (s *Studio) decode(path string, data []byte) (Source, error) {
	p, err := picture.Decode(path, data)
	if p.Indexed != nil {
		p.RGBA = s.expand(p, palette.Clear).Pix
	}
	name, _, _ := strings.Cut(strings.ToLower(filepath.Base(path)), ".")
	return Source{path, p.Indexed != nil || strings.HasSuffix(name, glowSuffix), p}, err
}

func (s *Studio) index(color [3]byte, glows bool) byte {
	index, ok := s.nearest[request{color, glows}]
	if !ok {
		index = s.Palette.Nearest(color, glows)
		s.nearest[request{color, glows}] = index
	}
	return index
}

// reduce returns indices, each for a square of the picture so many pixels across.
// A pixel whose alpha is under 128 is clear, and so is a square if most of it is.
func (s *Studio) reduce(from Source, side int, clear byte) (indices []byte) {
	for top := 0; top < from.Height; top += side {
		for left := 0; left < from.Width; left += side {
			var sum [3]int
			solid, glowing := 0, 0
			for i := range side * side {
				if pixel := from.RGBA[4*((top+i/side)*from.Width+left+i%side):]; pixel[3] >= 128 {
					sum, solid = [3]int{sum[0] + int(pixel[0]), sum[1] + int(pixel[1]), sum[2] + int(pixel[2])}, solid+1
					if from.Glows && s.index([3]byte(pixel), true) >= palette.FirstGlowing {
						glowing++
					}
				}
			}
			if 2*solid < side*side {
				indices = append(indices, clear)
				continue
			}
			mean := [3]byte{byte((sum[0] + solid/2) / solid), byte((sum[1] + solid/2) / solid), byte((sum[2] + solid/2) / solid)}
			indices = append(indices, s.index(mean, 2*glowing > solid))
		}
	}
	return indices
}

// expand gives indices their colours. clear may be -1 for none.
func (s *Studio) expand(p picture.Picture, clear int) *image.NRGBA {
	out := image.NewNRGBA(image.Rect(0, 0, p.Width, p.Height))
	for i, index := range p.Indexed {
		if c := s.Palette[index]; int(index) != clear {
			out.SetNRGBA(i%p.Width, i/p.Width, color.NRGBA{c[0], c[1], c[2], 255})
		}
	}
	return out
}

func encodePNG(picture image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // it is not empty, and a buffer cannot fail
	return out.Bytes()
}

// LMP returns a picture as the menus and the status bar take it.
func (s *Studio) LMP(from Source) []byte {
	return picture.EncodeLMP(picture.Picture{Width: from.Width, Height: from.Height, Indexed: s.reduce(from, 1, palette.Clear)})
}
