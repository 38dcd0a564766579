// Command installed uses an unpacked release, or the folder that go install has filled, as a newcomer would:
//
//	go run ./bench/installed [-via PROGRAM] [-go] FOLDER
//
// In an empty folder elsewhere it plays the built-in game, compiles a map and a
// QuakeC mod, and plays those. With -go it also starts, tests and builds a game in
// Go. -via runs another system's programs through wine or qemu. Run it from the
// root of the repository.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
)

// A step is a command, the folder that it runs in, and words that it must print.
type step struct{ dir, command, prints string }

const (
	play     = " -userdir user -headless -renderer soft -width 640 -height 360 +host_framerate 0.0138889 "
	greeting = "the mod is running"
)

func steps(withGo bool) []step {
	waits := strings.Repeat(" +wait", 40)
	all := []step{
		{".", "temblor -builtin" + play + "+map e1m1 ++forward" + waits + " +save a +load a" + waits + " +screenshot game +quit", "Loading game"},
		{".", "qbsp room.map mod/maps/room.bsp", "room.bsp"},
		{".", "vis mod/maps/room.bsp", "vis: done"},
		{".", "light -lit mod/maps/room.bsp", "light: done"},
		{".", "bspdiag check mod/maps/room.bsp", ""},
		{".", "temblor -builtin -game mod" + play + "+map room" + waits + " +screenshot map +quit", "Wrote map.png"},
		{".", "qcmod build -o mod/progs.dat", "progs.dat"},
		{".", "temblor -builtin -game mod" + play + "+developer 1 +map room" + waits + " +quit", greeting},
	}
	if withGo {
		all = append(all, step{".", "qcmod init mygame", "is ready"}, step{"mygame", "qcmod test", "ok"}, step{"mygame", "qcmod make", "mygame"})
	}
	return all
}

func main() {
	via := flag.String("via", "", "a `program` that runs the others")
	withGo := flag.Bool("go", false, "make a game in Go too")
	if flag.Parse(); flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: installed [-via PROGRAM] [-go] FOLDER")
		os.Exit(2)
	}
	programs, err := filepath.Abs(flag.Arg(0))
	if err == nil {
		err = try(programs, *via, *withGo)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "installed:", err)
		os.Exit(1)
	}
}

func try(programs, via string, withGo bool) error {
	dir, err := os.MkdirTemp("", "installed")
	if err == nil {
		err = writeSources(dir)
	}
	if err != nil {
		return err
	}
	ending := ""
	if _, err := os.Stat(filepath.Join(programs, "temblor.exe")); err == nil {
		ending = ".exe"
	}
	for _, s := range steps(withGo) {
		words := strings.Fields(s.command)
		words[0] = filepath.Join(programs, words[0]+ending)
		words = append(strings.Fields(via), words...)
		cmd := exec.Command(words[0], words[1:]...)
		cmd.Dir = filepath.Join(dir, s.dir)
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), s.prints) {
			return errors.Join(err, fmt.Errorf("in %s, %.60s was to print %q:\n%s", cmd.Dir, s.command, s.prints, out))
		}
		fmt.Printf("ok  %.60s\n", s.command)
	}
	fmt.Println("The files and screenshots are in", dir)
	return errors.Join(checkPicture(filepath.Join(dir, "user", "builtin", "game.png")), checkPicture(filepath.Join(dir, "user", "mod", "map.png")))
}

func writeSources(dir string) error {
	logic, err := os.ReadFile("conformance/testdata/lib/system.qc")
	for name := range strings.FieldsSeq("main StartFrame PlayerPreThink PlayerPostThink ClientKill ClientConnect ClientDisconnect SetNewParms SetChangeParms worldspawn") {
		logic = fmt.Appendf(logic, "void() %s = {};\n", name)
	}
	logic = fmt.Appendf(logic, "void() PutClientInServer = { dprint(%q); };\n", greeting+"\n")
	_, noMap := mapgen.Generate(mapgen.Spec{Seed: 1, Side: 2, Models: 2, Textures: 4}).Write(dir, "room")
	return errors.Join(err, noMap, os.MkdirAll(filepath.Join(dir, "mod", "maps"), 0o755),
		os.WriteFile(filepath.Join(dir, "mod.qc"), logic, 0o644), os.WriteFile(filepath.Join(dir, "progs.src"), []byte("progs.dat\nmod.qc\n"), 0o644))
}

// checkPicture wants a lit level in the upper half, where there is no status bar.
func checkPicture(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	picture, err := png.Decode(f)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	colors, size := map[color.Color]bool{}, picture.Bounds().Size()
	for i := range size.X * size.Y / 2 {
		colors[picture.At(i%size.X, i/size.X)] = true
	}
	if len(colors) < 300 { // more than any palette, so the console alone will not do
		return fmt.Errorf("%s: has only %d colours", path, len(colors))
	}
	return nil
}
