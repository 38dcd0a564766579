package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/peer"
)

// The base directories.
const (
	yardGame  = "yard"
	levelGame = "level"
)

const (
	yardFiles = "conformance/testdata/game"
	yardProgs = "bench/qc/testdata/progs.dat"
	mod       = "qcbench" // so that no player's config is read or written
)

// shim is loaded into the peers. Their dedicated servers insist on a socket, so it also keeps that on loopback.
const shim = `
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>
static unsigned long ms;
unsigned SDL_GetTicks(void) { return ms += 20; }
unsigned long SDL_GetPerformanceCounter(void) { return ms += 20; }
unsigned long SDL_GetPerformanceFrequency(void) { return 1000; }
void SDL_Delay(unsigned delay) {}
int bind(int fd, const struct sockaddr *address, socklen_t size) {
	struct sockaddr_in local = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
	return address->sa_family == AF_INET ? syscall(SYS_bind, fd, &local, sizeof local) : syscall(SYS_bind, fd, address, size);
}
`

// job is one launch. It counts only if the engine prints proof.
type job struct{ game, script, proof string }

// bench is a temporary folder with the games and the shim.
type bench struct{ dir string }

func newBench(data, progs string) (b *bench, err error) {
	b = new(bench)
	if b.dir, err = os.MkdirTemp("", "qcbench-"); err != nil {
		return b, err
	}
	compiler := exec.Command("cc", "-shared", "-fPIC", "-O2", "-xc", "-", "-o", filepath.Join(b.dir, "shim.so"))
	compiler.Stdin, compiler.Stderr = strings.NewReader(shim), os.Stderr
	if err := compiler.Run(); err != nil {
		return b, fmt.Errorf("building the peers' clock: %w", err)
	}
	// The C engines load no mod without gfx/pop.lmp.
	yard := filepath.Join(b.dir, "files")
	pop, err := os.ReadFile(filepath.Join(data, "gfx", "pop.lmp"))
	if err == nil {
		err = errors.Join(os.CopyFS(yard, os.DirFS(yardFiles)), os.WriteFile(filepath.Join(yard, "gfx", "pop.lmp"), pop, 0o600))
	}
	if err == nil {
		err = b.install(yardGame, yard, yardProgs)
	}
	if err == nil && progs != "" {
		err = b.install(levelGame, data, progs)
	}
	return b, err
}

func (b *bench) install(game, files, progs string) error {
	base := filepath.Join(b.dir, game)
	return errors.Join(
		os.MkdirAll(filepath.Join(base, "id1"), 0o700), os.Mkdir(filepath.Join(base, mod), 0o700),
		os.WriteFile(filepath.Join(base, mod, "quake.rc"), []byte("stuffcmds\n"), 0o600),
		peer.Pack(filepath.Join(base, "id1", "pak0.pak"), files, progs))
}

func (b *bench) close() { _ = os.RemoveAll(b.dir) }

// time returns the CPU seconds of one launch.
func (b *bench) time(engine string, isPeer bool, j job) (float64, error) {
	base := filepath.Join(b.dir, j.game)
	path, err := exec.LookPath(engine)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err = errors.Join(err, os.WriteFile(filepath.Join(base, mod, "job.cfg"), []byte(j.script), 0o600)); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, "-basedir", ".", "-userdir", "user", "-game", mod, "-protocol", "666", "-dedicated", "2")
	cmd.Dir, cmd.Env = base, append(os.Environ(), "HOME="+base)
	if isPeer {
		cmd.Env = append(cmd.Env, "SDL_VIDEODRIVER=offscreen", "LD_PRELOAD="+filepath.Join(b.dir, "shim.so"))
	} else {
		cmd.Args = append(cmd.Args, "-noudp")
	}
	cmd.Args = append(cmd.Args, "+exec", "job.cfg")
	output, err := cmd.CombinedOutput()
	if err == nil && !bytes.Contains(output, []byte(j.proof)) {
		err = fmt.Errorf("it did not print %q", j.proof)
	}
	if err != nil {
		return 0, fmt.Errorf("%w; its last words:\n%s", err, output[max(len(output)-400, 0):])
	}
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), nil
}
