package platform

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// plant writes files under root. In their text, "@/x" is the quoted path of root's x.
func plant(t *testing.T, root string, files map[string]string) {
	t.Helper()
	quoted := strconv.Quote(root)
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, `"@`, quoted[:len(quoted)-1])), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestQuakeIsFoundThroughEachStoresRecords(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	plant(t, root, map[string]string{
		"here/id1/gfx.wad":         "",
		"config only/id1/auto.cfg": "",

		"steam/config/libraryfolders.vdf": "\"libraryfolders\"\r\n{\r\n\t\"0\"\r\n\t{\r\n\t\t\"path\"\t\t\"@/steam\"\r\n\t}\r\n" +
			"\t\"1\"\r\n\t{\r\n\t\t\"path\"\t\t\"@/big disk\"\r\n\t\t\"apps\"\r\n\t\t{\r\n\t\t\t\"2310\"\t\t\"1\"\r\n\t\t}\r\n\t}\r\n}\r\n",
		"big disk/steamapps/appmanifest_2310.acf":                    "\"AppState\"\n{\n\t\"installdir\"\t\t\"Quake (1)\"\n}\n",
		"big disk/steamapps/common/Quake (1)/Id1/PAK0.PAK":           "",
		"big disk/steamapps/common/Quake (1)/rerelease/id1/pak0.pak": "",
		"old steam/SteamApps/libraryfolders.vdf":                     "\"LibraryFolders\"\n{\n\t\"1\"\t\t\"@/old disk\"\n}\n",
		"old disk/SteamApps/common/quake/id1/pak0.pak":               "",

		"gog/id1/pak0.pak": "",
		"gog/QuakeEX.kpf":  "",

		"epic/UnrealEngineLauncher/LauncherInstalled.dat": "\ufeff" + `{"InstallationList": [{"AppName": "other", "InstallLocation": "@/other"},
			{"AppName": "18161d3ef68e4166968036626d173f25", "InstallLocation": "@/listed"}]}`,
		"epic/EpicGamesLauncher/Data/Manifests/a.item": `{"AppName": "18161d3ef68e4166968036626d173f25", "InstallLocation": "@/item"}`,
		"epic/EpicGamesLauncher/Data/Manifests/b.item": `{"AppName": `,
		"other/id1/pak0.pak":                           "",
		"listed/id1/pak0.pak":                          "",
		"item/id1/pak0.pak":                            "",
	})
	got := places{
		near: []string{at("here"), at("config only")}, steam: []string{"", at("steam"), at("steam"), at("old steam")},
		gog: []string{at("gog"), at("missing")}, epic: []string{at("epic")}, usual: []string{at("here")},
	}.search()
	want := []Install{
		{at("here"), "", false},
		{at("big disk/steamapps/common/Quake (1)"), "Steam", false},
		{at("big disk/steamapps/common/Quake (1)/rerelease"), "Steam", true},
		{at("old disk/SteamApps/common/quake"), "Steam", false},
		{at("gog"), "GOG", true},
		{at("listed"), "Epic", false},
		{at("item"), "Epic", false},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestLinuxFoldersFollowTheXDGVariables(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("for Linux")
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_DATA_DIRS", home+"/usr/share")
	for variable, want := range map[string]string{"": home + "/.local/share/temblor", "relative": home + "/.local/share/temblor", "/data": "/data/temblor"} {
		t.Setenv("XDG_DATA_HOME", variable)
		if got, err := UserDir(); got != want {
			t.Errorf("with XDG_DATA_HOME=%s: %q, %v; want %q", variable, got, err, want)
		}
	}

	t.Setenv("XDG_DATA_HOME", "")
	const flatpak = ".var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/common/Quake"
	plant(t, home, map[string]string{flatpak + "/id1/pak0.pak": "", "usr/share/games/quake/id1/pak0.pak": ""})
	want := []Install{{home + "/" + flatpak, "Steam", false}, {home + "/usr/share/games/quake", "", false}}
	if got := FindQuake(); len(got) < 2 || !slices.Equal(got[:2], want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
