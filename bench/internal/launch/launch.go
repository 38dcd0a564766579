// Package launch runs an engine's executable on a script, as fast as it will go
// and with nothing to look at. Where package peer keeps real time, this gives the C
// engines a false clock. It needs Linux, and a C compiler for the C engines.
package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/peer"
	"github.com/temblor-engine/temblor/bench/internal/proc"
)

// Settings make every frame one tick, with no sleep between.
const Settings = "sys_ticrate 0\nhost_maxfps 72\nhost_framerate 0.0138889\n"

// shim is loaded into the C engines. It gives them a clock by which a tick is
// always due, so that they neither sleep nor spin, and dice that can be pinned.
// Their dedicated servers insist on a socket, so it also keeps that on loopback.
const shim = `
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
static unsigned long ms;
unsigned SDL_GetTicks(void) { return ms += 20; }
unsigned long SDL_GetPerformanceCounter(void) { return ms += 20; }
unsigned long SDL_GetPerformanceFrequency(void) { return 1000; }
unsigned SDL_GetWindowFlags(void *window) { return 0x606; } // shown, with focus
void *getpwuid(unsigned uid) { return NULL; } // so that HOME counts
void SDL_Delay(unsigned delay) {}
static const char *pin;
__attribute__((constructor)) static void start(void) { pin = getenv("PINNED_RAND"); }
int rand(void) { return pin ? atoi(pin) : random(); }
int bind(int fd, const struct sockaddr *address, socklen_t size) {
	struct sockaddr_in local = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
	return address->sa_family == AF_INET ? syscall(SYS_bind, fd, &local, sizeof local) : syscall(SYS_bind, fd, address, size);
}
`

// Game is a temporary base directory.
type Game struct{ dir string }

const mod = "bench"

// NewGame packs a folder of game files and a progs.dat.
func NewGame(files, progs string) (*Game, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	g := &Game{dir}
	if err := g.fill(files, progs); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

func (g *Game) fill(files, progs string) error {
	return errors.Join(
		peer.BuildLibrary(filepath.Join(g.dir, "shim.so"), shim),
		os.Mkdir(filepath.Join(g.dir, "id1"), 0o700), os.Mkdir(filepath.Join(g.dir, mod), 0o700),
		os.WriteFile(filepath.Join(g.dir, mod, "quake.rc"), []byte("stuffcmds\n"), 0o600),
		peer.Pack(filepath.Join(g.dir, "id1", "pak0.pak"), files, progs))
}

// userFolders are where one build or another of the C engines keeps the mod's saves.
func (g *Game) userFolders() []string {
	return []string{filepath.Join(g.dir, mod), filepath.Join(g.dir, ".quakespasm", mod), filepath.Join(g.dir, ".ironwail", mod)}
}

// Close removes the game and what the engines wrote for it.
func (g *Game) Close() { _ = os.RemoveAll(g.dir) }

// Put gives the C engines one of the player's files. Temblor finds it among the mod's.
func (g *Game) Put(name string, data []byte) (err error) {
	for _, folder := range g.userFolders() {
		path := filepath.Join(folder, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600))
	}
	return err
}

// Take returns and removes a file that a C engine has written.
func (g *Game) Take(name string) (data []byte, err error) {
	for _, folder := range g.userFolders() {
		if data, err = os.ReadFile(filepath.Join(folder, name)); err == nil {
			return data, os.Remove(filepath.Join(folder, name))
		}
	}
	return nil, err
}

// Wait returns commands that let some hundreds of frames pass. They are
// aliases, since the C engines move their whole buffer at each command.
func Wait(hundreds int) string {
	return `alias w10 "` + strings.Repeat("wait;", 10) + "\"\n" + `alias w100 "` + strings.Repeat("w10;", 10) + "\"\n" +
		strings.Repeat("w100\n", hundreds)
}

// Job is one launch.
type Job struct {
	Engine  string
	InC     bool
	Player  bool   // a single-player game, where the default is a dedicated server for two
	Pinned  string // if not empty, what a C engine's rand returns
	Script  string
	Printed string // the run counts only if the engine prints this
}

// Result is what a launch cost and printed.
type Result struct {
	CPU    time.Duration
	PeakMB float64
	Output string
}

// Run waits for an engine to quit.
func (g *Game) Run(j Job) (Result, error) {
	r, err := g.runOnce(j)
	if j.InC && errors.Is(err, context.DeadlineExceeded) { // Ironwail hangs now and then
		fmt.Fprintf(os.Stderr, "%s did not quit in time; trying once more\n", j.Engine)
		return g.runOnce(j)
	}
	return r, err
}

func (g *Game) runOnce(j Job) (r Result, err error) {
	path, err := exec.LookPath(j.Engine)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err = errors.Join(err, os.WriteFile(filepath.Join(g.dir, mod, "job.cfg"), []byte(j.Script), 0o600)); err != nil {
		return r, err
	}
	flags, patience := "-dedicated 2 -noudp", 30*time.Second
	if j.Player {
		patience = 3 * time.Minute // software OpenGL has shaders to compile
		flags = "-window -width 320 -height 200 -nosound -noudp -noaddons -nosteam -nojoy"
	} else if j.InC {
		flags = "-dedicated 2"
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, strings.Fields("-basedir . -userdir user -protocol 666 -game "+mod+" "+flags+" +exec job.cfg")...)
	cmd.Dir, cmd.Env = g.dir, append(os.Environ(), "HOME="+g.dir, "XDG_CACHE_HOME="+g.dir)
	if j.InC {
		cmd.Env = append(cmd.Env, "SDL_VIDEODRIVER=offscreen", "LD_PRELOAD="+filepath.Join(g.dir, "shim.so"))
	}
	if j.Pinned != "" {
		cmd.Env = append(cmd.Env, "PINNED_RAND="+j.Pinned)
	}
	var output strings.Builder
	cmd.Stdout, cmd.Stderr = &output, &output
	if err = cmd.Start(); err == nil {
		r.PeakMB, err = proc.Await(cmd)
	}
	if r.Output = output.String(); err == nil && !strings.Contains(r.Output, j.Printed) {
		err = fmt.Errorf("it did not print %q", j.Printed)
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w; its last words:\n%s", j.Engine, cmp.Or(ctx.Err(), err), r.Output[max(len(r.Output)-400, 0):])
	}
	r.CPU = proc.CPU(cmd)
	return r, nil
}
