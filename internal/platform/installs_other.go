//go:build !windows

package platform

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

func systemPlaces() (p places) {
	home, err := os.UserHomeDir()
	if runtime.GOOS == "js" || err != nil {
		return p
	}
	if runtime.GOOS == "darwin" {
		support := filepath.Join(home, "Library", "Application Support")
		return places{
			steam: under(support, "Steam"), epic: under(support, "Epic"),
			usual: append(under(home, "Games/Quake", "Applications/Quake", "Library/Application Support/QuakeSpasm"), "/Applications/Quake"),
		}
	}
	const flatpak = ".var/app/com.valvesoftware.Steam/"
	data, _ := dataHome()
	p.steam = append(under(data, "Steam"),
		under(home, ".steam/steam", flatpak+".local/share/Steam", flatpak+".steam/steam", "snap/steam/common/.local/share/Steam")...)
	p.gog = under(home, "GOG Games/Quake", "GOG Games/Quake Enhanced", "GOG Games/Quake The Offering")
	p.usual = append(under(home, "Games/Quake", "Games/quake", "Games/Heroic/Quake", "Quake", "quake", ".ironwail", ".quakespasm"), under(data, "quake")...)
	for _, shared := range filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")) {
		p.usual = append(p.usual, under(shared, "games/quake", "quake")...)
	}
	p.usual = append(p.usual, "/usr/local/games/quake", "/opt/quake")
	return p
}

func under(dir string, names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}
