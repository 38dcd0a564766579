package platform

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows/registry"
)

func systemPlaces() places {
	const gog = `SOFTWARE\GOG.com\Games\`
	return places{
		steam: []string{
			registryString(registry.CURRENT_USER, `Software\Valve\Steam`, "SteamPath"),
			registryString(registry.LOCAL_MACHINE, `SOFTWARE\Valve\Steam`, "InstallPath"),
		},
		gog: []string{
			registryString(registry.LOCAL_MACHINE, gog+"1435828198", "path"), // Quake: The Offering
			registryString(registry.LOCAL_MACHINE, gog+"1739637082", "path"), // Quake Enhanced
		},
		epic:  []string{filepath.Join(os.Getenv("ProgramData"), "Epic")},
		usual: []string{os.Getenv("SystemDrive") + `\Quake`},
	}
}

// registryString reads the 32-bit view, where these stores write. It returns "" if there is no such value.
func registryString(root registry.Key, path, name string) string {
	key, err := registry.OpenKey(root, path, registry.QUERY_VALUE|registry.WOW64_32KEY)
	if err != nil {
		return ""
	}
	defer key.Close()
	value, _, _ := key.GetStringValue(name)
	return value
}
