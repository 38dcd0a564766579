package material

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// MaxImageBytes is the most that the images in use may take, at four bytes a texel.
const MaxImageBytes = 1 << 30

type loadedImage struct {
	picture *stream.Picture
	err     error
}

// picture returns the same pointer for as long as an image's files hold the same, so that a renderer keeps its copy.
func (b *build) picture(image mtr.Image) (*stream.Picture, error) {
	key := mtr.Image{Name: image.Name, Cube: image.Cube}
	if image.Wrap == mtr.ZeroClamp {
		key.Wrap = image.Wrap
	}
	loaded, ok := b.images[key]
	if !ok {
		loaded.picture, loaded.err = b.loadPicture(key)
		b.images[key] = loaded
	}
	return loaded.picture, loaded.err
}

const paletteName, paletteSize = "gfx/palette.lmp", 3 * 256

type imageFile struct {
	name    string
	data    []byte
	palette []byte // the game's, if the file has only indices
}

func (b *build) loadPicture(image mtr.Image) (*stream.Picture, error) {
	stems := []string{image.Name}
	if image.Cube {
		stems = nil
		for _, side := range []string{"_px", "_nx", "_py", "_ny", "_pz", "_nz"} {
			stems = append(stems, image.Name+side)
		}
	}
	paint, contents := painter(image), sha256.New()
	contents.Write(fmt.Appendln(nil, image))
	var files []imageFile
	for i := 0; i < len(stems) && paint == nil; i++ {
		file, err := b.imageFile(stems[i])
		if err != nil {
			return nil, err
		}
		files = append(files, file)
		contents.Write(file.data)
		contents.Write(file.palette)
	}
	hash := digest(contents.Sum(nil))
	p := b.pictures[hash]
	if p == nil {
		p = &stream.Picture{Mipmaps: image.Wrap != mtr.ZeroClamp && paint == nil}
		for side, stem := range stems {
			var t *stream.Texture
			var err error
			if paint != nil {
				t = paintTexture(stem, side, paint)
			} else if t, err = files[side].decode(); err != nil {
				return nil, err
			}
			if p.Sides = append(p.Sides, t); image.Cube && (t.Width != t.Height || t.Width != p.Sides[0].Width) {
				return nil, fmt.Errorf("%s is %dx%d, but a cube's sides must be equal squares", t.Name, t.Width, t.Height)
			}
			if image.Wrap == mtr.ZeroClamp {
				clearBorder(t)
			}
		}
	}
	if b.imageBytes += len(p.Sides) * len(p.Sides[0].RGBA); b.imageBytes > MaxImageBytes {
		return nil, fmt.Errorf("with %s the materials' images pass %d MiB", image.Name, MaxImageBytes>>20)
	}
	b.used[hash] = p
	return p, nil
}

func (b *build) imageFile(stem string) (imageFile, error) {
	const largest = 4*picture.MaxSize*picture.MaxSize + 1<<20
	for _, ending := range picture.Extensions() {
		if data, err := b.file(stem+ending, largest); !errors.Is(err, fs.ErrNotExist) {
			file := imageFile{name: stem + ending, data: data}
			if ending == ".lmp" {
				file.palette, _ = b.file(paletteName, paletteSize) // decode says if it is lacking
			}
			return file, err
		}
	}
	return imageFile{}, errors.New("there is no image " + stem)
}

func (file imageFile) decode() (*stream.Texture, error) {
	p, err := picture.Decode(file.name, file.data)
	if err != nil {
		return nil, err
	}
	if p.RGBA == nil {
		if len(file.palette) < paletteSize {
			return nil, fmt.Errorf("%s needs %s", file.name, paletteName)
		}
		p.RGBA = make([]byte, 4*len(p.Indexed))
		for i, index := range p.Indexed {
			if index != stream.Transparent {
				copy(p.RGBA[4*i:], file.palette[3*int(index):][:3])
				p.RGBA[4*i+3] = math.MaxUint8
			}
		}
	}
	return &stream.Texture{Name: file.name, Width: p.Width, Height: p.Height, RGBA: p.RGBA}, nil
}

// clearBorder stands in for OpenGL's border colour, which WebGPU lacks.
func clearBorder(t *stream.Texture) {
	stride := 4 * t.Width
	clear(t.RGBA[:stride])
	clear(t.RGBA[len(t.RGBA)-stride:])
	for row := t.RGBA; len(row) > 0; row = row[stride:] {
		clear(row[:4])
		clear(row[stride-4 : stride])
	}
}
