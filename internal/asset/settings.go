package asset

import "github.com/temblor-engine/temblor/internal/console"

// replacements say which files may stand in for parts of others.
type replacements struct {
	models, modelOrder, textures, visibility, maxSize *console.Var
}

func newReplacements(con *console.Console) replacements {
	const keep = console.Archive
	return replacements{
		models:     con.AddVar("r_enhancedmodels", "1", keep, "Show an MD3 or MD5 model in place of the MDL of the same name."),
		modelOrder: con.AddVar("r_enhancedmodels_priority", "md3,md5", keep, "Which kind of replacement model is tried first."),
		textures:   con.AddVar("external_textures", "1", keep, "Let pictures under textures/ replace a map's own, from the next level on."),
		visibility: con.AddVar("external_vis", "1", keep, "Let a .vis file replace what can be seen from where in a map, from the next level on."),
		maxSize:    con.AddVar("gl_max_size", "0", 0, "Halve replacement textures and skins until no side is longer than this, from the next level on; 0 is no limit."),
	}
}
