// Release builds what is handed to a stranger: an archive for each system, the
// web site, the source, and their checksums. Run it from the root of a clean checkout:
//
//	go run ./release [-o FOLDER] [TARGET...]
//
// A target is a system and a processor, such as linux/arm64, or web, or source. By default it builds all.
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/web/site"
)

const allTargets = "linux/amd64 linux/arm64 windows/amd64 windows/arm64 darwin/amd64 darwin/arm64 web source"

const readme = host.Version + `, a Quake engine, mod kit and map toolchain.

temblor                    plays an installed Quake, or else the built-in game
qbsp, vis, light, bspdiag  compile and inspect maps
qcmod                      compiles mods; those written in Go need Go as well
parity                     compares two runs

Each explains itself with -help. The manual starts at source/README.md.
"qcmod init" builds new games on the source folder, so keep it beside qcmod.

Temblor is free software under the GNU General Public License, version 2 or
later: see LICENSE. These programs include libraries under the Apache License,
so they come to you under version 3: see NOTICES.txt for it and for theirs.
`

func main() {
	out := flag.String("o", "dist", "write to this `folder`")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = strings.Fields(allTargets)
	}
	if err := run(*out, targets); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(out string, targets []string) error {
	for _, target := range targets {
		if !slices.Contains(strings.Fields(allTargets), target) {
			return fmt.Errorf("%q is not one of: %s", target, allTargets)
		}
	}
	source, date, err := committed()
	if err != nil {
		return err
	}
	// No path of this machine's goes into a program, so any machine with the same Go makes the same bytes.
	flags, err := output(nil, "go", "env", "GOFLAGS")
	err = errors.Join(err, os.Setenv("GOFLAGS", strings.TrimSpace(string(flags))+" -trimpath"), os.Setenv("CGO_ENABLED", "0"), os.MkdirAll(out, 0o755))
	// A builder's own choices would make programs that older processors cannot run.
	if err = errors.Join(err, os.Setenv("GOAMD64", "v1"), os.Setenv("GOARM64", "v8.0")); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		files, err := contents(target, source)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		name := strings.NewReplacer(" ", "-", "/", "-", "darwin", "macos").Replace(strings.ToLower(host.Version) + " " + target)
		pack, ending := packTar, ".tar.gz"
		if target == "web" || strings.HasPrefix(target, "windows/") {
			pack, ending = packZip, ".zip"
		}
		var archive bytes.Buffer
		if err := pack(&archive, within(name, files), date); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := atomicfile.Write(filepath.Join(out, name+ending), archive.Bytes()); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name+ending)
		fmt.Printf("%-36s %5.1f MB\n", name+ending, float64(archive.Len())/1e6)
	}
	return atomicfile.Write(filepath.Join(out, "SHA256SUMS"), sums)
}

func contents(target string, source []file) ([]file, error) {
	if target == "source" {
		return source, nil
	}
	dir, err := os.MkdirTemp("", "temblor-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	system, processor, native := strings.Cut(target, "/")
	env, packages := []string{"GOOS=" + system, "GOARCH=" + processor}, "./cmd/..."
	var files []file
	if native {
		_, err = output(env, "go", "build", "-ldflags=-s -w", "-o", dir+string(filepath.Separator), packages)
		files = append(within("source", source), file{name: "README.txt", data: []byte(readme)})
	} else {
		env, packages = []string{"GOOS=js", "GOARCH=wasm"}, site.Engine
		err = site.Build(context.Background(), dir, site.Options{Package: packages})
	}
	if err != nil {
		return nil, err
	}
	built, err1 := readFolder(dir, native)
	license, err2 := os.ReadFile("LICENSE")
	theirs, err3 := notices(env, packages)
	return slices.Concat(built, []file{{name: "LICENSE", data: license}, {name: "NOTICES.txt", data: theirs}}, files), errors.Join(err1, err2, err3)
}

func output(env []string, program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return out, err
}
