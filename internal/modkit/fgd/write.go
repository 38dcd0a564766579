package fgd

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/geom"
)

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
