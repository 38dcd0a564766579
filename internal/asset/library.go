// Package asset turns game files into the models that a level uses.
//
// A model is loaded in two steps. Library decodes the file, which is all that
// a server needs, and shares the result, so that in single player a map is
// read once. A client then has a Set dress it: build the textures and meshes
// and register them with the render stream. Its counterpart in the C engine
// is gl_model.c.
package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/crc"
	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/spr"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// Library decodes the files of one search path. It is safe for concurrent use.
type Library struct {
	Files *vfs.FS
	// Registry is where the level's textures and meshes go, and the interface's too.
	Registry stream.Registry
	// OnLevel is told of each map that is about to be played, before it is read.
	OnLevel func(file string)
	// Undrawn drops the skins and poses of animated models, for a server that needs only their bounds.
	Undrawn bool

	console                *console.Console
	externalEnts, language *console.Var
	replace                replacements

	mu       sync.Mutex
	models   map[string]func() (*Model, error)
	palette  *stream.Palette
	colorMap *stream.ColorMap
	metric   Metric // of colorMap
}

// Model is a decoded file, of which just one of BSP, Alias and Sprite is set. It never changes.
type Model struct {
	Name   string
	Rank   int // in the search path
	Bounds geom.Box
	BSP    *bsp.File
	Alias  *Alias
	Sprite *spr.File
}

// NewLibrary returns a library that reads files and reports to con.
func NewLibrary(files *vfs.FS, con *console.Console) *Library {
	return &Library{
		Files: files, OnLevel: func(string) {}, console: con, models: map[string]func() (*Model, error){}, replace: newReplacements(con),
		language:     con.AddVar("language", "auto", console.Archive, "That of the re-release's messages, such as french, from the next level on; auto follows LANG."),
		externalEnts: con.AddVar("external_ents", "1", console.Archive, "Let a .ent file beside a map replace the map's entities."),
	}
}

// Model returns a map, an animated model or a sprite. If there is no such file, the error is fs.ErrNotExist.
func (l *Library) Model(name string) (*Model, error) {
	l.mu.Lock()
	load := l.models[name]
	if load == nil {
		load = sync.OnceValues(func() (*Model, error) { return l.decode(name) })
		l.models[name] = load
	}
	l.mu.Unlock()
	return load()
}

// Forget drops every decoded file, so that the next level reads what is on disk now.
func (l *Library) Forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.models)
	l.palette = nil
}

func (l *Library) decode(name string) (*Model, error) {
	file, err := l.Files.Read(name)
	if err != nil {
		return nil, err
	}
	m := &Model{Name: name, Rank: file.Rank}
	// Mods rename models freely, so the contents tell the kind.
	switch {
	case bytes.HasPrefix(file.Data, []byte("IDPO")):
		var f *mdl.File
		if f, err = mdl.Decode(name, file.Data); err == nil {
			m.Bounds, m.Alias = f.Bounds(), &Alias{Flags: f.Flags, Scale: f.Scale, Frames: f.Frames, numPoses: len(f.Poses)}
			if !l.Undrawn {
				m.Alias.whole.Store(f)
			}
		}
	case bytes.HasPrefix(file.Data, []byte("IDSP")):
		if m.Sprite, err = spr.Decode(name, file.Data); err == nil {
			half := geom.Vec3{float32(m.Sprite.Width / 2), float32(m.Sprite.Width / 2), float32(m.Sprite.Height / 2)}
			m.Bounds = geom.Box{Min: half.Neg(), Max: half}
		}
	case bytes.HasPrefix(file.Data, []byte("IDP3")):
		err = fmt.Errorf("%s: is an MD3, which can only stand in for an MDL of the same name", name)
	case strings.HasSuffix(name, ".mdl"), strings.HasSuffix(name, ".spr"):
		err = fmt.Errorf("%s: is not a model or a sprite: it does not start with IDPO or IDSP", name)
	default:
		if m.BSP, err = bsp.DecodeShared(name, file.Data); err == nil {
			m.Bounds = BrushBounds(m.BSP, 0)
			l.patchVisibility(m)
		}
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// patchVisibility applies the map's entry in its own .vis file, or else in the game's.
func (l *Library) patchVisibility(m *Model) {
	if m.BSP.Format != bsp.BSP29 || !l.replace.visibility.Bool() {
		return
	}
	games := l.Files.Games()
	file, ok := l.companion(m, ".vis")
	if !ok && len(games) > 0 {
		file, ok = l.companion(&Model{Name: games[len(games)-1] + ".vis", Rank: m.Rank}, ".vis")
	}
	if ok {
		if err := m.BSP.PatchVisibility(file.Name, file.Data, path.Base(m.Name)); err != nil {
			l.console.Warnf("%v\n", err)
		}
	}
}

// BrushBounds returns the box of one of a map's models as game logic sees it: a unit larger all round.
func BrushBounds(f *bsp.File, model int) geom.Box {
	b, one := f.Models[model].Bounds, geom.Vec3{1, 1, 1}
	return geom.Box{Min: b.Min.Sub(one), Max: b.Max.Add(one)}
}

// companion reads a file that goes with a model, unless it is from a game below the model's.
func (l *Library) companion(m *Model, suffix string) (vfs.File, bool) {
	file, err := l.Files.Read(withoutEnding(m.Name) + suffix)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.console.Warnf("%v\n", err)
	}
	return file, err == nil && file.Rank >= m.Rank
}

// Entities returns a map's entity text, and the name of the file that it came from.
// A .ent file replaces it: first one made for this very version of the map, then any.
func (l *Library) Entities(level *Model) (name, text string) {
	if l.externalEnts.Bool() {
		lump := level.BSP.Entities
		for _, suffix := range []string{fmt.Sprintf("@%04x.ent", crc.Sum(lump[:max(len(lump)-1, 0)])), ".ent"} {
			if file, ok := l.companion(level, suffix); ok {
				return file.Name, strings.TrimRight(string(file.Data), "\x00")
			}
		}
	}
	return level.Name, level.BSP.EntityText()
}

// Picture reads an image whose name is given without an ending. If there is none, the error is fs.ErrNotExist.
func (l *Library) Picture(stem string) (picture.Picture, error) {
	for _, ending := range picture.Extensions() {
		if file, err := l.Files.Read(stem + ending); err == nil {
			return picture.Decode(file.Name, file.Data)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return picture.Picture{}, err
		}
	}
	return picture.Picture{}, fmt.Errorf("%s: %w", stem, fs.ErrNotExist)
}

// Palette returns the game's 256 colours.
func (l *Library) Palette() (*stream.Palette, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.palette != nil {
		return l.palette, nil
	}
	const shades = 64
	colors, err := l.table("gfx/palette.lmp", 3)
	if err != nil {
		return nil, err
	}
	colormap, err := l.table("gfx/colormap.lmp", shades)
	if err != nil {
		return nil, err
	}
	l.palette = new(stream.Palette)
	for i := range l.palette.Colors {
		c := stream.Color{colors[3*i], colors[3*i+1], colors[3*i+2], 255}
		// The colormap gives each colour at every level of light. One that never dims glows.
		glows := c != stream.Color{3: 255}
		for shade := range shades {
			glows = glows && colormap[shade*256+i] == colormap[i]
		}
		l.palette.Colors[i], l.palette.Fullbright[i] = c, glows
	}
	return l.palette, nil
}

// table reads a file with n bytes for each colour.
func (l *Library) table(name string, n int) ([]byte, error) {
	file, err := l.Files.Read(name)
	if err == nil && len(file.Data) < n*256 {
		err = fmt.Errorf("%s: has %d bytes, not %d", name, len(file.Data), n*256)
	}
	return file.Data, err
}
