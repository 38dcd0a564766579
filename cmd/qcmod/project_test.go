package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/format/mdl"
)

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantIn(t *testing.T, file string, parts ...string) {
	t.Helper()
	text := string(readFile(t, file))
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q", file, part)
		}
	}
}

// newGame uses the tutorial's name, so that Go compiles the rules that they share once.
func newGame(t *testing.T, kind string) {
	t.Chdir(t.TempDir())
	launch(t, "init", "-kind", kind, "mygame", "-engine", checkout).finish()
	t.Chdir("mygame")
}

// shareTheEngine checks that the game in the working folder has all that it needs in its go.mod and go.sum, and then
// puts it in a workspace with the checkout. Under -trimpath, Go would otherwise compile the whole engine again for it.
func shareTheEngine(t *testing.T) {
	t.Helper()
	goCommand := func(args ...string) {
		if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			t.Fatalf("go %q: %v\n%s", args, err, out)
		}
	}
	t.Setenv("GOWORK", "off")
	goCommand("list", "-deps", "-test", "./...")
	t.Setenv("GOWORK", filepath.Join(t.TempDir(), "go.work"))
	game, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	goCommand("work", "init", game, checkout)
}

// The tutorial covers the generic kind, and building a program.
func TestEachKindPassesItsOwnTests(t *testing.T) {
	for _, kind := range []string{"sp", "dm", "tc"} {
		t.Run(kind, func(t *testing.T) {
			newGame(t, kind)
			shareTheEngine(t)
			expectRun(t, "test -vm -- -vet=off", 0, "ok ")
			if text := readFile(t, "go.mod"); !bytes.Contains(text, []byte("=> ../")) && !bytes.Contains(text, []byte(`=> "../`)) {
				t.Errorf("the engine's path is not relative:\n%s", text)
			}
		})
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{"mine/maps/start.map": "precious"})
	if err := os.Symlink(checkout, "engine"); err != nil {
		t.Skip(err)
	}
	expectRun(t, "init -kind tc mine -engine engine", 1, "mine/maps/start.map is there already")
	if entries, _ := os.ReadDir("mine"); len(entries) != 1 || string(readFile(t, "mine/maps/start.map")) != "precious" {
		t.Errorf("the folder now holds %v", entries)
	}
	expectRun(t, "init 3d -engine engine", 1, "cannot name a game")
	expectRun(t, "init x -engine mine", 1, "is not Temblor's source")
	expectRun(t, "init x -kind rpg", 2, "dm, generic, sp, tc")
}

func TestMakeDoesOnlyWhatHasChangedAndFGDDescribesIt(t *testing.T) {
	newGame(t, "tc")
	expectRun(t, "fgd", 0, "maps/start.map: made", "4 classes")
	wantIn(t, "trenchbroom/mygame.fgd", `model({ "path": "progs/orb.mdl", "skin": 0 })`, `= orb : "An Orb is there to be collected."`, `bonus(float) : "the seconds`)
	if !json.Valid(readFile(t, "trenchbroom/GameConfig.cfg")) {
		t.Error("the game configuration is not JSON")
	}
	if _, err := mdl.Decode("orb", readFile(t, "data/progs/orb.mdl")); err != nil {
		t.Error(err)
	}

	writeTree(t, map[string]string{"assets/new.cfg": "", "data/mine.txt": ""})
	if err := os.Remove("assets/quake.rc"); err != nil {
		t.Fatal(err)
	}
	s := launch(t, "make", "-data")
	if s.finish(); strings.Count(s.unread(), "made") != 2 || !strings.Contains(s.unread(), "new.cfg") {
		t.Errorf("want the logic and new.cfg:\n%s", s.unread())
	}
	if left, _ := filepath.Glob("data/*.[rt]*"); len(left) != 1 || filepath.Base(left[0]) != "mine.txt" {
		t.Errorf("data holds %v, want mine.txt and no quake.rc", left)
	}
}

func TestALevelIsMadeAgainWhenItsPrefabOrAWADElsewhereChanges(t *testing.T) {
	const cube = `{ "classname" "worldspawn" {
		( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall 0 0 0 1 1
		( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) wall 0 0 0 1 1
		( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall 0 0 0 1 1
		( 8 8 8 ) ( 8 9 8 ) ( 9 8 8 ) wall 0 0 0 1 1
		( 8 8 8 ) ( 9 8 8 ) ( 8 8 9 ) wall 0 0 0 1 1
		( 8 8 8 ) ( 8 8 9 ) ( 8 9 8 ) wall 0 0 0 1 1
	} }`
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{
		"art/wall.png": stripes(16, 16, black), "mod/maps/parts/cube.map": cube,
		"mod/maps/b_box.map": `{ "classname" "worldspawn" "wad" "..\..\art\Stone.wad" }
			{ "classname" "misc_external_map" "_external_map" "parts/cube.map" "_external_map_classname" "func_group" }`,
	})
	remade := func(after string, want bool) {
		t.Helper()
		expectRun(t, "wad create art/stone.wad art", 0)
		s := launch(t, "make", "mod")
		if s.finish(); strings.Contains(s.unread(), "b_box.map: made") != want {
			t.Errorf("after %s, make says %q", after, s.unread())
		}
	}
	remade("nothing", true)
	writeTree(t, map[string]string{"art/unused.png": stripes(16, 16, white)})
	remade("a texture that is not used", false)
	writeTree(t, map[string]string{"art/wall.png": stripes(16, 16, white)})
	remade("a change to the prefab's texture", true)
	writeTree(t, map[string]string{"mod/maps/parts/cube.map": strings.NewReplacer("8", "16", "9", "17").Replace(cube)})
	remade("a change to the prefab", true)
}

func TestAModelIsMadeAgainWhenAFileThatItNamesChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{
		"assets/progs/a.obj": "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
		"assets/progs/a.mtl": "newmtl m\nmap_Kd ../../art/skin.png\n", "art/skin.png": stripes(16, 16, black),
	})
	remade := func(after string, want bool) {
		t.Helper()
		s := launch(t, "make")
		if s.finish(); strings.Contains(s.unread(), "a.obj: made") != want {
			t.Errorf("after %s, make says %q", after, s.unread())
		}
	}
	remade("nothing", true)
	writeTree(t, map[string]string{"assets/progs/other.png": stripes(16, 16, white)})
	remade("a picture that it does not name", false)
	writeTree(t, map[string]string{"art/skin.png": stripes(16, 16, white)})
	remade("a change to its skin", true)
}

func TestBuildAndSimFindTheLogicInAGamesFolder(t *testing.T) {
	for _, beside := range []string{"main.go", "mod_test.go"} {
		t.Chdir(t.TempDir())
		writeTree(t, map[string]string{beside: "package main", "src/progs.src": "../progs.dat\na.qc", "src/a.qc": "void() f = { x = 1; };"})
		for _, command := range []string{"build", "sim", "make"} {
			expectRun(t, command, 1, "src/a.qc:1:14: x is not declared")
		}
	}
}

func TestFGDReadsQuakedComments(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{"progs.src": "progs.dat\nnotes.qc\na.qc", "notes.qc": "/*QUAKED info_note (0 0 1) ?*/", "a.qc": strings.ReplaceAll(`/*QUAKED func_gate (0 .5 1) ? OPEN x LOCKED
A "gate".
"speed"	how fast
*/
void() func_gate = {};
/*QUAKED item_pie (1 0 0) (-8 -8 0) (8 8 4)*/
void() item_pie = {};`, "\n", "\r\n")})
	expectRun(t, "fgd -o out", 0, "3 classes")
	name, _ := filepath.Glob("out/*.fgd")
	wantIn(t, name[0], `@SolidClass color(0 128 255) = func_gate : "A 'gate'. 'speed' how fast"`, `speed(string) : "how fast"`,
		"\t\t1 : \"OPEN\" : 0\n\t\t4 : \"LOCKED\" : 0\n", "@PointClass size(-8 -8 0, 8 8 4) color(255 0 0) = item_pie")
}

func TestEveryCommandHasHelpWithExamplesAndCompletes(t *testing.T) {
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		expectRun(t, strings.TrimPrefix(cmd.CommandPath(), "qcmod")+" -help", 0, "Examples:\n  ", "qcmod ")
		for _, child := range cmd.Commands() {
			check(child)
		}
	}
	check(newRoot())
	expectRun(t, "completion bash", 0, "__start_qcmod")
	expectRun(t, "__complete wa", 0, "wad", "watch")
	expectRun(t, "__complete init --kind s", 0, "sp")
	expectRun(t, "pak frobnicate", 2, "frobnicate")
}
