// Determinism plays one scripted game on each kind of processor that Temblor
// builds for, and checks that the server's state and messages come out the same.
//
// Run it from the repository's root. It needs Debian's qemu-user and libc6-arm64-cross, and Node.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/parity"
)

const ticks = 2000

// script returns a game in which the player runs about with every weapon. extra is run half way through.
func script(level, extra string) string {
	text, random := "host_framerate 0.0138889; host_maxfps 0; host_dumpevery 50; skill 2; record game "+level+"\n", rand.New(rand.NewPCG(1, 1))
	for tick := range ticks {
		if tick == 10 {
			text += "god; impulse 9\n"
		} else if tick == ticks/2 {
			text += extra + "\n"
		} else if tick%20 == 0 {
			for _, button := range []string{"forward", "forward", "left", "moveright", "jump", "attack"} {
				text += string("+-+"[random.IntN(3)]) + button + ";"
			}
			text += fmt.Sprintf("impulse %d\n", 2+random.IntN(7))
		}
		text += "wait\n"
	}
	return text + "quit\n"
}

type target struct{ name, env, runner, extra string }

func (t target) play(baseDir, level string) (hashes string, err error) {
	dir, err := os.MkdirTemp("", "determinism")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	program, game, state := filepath.Join(dir, "temblor"), filepath.Join(dir, "id1"), filepath.Join(dir, "state")
	build := exec.Command("go", "build", "-o", program, "./cmd/temblor")
	build.Env = append(os.Environ(), strings.Fields("CGO_ENABLED=0 "+t.env)...)
	words := append(strings.Fields(t.runner), program, "-basedir", baseDir, "-userdir", dir, "-headless", "-renderer", "none", "-seed", "1", "-dumpstate", state, "+exec", "game.cfg")
	play := exec.Command(words[0], words[1:]...)
	play.Env = []string{"PATH=" + os.Getenv("PATH")} // WebAssembly has little room for more
	if err := errors.Join(os.Mkdir(game, 0o755), os.WriteFile(filepath.Join(game, "game.cfg"), []byte(script(level, t.extra)), 0o600)); err != nil {
		return "", err
	}
	for _, cmd := range []*exec.Cmd{build, play} {
		if out, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", t.name, err, out)
		}
	}
	stateHash, err := parity.Hash(state)
	messageHash, err2 := parity.Hash(filepath.Join(game, "game.dem"))
	return "state " + stateHash + "  messages " + messageHash, errors.Join(err, err2)
}

func run(baseDir, level string) error {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	var want string
	for _, t := range []target{
		{name: "amd64"},
		{name: "amd64, other shells", extra: "give s 77"},
		{name: "amd64 v3", env: "GOAMD64=v3"},
		{name: "arm64", env: "GOARCH=arm64", runner: "qemu-aarch64 -L /usr/aarch64-linux-gnu"},
		{name: "js/wasm", env: "GOOS=js GOARCH=wasm", runner: strings.TrimSpace(string(root)) + "/lib/wasm/go_js_wasm_exec"},
	} {
		got, err := t.play(baseDir, level)
		if err != nil {
			return err
		}
		if fmt.Printf("%-24s %s\n", t.name, got); want == "" {
			want = got
		} else if (got == want) != (t.extra == "") {
			return fmt.Errorf("%s is not as it should be", t.name)
		}
	}
	return nil
}

func main() {
	baseDir, level := flag.String("basedir", "", "the folder that holds id1"), flag.String("map", "lq_e0m1", "the level")
	flag.Parse()
	if err := run(*baseDir, *level); err != nil {
		fmt.Fprintln(os.Stderr, "determinism:", err)
		os.Exit(1)
	}
}
