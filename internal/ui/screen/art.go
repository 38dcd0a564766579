package screen

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"strings"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

const (
	archiveName = "gfx.wad"
	fontLump    = "conchars"
	tileLump    = "backtile"
)

// art is the pictures of one game.
type art struct {
	console  *console.Console
	library  *asset.Library
	atlas    *canvas.Atlas
	colors   [256]stream.Color
	font     canvas.Font
	pictures map[string]*canvas.Picture // nil for one known to be missing

	dressed     *canvas.Picture // the one picture in a player's colours
	dressedName string
	dressedIn   uint8

	photo     *canvas.Picture // the one picture that may change on the disk
	photoName string
}

func loadArt(con *console.Console, library *asset.Library) *art {
	a := &art{console: con, library: library, atlas: canvas.NewAtlas(&library.Registry), pictures: map[string]*canvas.Picture{}}
	if palette, err := library.Palette(); a.usable(err) {
		a.colors = palette.Colors
	} else {
		for i := range a.colors { // most of Quake's rows run from dark to light
			a.colors[i] = canvas.Gray(float32(i%16)/15, 1)
		}
	}
	// All of the status bar is loaded now, so that no pick-up costs an upload.
	sheet := a.loadArchive()
	if sheet == nil {
		sheet = plainFont()
	}
	for char := range a.font {
		if char&0x7f != ' ' {
			cell := image.Rect(0, 0, canvas.Cell, canvas.Cell).Add(image.Pt(char%16, char/16).Mul(canvas.Cell))
			a.font[char] = a.atlas.Add(&image.NRGBA{Pix: sheet.Pix[sheet.PixOffset(cell.Min.X, cell.Min.Y):], Stride: sheet.Stride, Rect: cell})
		}
	}
	return a
}

// usable reports whether a file was read. One that is there but broken gets a warning.
func (a *art) usable(err error) bool {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		a.console.Warnf("%v\n", err)
	}
	return err == nil
}

// loadArchive adds the pictures of gfx.wad, and returns its font if it has one.
func (a *art) loadArchive() (font *image.NRGBA) {
	file, err := a.library.Files.Read(archiveName)
	if !a.usable(err) {
		return nil
	}
	archive, err := wad.Decode(archiveName, file.Data)
	if !a.usable(err) {
		return nil
	}
	for _, lump := range archive.Lumps {
		name := strings.ToLower(lump.Name)
		if _, seen := a.pictures[name]; seen || lump.Type != wad.TypePic || name == fontLump {
			continue
		}
		pic, err := picture.DecodeLMP(archiveName+": "+name, lump.Data)
		switch {
		case !a.usable(err):
		case name == tileLump:
			a.pictures[name] = a.atlas.AddAlone(a.paint(pic, stream.Transparent))
		default:
			a.pictures[name] = a.atlas.Add(a.paint(pic, stream.Transparent))
		}
	}
	// The font has no header, whatever its type says, and its background is colour 0.
	lump, ok := archive.Find(fontLump)
	if ok && len(lump.Data) < sheetSize*sheetSize {
		ok = a.usable(fmt.Errorf("%s: %s: has %d bytes, not %d", archiveName, fontLump, len(lump.Data), sheetSize*sheetSize))
	}
	if !ok {
		return nil
	}
	return a.paint(picture.Picture{Width: sheetSize, Height: sheetSize, Indexed: lump.Data[:sheetSize*sheetSize]}, 0)
}

// paint gives a picture its colours. Index hole is clear, as is the usual one.
func (a *art) paint(pic picture.Picture, hole byte) *image.NRGBA {
	out := &image.NRGBA{Pix: pic.RGBA, Stride: 4 * pic.Width, Rect: image.Rect(0, 0, pic.Width, pic.Height)}
	if pic.Indexed != nil {
		out.Pix = make([]byte, 4*len(pic.Indexed))
		for i, index := range pic.Indexed {
			if index != hole && index != stream.Transparent {
				copy(out.Pix[4*i:], a.colors[index][:])
			}
		}
	}
	return out
}

// read prefers an LMP, since an image beside one is an enlargement made for some other engine.
func (a *art) read(name string) (picture.Picture, bool) {
	var pic picture.Picture
	file, err := a.library.Files.Read(name + ".lmp")
	if err == nil {
		pic, err = picture.DecodeLMP(file.Name, file.Data)
	} else if errors.Is(err, fs.ErrNotExist) {
		pic, err = a.library.Picture(name)
	}
	return pic, a.usable(err)
}

// Pic returns a picture of gfx.wad, such as "face1", or a file without its
// ending, such as "gfx/pause". It is nil if there is none.
func (s *Screen) Pic(name string) *canvas.Picture {
	a := s.loaded()
	pic, known := a.pictures[name]
	if !known && strings.Contains(name, "/") {
		if file, ok := a.read(name); ok {
			pic = a.atlas.Add(a.paint(file, stream.Transparent))
		}
		a.pictures[name] = pic
	}
	return pic
}

// Dressed returns a picture file in a player's colours. Only the last one is kept.
func (s *Screen) Dressed(name string, colors uint8) *canvas.Picture {
	a := s.loaded()
	if name != a.dressedName || colors != a.dressedIn {
		a.atlas.Remove(a.dressed)
		a.dressed, a.dressedName, a.dressedIn = nil, name, colors
		if file, ok := a.read(name); ok {
			file.Indexed = asset.Recolor(file.Indexed, colors)
			a.dressed = a.atlas.AddAlone(a.paint(file, stream.Transparent))
		}
	}
	return a.dressed
}

// Photo returns an image file without its ending, or nil. Only the last one is kept.
func (s *Screen) Photo(name string) *canvas.Picture {
	a := s.loaded()
	if name != a.photoName {
		a.atlas.Remove(a.photo)
		if a.photo, a.photoName = nil, name; name == "" {
			return nil
		}
		if file, ok := a.read(name); ok {
			a.photo = a.atlas.AddAlone(a.paint(file, stream.Transparent))
		}
	}
	return a.photo
}

// ForgetPhoto has the next Photo read afresh. It may be called at any time.
func (s *Screen) ForgetPhoto() {
	if s.art != nil {
		s.art.photoName = "/" // which names no file; the picture stays, since this frame may have drawn it
	}
}

// Paint returns a colour of the game's palette.
func (s *Screen) Paint(index uint8) stream.Color { return s.loaded().colors[index] }
