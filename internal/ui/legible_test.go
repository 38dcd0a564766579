package ui_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The legible game is one whose art can be read back from a frame. Its palette
// makes red the colour's index; each character of its font, and each picture,
// is a block of one colour that tells which it is.

const legibleGreen = 77

type legiblePic struct {
	name          string
	width, height int
}

func legiblePics() (pics []legiblePic) {
	add := func(width, height int, names string) {
		for name := range strings.FieldsSeq(names) {
			pics = append(pics, legiblePic{name, width, height})
		}
	}
	for digit := range 10 {
		add(24, 24, fmt.Sprintf("num_%d anum_%[1]d", digit))
	}
	add(24, 24, "anum_minus face1 face3 face_p3 face_quad face_inv2 disc sb_shells sb_nails sb_armor1 sb_armor3 r_ammolava")
	add(24, 16, `inv_shotgun inv2_shotgun inv_nailgun inva3_nailgun inv_rlaunch inv2_laser inv_prox inv2_prox_gren inv2_gren_prox r_lava`)
	add(16, 16, "sb_key1 sb_quad sb_wsuit r_shield1")
	add(320, 24, "sbar ibar scorebar r_invbar1 r_invbar2")
	add(64, 64, "backtile")
	add(12, 16, "sb_sigil2")
	return pics
}

func legibleGame() fstest.MapFS {
	var palette, font []byte
	for i := range 256 {
		palette = append(palette, byte(i), legibleGreen, 0)
	}
	for i := range 128 * 128 {
		font = append(font, byte(i/128/8*16+i%128/8))
	}
	archive := wad.File{Lumps: []wad.Lump{{Name: "CONCHARS", Type: wad.TypeMipTex, Data: font}}}
	for i, p := range legiblePics() {
		pic := picture.Picture{Width: p.width, Height: p.height, Indexed: bytes.Repeat([]byte{byte(i)}, p.width*p.height)}
		archive.Lumps = append(archive.Lumps, wad.Lump{Name: strings.ToUpper(p.name), Type: wad.TypePic, Data: picture.EncodeLMP(pic)})
	}
	data, err := archive.Encode()
	if err != nil {
		panic(err)
	}
	return fstest.MapFS{
		"id1/gfx.wad": {Data: data}, "id1/gfx/palette.lmp": {Data: palette}, "id1/gfx/colormap.lmp": {Data: make([]byte, 64*256)},
	}
}

// identify returns the colour of a quad's first texel, and whether the quad is a character. ok is false for a plain fill.
func (r *rig) identify(q stream.Quad) (index byte, isChar, ok bool) {
	t := r.frame.Resources.Textures[q.Texture]
	if t == nil {
		return 0, false, false
	}
	texel := func(uv float32, size int) int { return int(math.Round(float64(uv)*float64(size))) & (size - 1) }
	color := t.RGBA[4*(texel(q.UV[1], t.Height)*t.Width+texel(q.UV[0], t.Width)):]
	return color[0], texel(q.UV[3]-q.UV[1], t.Height) == 8, color[1] == legibleGreen
}

// edges returns a quad's left, top, right and bottom.
func edges(q stream.Quad) stream.Box { return q.Bounds() }

func corner(q stream.Quad) image.Point {
	return image.Pt(int(math.Round(float64(edges(q)[0]))), int(math.Round(float64(edges(q)[1]))))
}

// pics returns each picture in the last frame, as NAME@X,Y in pixels.
func (r *rig) pics() (found []string) {
	for _, q := range r.frame.Overlay.Quads {
		if index, isChar, ok := r.identify(q); ok && !isChar {
			found = append(found, fmt.Sprintf("%s@%d,%d", legiblePics()[index].name, corner(q).X, corner(q).Y))
		}
	}
	return found
}

type textRow struct {
	text string
	at   image.Point
}

// rows returns the text in the last frame from the top down, with no colour and one space for each gap.
func (r *rig) rows() (rows []textRow) {
	quads := slices.Clone(r.frame.Overlay.Quads)
	slices.SortStableFunc(quads, func(a, b stream.Quad) int { return cmp.Or(corner(a).Y-corner(b).Y, corner(a).X-corner(b).X) })
	var last stream.Quad
	for _, q := range quads {
		char, isChar, ok := r.identify(q)
		if !ok || !isChar || char&0x7f <= ' ' || corner(q) == corner(last) {
			continue
		}
		if len(rows) == 0 || corner(q).Y != corner(last).Y {
			rows = append(rows, textRow{at: corner(q)})
		} else if edges(q)[0] > edges(last)[2]+1 {
			rows[len(rows)-1].text += " "
		}
		rows[len(rows)-1].text += string(rune(char & 0x7f))
		last = q
	}
	return rows
}

func (r *rig) text() string {
	var lines []string
	for _, row := range r.rows() {
		lines = append(lines, row.text)
	}
	return strings.Join(lines, "\n")
}

// find returns the corner of the first row that holds some text.
func (r *rig) find(text string) image.Point {
	r.t.Helper()
	for _, row := range r.rows() {
		if strings.Contains(row.text, text) {
			return row.at
		}
	}
	r.t.Fatalf("the screen lacks %q:\n%s", text, r.text())
	return image.Point{}
}

func (r *rig) lacks(text string) {
	r.t.Helper()
	if strings.Contains(r.text(), text) {
		r.t.Errorf("the screen has %q:\n%s", text, r.text())
	}
}

// hover puts the pointer on the row that holds some text.
func (r *rig) hover(text string) {
	r.t.Helper()
	at := r.find(text)
	r.point(at.X+2, at.Y+2)
}

func (r *rig) click(text string) {
	r.t.Helper()
	r.hover(text)
	r.press("mouse1")
}
