// Package scaffold writes a new game: a Go module with its program, rules, level, art and tests.
//
// The files come from templates, a folder for each kind over a common one. All but a total
// conversion also get the built-in game's rules as source to edit, as a QuakeC mod starts from id's.
package scaffold

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/mapc/palette"
	"github.com/temblor-engine/temblor/internal/modkit/archive"
	"github.com/temblor-engine/temblor/internal/modkit/art"
)

//go:embed all:templates
var templates embed.FS

// Kind is a sort of game.
type Kind string

// The kinds.
const (
	Generic         Kind = "generic"
	SinglePlayer    Kind = "sp"
	Deathmatch      Kind = "dm"
	TotalConversion Kind = "tc"
)

// A draft is the new game, not yet written. The templates read its exported fields.
type draft struct {
	Name, Module string
	Kind         Kind

	dir    string
	engine Engine
	files  map[string][]byte
}

// Write makes a game in dir, which gives it its name. If any of its files is there already, it writes none.
func Write(dir string, kind Kind, engine Engine) error {
	full, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	name := filepath.Base(full)
	if !regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]*$`).MatchString(name) {
		return fmt.Errorf("%q cannot name a game: use a letter, and then letters, digits, - and _", name)
	} else if slices.Contains(strings.Fields("assets builtin data id1 logic makefile maps textures"), strings.ToLower(name)) {
		return fmt.Errorf("%q cannot name a game, as it names one of its parts", name)
	}
	d := &draft{Name: name, Module: "example.com/" + name, Kind: kind, dir: full, engine: engine, files: map[string][]byte{}}
	for _, add := range []func() error{d.addModule, d.addTemplates, d.addRules, d.addLevel} {
		if err := add(); err != nil {
			return err
		}
	}
	var files []archive.File
	for _, name := range slices.Sorted(maps.Keys(d.files)) {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s is there already; nothing was written", filepath.Join(dir, name))
		}
		files = append(files, archive.File{Name: name, Reader: bytes.NewReader(d.files[name])})
	}
	return archive.Unpack(dir, files, false)
}

func (d *draft) add(name string, data []byte) (err error) {
	if path.Ext(name) == ".go" {
		if data, err = format.Source(data); err != nil { // the order of imports depends on the game's name
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	d.files[name] = data
	return nil
}

func (d *draft) addTemplates() error {
	for _, layer := range []string{"templates/common", "templates/" + string(d.Kind)} {
		err := fs.WalkDir(templates, layer, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, _ := templates.ReadFile(name) // it has just been listed
			t, err := template.New(name).Delims("«", "»").Parse(strings.ReplaceAll(string(text), "\r\n", "\n"))
			var out bytes.Buffer
			if err == nil {
				err = t.Execute(&out, d)
			}
			if err != nil {
				return err
			}
			return d.add(strings.TrimSuffix(name[len(layer)+1:], ".tmpl"), out.Bytes())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// addRules copies the packages of the built-in game's logic.
func (d *draft) addRules() error {
	if d.Kind == TotalConversion {
		return nil
	}
	game := os.DirFS(filepath.Join(d.engine.Dir, "game"))
	names, _ := fs.Glob(game, "logic/*/*.go") // the pattern is sound
	if names == nil {
		return fmt.Errorf("%s: has no game/logic", d.engine.Dir)
	}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") || d.Kind == Deathmatch && path.Dir(name) == "logic/monster" {
			continue
		}
		text, err := fs.ReadFile(game, name)
		if err == nil {
			err = d.add(name, bytes.ReplaceAll(text, []byte(enginePath+"/game/logic"), []byte(d.Module+"/logic")))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addLevel adds the map, and the built-in game's palette and those of its textures that the map uses.
func (d *draft) addLevel() error {
	entities := level(d.Name, d.Kind).Map()
	d.files["maps/start.map"] = append(fmt.Appendf(nil, "// Game: %s\n// Format: Valve\n", d.Name), qmap.Encode(entities)...)
	used := map[string]bool{"trigger": true, "clip": true, "skip": true, "*water": true} // which every mapper will want
	for _, e := range entities {
		for _, brush := range e.Brushes {
			for _, face := range brush.Faces {
				used[face.Texture] = true
			}
		}
	}
	source := filepath.Join(d.engine.Dir, "game", "maps", "temblor.wad")
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	textures, err := wad.Decode(source, data)
	if err != nil {
		return err
	}
	colors, _ := textures.Find("palette")
	d.files["palette.lmp"] = colors.Data
	studio := art.Studio{Palette: palette.FromRGB(colors.Data)}
	for _, l := range textures.Lumps {
		if used[l.Name] {
			name, picture, err := studio.Export(source, l)
			if err != nil {
				return err
			}
			d.files["textures/"+name] = picture
		}
	}
	return nil
}
