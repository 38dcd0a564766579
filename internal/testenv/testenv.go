// Package testenv finds what some tests need beyond Go: game data and other
// programs. A test that lacks one skips and names it. With TEMBLOR_STRICT set,
// as under .ci/run, it fails.
package testenv

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Missing skips the test, or in a strict run fails it, for want of what.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("TEMBLOR_STRICT") != "" {
		tb.Fatalf("needs %s", what)
	}
	tb.Skipf("needs %s", what)
}

// Program returns the path of an installed program, from the named Debian package.
func Program(tb testing.TB, name, debianPackage string) string {
	tb.Helper()
	for _, candidate := range []string{name, "/usr/games/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Missing(tb, name+" (Debian package "+debianPackage+")")
	return ""
}

// LibreQuake returns a base directory whose id1 holds LibreQuake's loose
// files, with no progs.dat. Tests must not write there.
func LibreQuake(tb testing.TB) string { tb.Helper(); return data(tb, "librequake") }

// MapSources returns the folder of LibreQuake's .map files and texture WADs.
// Tests must not write there.
func MapSources(tb testing.TB) string { tb.Helper(); return data(tb, "mapsrc") }

func data(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("TEMBLOR_DATA")
	dir := filepath.Join(root, name)
	if _, err := os.Stat(dir); root == "" || err != nil {
		Missing(tb, name+".tar.xz unpacked in the folder that TEMBLOR_DATA names")
	}
	return dir
}

// ReadLibreQuake returns one of LibreQuake's game files.
func ReadLibreQuake(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(LibreQuake(tb), "id1", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// WantError fails the test unless err mentions each of the words.
func WantError(tb testing.TB, err error, words ...string) {
	tb.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			tb.Errorf("got the error %v, want one that mentions %q", err, word)
		}
	}
}

// SeedProperties makes package rapid try the same cases in every run. Call it from init,
// so that -rapid.seed on the command line can still choose others; 0 is at random.
func SeedProperties() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
