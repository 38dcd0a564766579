package art

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/mapc/palette"
)

// Kind is what a picture becomes in a WAD.
type Kind string

// The kinds. Auto is MipTex for a picture whose sides are multiples of 16, and otherwise QPic.
const (
	Auto   Kind = "auto"
	QPic   Kind = "qpic"   // for the status bar
	MipTex Kind = "miptex" // for walls
)

// font is the one lump that has no header.
const font, fontSide = "conchars", 128

// spellings are how a file's name writes the first characters that not every file system allows.
func spellings() [][2]string {
	return [][2]string{{"*", "star_"}, {"+", "plus_"}, {"-", "minu_"}, {"*", "#"}}
}

func lumpName(path string) (string, error) {
	name := strings.ToLower(filepath.Base(path))
	name = strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), glowSuffix)
	for _, s := range spellings() {
		if rest, ok := strings.CutPrefix(name, s[1]); ok {
			name = s[0] + rest
		}
	}
	if name == "" || len(name) > wad.MaxName || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' }) {
		return "", fmt.Errorf("%s: %q cannot be a name in a WAD: that is 1 to %d characters of ASCII, with no spaces", path, name, wad.MaxName)
	}
	return name, nil
}

// IsPicture reports whether a file's name is that of a picture.
func IsPicture(name string) bool {
	return slices.Contains(append(picture.Extensions(), ".jpeg"), strings.ToLower(filepath.Ext(name)))
}

// Pictures returns the paths, with each folder replaced by the pictures in it.
func Pictures(paths []string) (files []string, err error) {
	for _, path := range paths {
		entries, err := os.ReadDir(path)
		if err != nil {
			files = append(files, path) // a file, or else reading it will say what is wrong
			continue
		}
		before := len(files)
		for _, e := range entries {
			if IsPicture(e.Name()) && e.Name()[0] != '.' {
				files = append(files, filepath.Join(path, e.Name()))
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s: holds no pictures", path)
		}
	}
	return files, nil
}

// WAD returns an archive of pictures, in order of name.
func (s *Studio) WAD(paths []string, kind Kind) (*wad.File, error) {
	sources := map[string]string{}
	for _, path := range paths {
		name, err := lumpName(path)
		if err != nil {
			return nil, err
		} else if other, ok := sources[name]; ok {
			return nil, fmt.Errorf("%s and %s would both be called %s", other, path, name)
		}
		sources[name] = path
	}
	f := new(wad.File)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		from, err := s.Read(sources[name])
		if err != nil {
			return nil, err
		}
		lump, err := s.lump(name, from, kind)
		if err != nil {
			return nil, err
		}
		f.Lumps = append(f.Lumps, lump)
	}
	return f, nil
}

func (s *Studio) lump(name string, from Source, kind Kind) (wad.Lump, error) {
	fits := from.Width%16 == 0 && from.Height%16 == 0
	switch {
	case name == font && kind != MipTex:
		if from.Width != fontSide || from.Height != fontSide {
			return wad.Lump{}, fmt.Errorf("%s: is %dx%d, but the font is %d a side", from.Path, from.Width, from.Height, fontSide)
		}
		return wad.Lump{Name: name, Type: wad.TypeMipTex, Data: s.reduce(from, 1, 0)}, nil
	case kind == MipTex && !fits:
		return wad.Lump{}, fmt.Errorf("%s: is %dx%d, but a texture's sides are multiples of 16", from.Path, from.Width, from.Height)
	case kind == Auto && !fits:
		s.Warn("%s: is %dx%d, so it becomes a qpic, which maps cannot use", from.Path, from.Width, from.Height)
		fallthrough
	case kind == QPic:
		return wad.Lump{Name: name, Type: wad.TypePic, Data: s.LMP(from)}, nil
	}
	t, clear := wad.MipTex{Name: name, Width: from.Width, Height: from.Height}, byte(palette.Clear)
	if strings.HasPrefix(name, "sky") {
		clear = 0 // where its lower layer lets the upper show
	}
	for level := range t.Levels {
		t.Levels[level] = s.reduce(from, 1<<level, clear)
	}
	if name[0] != '{' && bytes.IndexByte(t.Levels[0], palette.Clear) >= 0 {
		s.Warn("%s: has clear pixels, which engines show only if a texture's name starts with {", from.Path)
	}
	return wad.Lump{Name: name, Type: wad.TypeMipTex, Data: t.Append(nil)}, nil
}

// View returns what a lump is, such as "miptex", and its picture if it has one.
func View(archive string, l wad.Lump) (kind string, p picture.Picture, err error) {
	label := archive + ": " + l.Name
	switch {
	case strings.EqualFold(l.Name, font) && len(l.Data) == fontSide*fontSide:
		return "font", picture.Picture{Width: fontSide, Height: fontSide, Indexed: l.Data}, nil
	case l.Type == wad.TypePic:
		p, err = picture.DecodeLMP(label, l.Data)
		return string(QPic), p, err
	case l.Type == wad.TypeMipTex, l.Type == wad.TypeMipTexWAD3:
		t, err := wad.DecodeMipTex(label, l.Data)
		if err == nil && (len(t.Levels[0]) == 0 || len(t.Levels[0]) != t.Width*t.Height) {
			err = fmt.Errorf("%s: has %d pixels, for a size of %dx%d", label, len(t.Levels[0]), t.Width, t.Height)
		}
		return string(MipTex), picture.Picture{Width: t.Width, Height: t.Height, Indexed: t.Levels[0]}, err
	case l.Type == wad.TypePalette:
		return "palette", p, nil
	}
	return "data", p, nil
}

// Export returns a lump as a file from which WAD would make it again: a PNG, if it is a picture.
func (s *Studio) Export(archive string, l wad.Lump) (name string, data []byte, err error) {
	name = strings.ToLower(l.Name)
	for _, spelling := range spellings() {
		if rest, ok := strings.CutPrefix(name, spelling[0]); ok {
			name = spelling[1] + rest
		}
	}
	kind, p, err := View(archive, l)
	if err != nil || p.Indexed == nil {
		return name + ".lmp", l.Data, err
	}
	clear, colors := -1, *s
	if kind == "font" {
		clear = 0
	} else if kind == string(QPic) || strings.HasPrefix(name, "{") {
		clear = palette.Clear
	}
	t, _ := wad.DecodeMipTex(archive, l.Data) // only a texture has a palette
	if own := l.Palette(t); own != nil {
		colors.Palette = palette.FromRGB(own)
	} else if slices.ContainsFunc(p.Indexed, func(i byte) bool { return i >= palette.FirstGlowing && i != palette.Clear }) {
		name += glowSuffix
	}
	return name + ".png", encodePNG(colors.expand(p, clear)), nil
}
