package host

import (
	"encoding/json"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/loc"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// title returns a mod's full name, or "": the first line of its descript.ion, its episode in a mapdb.json, or a well-known one.
func (d gameData) title(mod string) string {
	files, err := vfs.Mount(d.with([]string{mod}))
	if err != nil {
		return "" // choosing it will say what is wrong
	}
	defer files.Close()
	plain := func(text string) string {
		return strings.TrimSpace(loc.ToFont(text))
	}
	text := func(data []byte) string { return strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff")) }
	if data, _ := files.ReadSaved("descript.ion"); text(data) != "" {
		line, _, _ := strings.Cut(text(data), "\n")
		return plain(line)
	}
	var database struct{ Episodes []struct{ Dir, Name string } }
	if file, err := files.Read("mapdb.json"); err == nil && json.Unmarshal([]byte(text(file.Data)), &database) == nil {
		for _, episode := range database.Episodes {
			// A mod's own holds even if its folder is renamed, unless it is Copper's, which mods built on Copper leave in.
			own := file.Rank > 0 && !strings.EqualFold(episode.Dir, "copper")
			if (own || strings.EqualFold(episode.Dir, mod)) && !strings.HasPrefix(episode.Name, "$") {
				return plain(episode.Name)
			}
		}
	}
	return map[string]string{
		"id1": "Quake", "hipnotic": "Scourge of Armagon", "rogue": "Dissolution of Eternity", "dopa": "Dimension of the Past",
		"mg1": "Dimension of the Machine", "mg3": "Dawn of the Machine", "q64": "Quake 64", "ctf": "Capture the Flag",
		"ad": "Arcane Dimensions", "udob": "Underdark Overbright", "copper": "Copper", "alkaline": "Alkaline", "quoth": "Quoth",
	}[mod]
}
