package peer

import (
	"fmt"
	"os/exec"
	"strings"
)

// shim is loaded into the C engines. Without focus they sleep 16 ms a frame, and
// with a password entry they ignore HOME and overwrite your own settings.
// Offscreen, nothing holds QuakeSpasm back, so it would stop its clock with
// frames still queued: it is given the three fences that Ironwail has.
const shim = `
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#define REAL(name, type, ...) static type (*real)(__VA_ARGS__); if (!real) real = dlsym(RTLD_NEXT, name)
static int stamped, fenced;
__attribute__((constructor)) static void start(void) {
	static char buffer[1 << 20]; // stamps wait here for the next line of the console
	setvbuf(stdout, buffer, _IOLBF, sizeof buffer);
	stamped = !!getenv("STAMP_FRAMES"), fenced = !!getenv("FENCE_FRAMES");
}
void *getpwuid(unsigned uid) { return NULL; }
unsigned SDL_GetWindowFlags(void *window) { REAL("SDL_GetWindowFlags", unsigned, void *); return real(window) | 0x600; }
static void fence(void) {
	enum { commandsComplete = 0x9117, flush = 1 };
	static void *(*set)(unsigned, unsigned), (*await)(void *, unsigned, unsigned long), (*drop)(void *), *fences[3];
	static int next;
	REAL("SDL_GL_GetProcAddress", void *, const char *);
	if (!set) set = real("glFenceSync"), await = real("glClientWaitSync"), drop = real("glDeleteSync");
	fences[next] = set(commandsComplete, 0);
	next = (next + 1) % 3;
	if (fences[next]) await(fences[next], flush, 10000000000), drop(fences[next]);
}
void SDL_GL_SwapWindow(void *window) {
	REAL("SDL_GL_SwapWindow", void, void *);
	real(window);
	if (fenced) fence();
	struct timespec now;
	if (stamped && !clock_gettime(CLOCK_MONOTONIC, &now)) printf("<%ld>", now.tv_sec * 1000000000 + now.tv_nsec);
}
`

// BuildLibrary compiles C source for LD_PRELOAD.
func BuildLibrary(path, source string) error {
	compiler := exec.Command("cc", "-shared", "-fPIC", "-O2", "-xc", "-", "-o", path)
	compiler.Stdin = strings.NewReader(source)
	if output, err := compiler.CombinedOutput(); err != nil {
		return fmt.Errorf("building a library for the C engines: %w\n%s", err, output)
	}
	return nil
}
