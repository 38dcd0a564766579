// Package fgd tells TrenchBroom about a game: a game configuration, and the
// definitions of its entities in the Forge Game Data format.
//
// QuakeC describes its classes in /*QUAKED comments, and QuakeGo by what its code
// reads. To learn each one's size and model, it is spawned in a sandbox.
package fgd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

type class struct {
	golang.Class
	box   geom.Box
	color geom.Vec3 // from 0 to 1; zero to choose one
	model string
	skin  int
}

// Definitions returns the FGD file of some game logic, and the number of its classes. data, which may be nil, gives models their sizes.
func Definitions(source build.Source, data fs.FS) (text []byte, count int, err error) {
	programs, _, err := source.Programs(build.Options{})
	if err != nil {
		return nil, 0, err
	}
	var classes []class
	if source.File == "" {
		for _, c := range golang.Classes(source.Dir, new(diag.List)) { // it has just compiled
			classes = append(classes, class{Class: c})
		}
	} else {
		for _, file := range programs[0].Map.Files[1:] {
			text, _ := os.ReadFile(filepath.Join(source.Dir, file)) // likewise
			classes = append(classes, quakedComments(string(text))...)
		}
	}
	if classes == nil {
		return nil, 0, fmt.Errorf("%s: describes no classes, with quake.Class or in /*QUAKED comments", source.Dir)
	}
	slices.SortStableFunc(classes, func(a, b class) int { return strings.Compare(a.Name, b.Name) })
	classes = slices.CompactFunc(classes, func(a, b class) bool { return a.Name == b.Name })
	if err := measure(classes, programs[0].Data, data); err != nil {
		return nil, 0, err
	}
	text = []byte("// Written by \"qcmod fgd\".\n")
	for _, c := range classes {
		text = c.append(text)
	}
	return text, len(classes), nil
}

// measure spawns each point class. One that fails, for want of a key, tells what it has set by then.
func measure(classes []class, progs []byte, data fs.FS) error {
	var c *class
	box, err := sandbox.New(sandbox.Config{Progs: progs, Data: data, Prepare: func(w *world.World) {
		const setModel, setSize = 3, 4
		for _, number := range []int{setModel, setSize} {
			b := sandbox.Builtin(w.VM, number)
			run := b.Func
			b.Func = func(m *vm.Machine) {
				run(m)
				if v := w.Arg(0).V; c != nil && m.Lookup(v.ClassName) == c.Name {
					c.model, c.skin = cmp.Or(m.Keep(v.Model), c.model), int(v.Skin)
					if number == setSize {
						c.box = v.Box
					}
				}
			}
			w.VM.Bind(b)
		}
	}})
	if err != nil {
		return err
	}
	defer box.Close()
	if box.Begin() != nil {
		return nil //nolint:nilerr // a game that needs more than a bare room can do without sizes and models
	}
	for i := range classes {
		if c = &classes[i]; !c.IsBrush && c.Name != "worldspawn" {
			described := c.box
			_, _ = box.Spawn(c.Name, "origin", "0 0 400")
			c.box = cmp.Or(described, c.box)
		}
	}
	c = nil
	return nil
}

// quote returns text as one string of the format, which has no escapes that every editor reads.
func quote(text string) string {
	return `"` + strings.NewReplacer(`"`, `'`, `\`, "/").Replace(strings.Join(strings.Fields(strings.ToValidUTF8(text, "?")), " ")) + `"`
}

func (c class) append(out []byte) []byte {
	if c.IsBrush || c.Name == "worldspawn" {
		out = append(out, "\n@SolidClass"...)
	} else {
		box := geom.Box{Min: geom.Vec3{-8, -8, -8}, Max: geom.Vec3{8, 8, 8}}
		if strings.HasPrefix(c.Name, "info_player") {
			box, c.model = geom.Box{Min: geom.Vec3{-16, -16, -24}, Max: geom.Vec3{16, 16, 32}}, "progs/player.mdl"
		}
		box = cmp.Or(c.box, box)
		out = fmt.Appendf(out, "\n@PointClass size(%g %g %g, %g %g %g)", box.Min[0], box.Min[1], box.Min[2], box.Max[0], box.Max[1], box.Max[2])
		if c.model != "" {
			out = fmt.Appendf(out, ` model({ "path": %s, "skin": %d })`, quote(c.model), c.skin)
		}
	}
	family, _, _ := strings.Cut(c.Name, "_")
	hash := crc32.ChecksumIEEE([]byte(family))
	color := cmp.Or(c.color.Scale(255), geom.Vec3{float32(64 + hash%192), float32(64 + hash>>8%192), float32(64 + hash>>16%192)})
	out = fmt.Appendf(out, " color(%.0f %.0f %.0f) = %s : %s\n[\n", color[0], color[1], color[2], c.Name, quote(c.Doc))

	listed := map[string]bool{"spawnflags": true}
	for _, key := range slices.Concat(c.Keys, c.commonKeys()) {
		switch key.Name {
		case "angles":
			key = golang.Key{Name: "angle", Doc: "the way that it faces or moves; -1 is up and -2 down", Type: ir.Float}
		case "light_lev":
			key.Name = "light"
		}
		if !listed[key.Name] {
			out, listed[key.Name] = fmt.Appendf(out, "\t%s(%s) : %s\n", key.Name, typeOf(key), quote(cmp.Or(key.Doc, key.Name))), true
		}
	}
	if c.Name != "worldspawn" {
		copy(c.Flags[8:], []string{"Not on easy", "Not on normal", "Not on hard", "Not in deathmatch"})
		out = append(out, "\tspawnflags(flags) =\n\t[\n"...)
		for bit, name := range c.Flags {
			if name != "" {
				out = fmt.Appendf(out, "\t\t%d : %s : 0\n", 1<<bit, quote(name))
			}
		}
		out = append(out, "\t]\n"...)
	}
	return append(out, "]\n"...)
}

// commonKeys are those that the engine, the map compiler or another entity reads.
func (c class) commonKeys() []golang.Key {
	text := func(name, doc string) golang.Key { return golang.Key{Name: name, Doc: doc, Type: ir.String} }
	switch {
	case c.Name == "worldspawn":
		return []golang.Key{text("message", "the level's title"), text("sky", "a sky box"), text("fog", "density, red, green and blue"), text("_sunlight", "the sun's brightness"), text("_minlight", "the least light")}
	case strings.HasPrefix(c.Name, "light"):
		return []golang.Key{text("targetname", ""), {Name: "light", Doc: "brightness; 300 if not set", Type: ir.Float}, text("_color", "red, green and blue"), {Name: "style", Type: ir.Float, IsWhole: true}}
	case c.IsBrush:
		return []golang.Key{text("targetname", "")}
	}
	return []golang.Key{text("targetname", ""), {Name: "angles"}}
}

func typeOf(key golang.Key) string {
	switch {
	case key.Name == "targetname":
		return "target_source"
	case key.Name == "target", key.Name == "killtarget":
		return "target_destination"
	case key.IsWhole:
		return "integer"
	case key.Type == ir.Float:
		return "float"
	}
	return "string"
}

// GameConfig returns a GameConfig.cfg, in version 9 of TrenchBroom's format. The
// game's files are in the folder searchPath of the game path that the editor is given.
func GameConfig(name, definitions, searchPath string) []byte {
	text := func(s string) []byte { quoted, _ := json.Marshal(s); return quoted } // a string cannot fail
	return fmt.Appendf(nil, `{
	"version": 9,
	"name": %s,
	"fileformats": [{ "format": "Valve" }, { "format": "Standard" }],
	"filesystem": { "searchpath": %s, "packageformat": { "extension": ".pak", "format": "idpak" } },
	"materials": { "root": "textures", "extensions": [".D"], "palette": "gfx/palette.lmp", "attribute": "wad" },
	"entities": { "definitions": [%s], "defaultcolor": "0.6 0.6 0.6 1.0" },
	"tags": {
		"brush": [{ "name": "Trigger", "attribs": ["transparent"], "match": "classname", "pattern": "trigger*", "material": "trigger" }],
		"brushface": [
			{ "name": "Clip", "attribs": ["transparent"], "match": "material", "pattern": "clip" },
			{ "name": "Skip", "attribs": ["transparent"], "match": "material", "pattern": "skip" },
			{ "name": "Hint", "attribs": ["transparent"], "match": "material", "pattern": "hint*" },
			{ "name": "Liquid", "match": "material", "pattern": "\\**" }
		]
	}
}
`, text(name), text(searchPath), text(definitions))
}
