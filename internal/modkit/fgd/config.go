package fgd

import (
	"encoding/json"
	"fmt"
)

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
