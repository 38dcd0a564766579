// Package hud draws the flat art of the built-in game: the font, the status
// bar, the menus, the help pages and the console's background.
//
// Pictures are painted in continuous colour and reduced to the palette at the
// end. Icons are portraits of the game's own models, so the two always agree.
// The names and sizes are those that Quake's engines ask for. The C
// counterpart is qlumpy.
package hud

import (
	"errors"
	"maps"
	"slices"

	"github.com/temblor-engine/temblor/game/art/models"
	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

// A gallery is pictures by name.
type gallery map[string]*canvas

// A studio holds what pictures are made with, and any failure to find a model.
type studio struct {
	colors *palette.Palette
	font   *font
	err    error
}

// Files returns gfx.wad and the pictures under gfx/, by their paths in the game.
func Files() (map[string][]byte, error) {
	letters, err := newFont()
	if err != nil {
		return nil, err
	}
	s := &studio{colors: palette.New(), font: letters}

	// The font has no header, and its clear colour is 0.
	sheet := letters.sheet().reduce(s.nearest).Indexed
	for i, index := range sheet {
		if index == palette.Transparent {
			sheet[i] = palette.Black
		}
	}
	archive := wad.File{Lumps: []wad.Lump{{Name: "conchars", Type: wad.TypeMipTex, Data: sheet}}}
	bar := s.statusBar()
	for _, name := range slices.Sorted(maps.Keys(bar)) {
		archive.Lumps = append(archive.Lumps, wad.Lump{Name: name, Type: wad.TypePic, Data: picture.EncodeLMP(bar[name].reduce(s.nearest))})
	}

	files := map[string][]byte{
		"gfx/conback.lmp": picture.EncodeLMP(backdrop().reduce(s.dithered)),
		// This one keeps the skin's own indices, so that the menu can change its colours.
		"gfx/menuplyr.lmp": picture.EncodeLMP(s.render("player", rig.View{Width: 48, Height: 56, Yaw: 160, Pose: playerStanding})),
	}
	for name, c := range s.menus() {
		files["gfx/"+name+".lmp"] = picture.EncodeLMP(c.reduce(s.nearest))
	}
	files["gfx.wad"], err = archive.Encode()
	return files, errors.Join(s.err, err)
}

const playerStanding = 12

// nearest may choose a glowing colour, since flat art is not lit, but not index 0, which the font cannot show.
func (s *studio) nearest(c color, _, _ int) uint8 {
	return s.colors.NearestIn(c, palette.Black+1, palette.Transparent)
}

func (s *studio) dithered(c color, x, y int) uint8 {
	d := palette.Dither(x, y) / 28
	return s.nearest(c.Add(color{R: d, G: d, B: d}), x, y)
}

func (s *studio) render(model string, view rig.View) picture.Picture {
	f, err := models.Bake(model)
	if err != nil {
		s.err = errors.Join(s.err, err)
		return newCanvas(view.Width, view.Height).reduce(s.nearest)
	}
	return rig.Portrait(f, view)
}

// portrait draws a model smoothly and brightly, leaving room for an outline.
func (s *studio) portrait(model string, view rig.View) *canvas {
	const fine = 3
	c := newCanvas(view.Width, view.Height)
	view.Width, view.Height = fine*(view.Width-2), fine*(view.Height-2)
	large := s.render(model, view)
	return c.paint(func(x, y float64) (color, bool) {
		if x < 1 || y < 1 || x > float64(c.width-1) || y > float64(c.height-1) {
			return color{}, false
		}
		index := large.Indexed[int((y-1)*fine)*large.Width+int((x-1)*fine)]
		if index >= palette.FirstFullbright {
			return s.colors[index], index != palette.Transparent
		}
		return s.colors[index].Scale(1.75), true
	})
}

func (s *studio) icon(model string, view rig.View) *canvas {
	return s.portrait(model, view).outlined(ink())
}
