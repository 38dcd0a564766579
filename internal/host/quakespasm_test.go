package host

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/format/pak"
	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// inOwnNetwork runs the test again where there is nothing but loopback, since
// QuakeSpasm listens on every address. It reports whether this is that run.
func inOwnNetwork(t *testing.T) bool {
	const inside = "TEMBLOR_OWN_NETWORK"
	if os.Getenv(inside) != "" {
		return true
	}
	unshare, ip := testenv.Program(t, "unshare", "util-linux"), testenv.Program(t, "ip", "iproute2")
	if exec.Command(unshare, "-rn", "true").Run() != nil {
		testenv.Missing(t, "the right to make a network namespace")
	}
	again := exec.Command(unshare, "-rn", "sh", "-c", `"$0" link set lo up && exec "$@"`, ip, os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), inside+"=1")
	if out, err := again.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
	return false
}

// packed returns a base directory that QuakeSpasm accepts: one PAK file, with the mark of the full game.
func packed(t *testing.T, script string) string {
	loose, files := os.DirFS(filepath.Join(install(t), "id1")), map[string][]byte{
		"gfx/pop.lmp": testenv.ReadLibreQuake(t, "gfx/pop.lmp"), "quake.rc": []byte(script),
	}
	err := fs.WalkDir(loose, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(loose, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	data, err := pak.Encode(files)
	if err != nil {
		t.Fatal(err)
	}
	base := t.TempDir()
	put(t, base, "interop/pak0.pak", string(data)) // a game of its own, so that no player's config is touched
	put(t, base, "id1/pak0.pak", string(data))
	return base
}

// quakeSpasm starts the real thing, and returns what it prints.
func quakeSpasm(t *testing.T, script string, args ...string) *transcript {
	cmd := exec.Command(testenv.Program(t, "quakespasm", "quakespasm"), append([]string{"-basedir", ".", "-game", "interop", "-ip", "127.0.0.1"}, args...)...)
	out := new(transcript)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = packed(t, script), append(os.Environ(), "SDL_VIDEODRIVER=offscreen"), out, out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	return out
}

// until runs in real time until something is so.
func (e *engine) until(what string, peer *transcript, done func() bool) {
	e.t.Helper()
	for deadline := time.Now().Add(40 * time.Second); !done(); e.Frame(e.clock.next(TickSeconds)) {
		if time.Now().After(deadline) {
			e.t.Fatalf("never %s:\n%s\n%s", what, &e.out, peer)
		}
	}
}

func TestPlayingWithQuakeSpasmBothWaysOnEachProtocol(t *testing.T) {
	testenv.Program(t, "quakespasm", "quakespasm")
	if testenv.LibreQuake(t); !inOwnNetwork(t) {
		return
	}
	for version, ports := range map[string][2]string{"15": {"26015", "26016"}, "666": {"26666", "26667"}, "999": {"26999", "27000"}} {
		t.Run("their client "+version, func(t *testing.T) {
			t.Parallel()
			e := launch(t, install(t), "-dedicated", "2", "-ip", "127.0.0.1", "-port", ports[0], "-protocol", version, "+map", "cf_yard")
			out := quakeSpasm(t, "r_norefresh 1; name Spasm; +forward; connect 127.0.0.1\n", "-port", ports[0], "-window", "-width", "320", "-height", "200", "-nosound")
			e.until("walked", out, func() bool { return e.session.Status().Players == 1 && e.origin()[0] > -1300 && e.origin()[1] < 0 })
			e.do("changelevel cf_cell")
			e.until("walked on the next level", out, func() bool { return e.session.Status().Map == "cf_cell" && e.origin()[0] > -50 && e.origin()[1] < 0 })
			e.wantSaid("Spasm entered the game")
		})
		t.Run("their server "+version, func(t *testing.T) {
			t.Parallel()
			out := quakeSpasm(t, "", "-dedicated", "2", "-port", ports[1], "-protocol", version, "+sys_ticrate", "0.0139", "+map", "cf_yard")
			e := launch(t, install(t), "++forward")
			on := func(level string, x float32) func() bool {
				return func() bool {
					if e.Client().Phase == client.Disconnected {
						e.Console.Run("connect 127.0.0.1:" + ports[1])
					}
					return e.Client().Phase == client.Playing && e.Client().MapName == level && e.eye()[0] > x
				}
			}
			e.until("walked", out, on("cf_yard", -1300))
			e.do("impulse 27")
			e.until("walked on the next level", out, on("cf_cell", -50))
			e.wantSaid("Using protocol " + version)
		})
	}
}

func TestOurServerSaysWhatQuakeSpasmsDoesByteForByte(t *testing.T) {
	program := testenv.Program(t, "quakespasm", "quakespasm")
	wait := func(ticks int) string { return strings.Repeat("wait\n", ticks) }
	// The settings on which the two differ by default, then a walk, stairs, a swim, a lift and a shove.
	script := "host_maxfps 72; host_framerate 0.0138889; cl_alwaysrun 0; cl_forwardspeed 400; sv_netsort 0; r_norefresh 1\n" + wait(2) +
		"record game cf_yard\n" + wait(20) + "+forward\n" + wait(30) + "+jump; impulse 20\n" + wait(60) + "impulse 21\n" + wait(60) +
		"-forward; -jump; impulse 22\n" + wait(40) + "impulse 23; say hello\n" + wait(30) + "impulse 25\n" + wait(5) + "stop; toggleconsole; quit\n"
	for _, version := range []string{"15", "666", "999"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			recording := fmt.Sprintf("game%s-%d.dem", version, os.Getpid())
			base := packed(t, strings.Replace(script, "record game", "record "+recording, 1))
			args := []string{"-basedir", ".", "-game", "interop", "-protocol", version, "-window", "-width", "320", "-height", "200", "-nosound", "-noudp"}
			theirs := exec.CommandContext(t.Context(), program, args...)
			theirs.Dir, theirs.Env = base, append(os.Environ(), "SDL_VIDEODRIVER=offscreen")
			home, _ := os.UserHomeDir() // Debian's build writes there, whatever it is told
			if out, err := theirs.CombinedOutput(); err != nil {
				t.Fatalf("%v:\n%s", err, out)
			}
			path := filepath.Join(home, ".quakespasm", "interop", recording)
			defer os.Remove(path)
			want, err := parity.ReadMessages(path)
			if err != nil {
				t.Fatal(err)
			}

			e := launch(t, base, "-game", "interop", "-protocol", version)
			for e.Frame(TickSeconds) {
			}
			got, err := parity.ReadMessages(filepath.Join(base, "user", "interop", recording))
			if number, differences := parity.DiffMessages(got, want); err != nil || differences != nil || len(got) < 240 {
				t.Errorf("of %d messages, number %d has %v: %v", len(got), number, differences, err)
			}
		})
	}
}
