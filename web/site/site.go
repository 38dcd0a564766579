// Package site builds the web page: the engine as WebAssembly, and the scripts and styles around it.
// The result is plain files, which need nothing of the server that holds them.
package site

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
)

//go:embed page
var page embed.FS

// Engine is the package that a site runs unless it is told of another.
const Engine = module + "/cmd/temblor"

const module = "github.com/temblor-engine/temblor"

// Options say what a site plays.
type Options struct {
	Package string // a main package: Engine, or a game that calls sdk.Run
	GameDir string // if not "", the loose files of a mod
}

// A download is a large file. Its name changes with its contents, so no cache can mix two releases.
type download struct {
	File  string `json:"file"`
	Bytes int    `json:"bytes"`
	Name  string `json:"name,omitempty"`
}

type manifest struct {
	Engine download  `json:"engine"`
	Game   *download `json:"game,omitempty"`
}

// Build writes a site into dir, over any that is there. It runs the go command.
func Build(ctx context.Context, dir string, o Options) (err error) {
	var m manifest
	if o.GameDir != "" {
		if m.Game, err = packGame(dir, o.GameDir); err != nil {
			return err
		}
	}
	if m.Engine, err = compile(ctx, dir, o.Package); err != nil {
		return err
	}
	if err := errors.Join(copyPage(ctx, dir), copySource(ctx, dir)); err != nil {
		return err
	}
	listing, err := json.Marshal(m)
	return errors.Join(err, write(dir, "site.json", listing))
}

func write(dir, name string, data []byte) error {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func offer(dir, name string, data []byte) (download, error) {
	sum := sha256.Sum256(data)
	return download{File: fmt.Sprintf("%s?%x", name, sum[:6]), Bytes: len(data)}, write(dir, name, data)
}

func goCommand(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	var complaint strings.Builder
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaint)
	}
	return strings.TrimSpace(string(out)), nil
}

func compile(ctx context.Context, dir, pkg string) (download, error) {
	work, err := os.MkdirTemp("", "temblor-site")
	if err != nil {
		return download{}, err
	}
	defer os.RemoveAll(work)
	program := filepath.Join(work, "engine.wasm")
	if _, err := goCommand(ctx, "build", "-ldflags=-s -w", "-o", program, pkg); err != nil {
		return download{}, err
	}
	code, err := os.ReadFile(program)
	if err != nil {
		return download{}, err
	} else if !bytes.HasPrefix(code, []byte("\x00asm")) {
		return download{}, fmt.Errorf("%s is not a main package", pkg)
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err = w.Write(code)
	if err = errors.Join(err, w.Close()); err != nil {
		return download{}, fmt.Errorf("compressing the engine: %w", err)
	}
	// Some servers take a name that ends in .gz as leave to unpack it on the way.
	return offer(dir, "engine.bin", packed.Bytes())
}

// unhidden lists no name that starts with a dot, so that a mod's .git is not published with it.
type unhidden struct{ fs.FS }

func (u unhidden) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(u.FS, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") }), err
}

func packGame(dir, from string) (*download, error) {
	whole, err := filepath.Abs(from)
	if err != nil {
		return nil, err
	}
	if paks, _ := fs.Glob(os.DirFS(whole), "*.[pP][aAkK][kK3]"); len(paks) > 0 {
		return nil, fmt.Errorf("%s: a site takes a mod's loose files, so unpack %s first", from, paks[0])
	}
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	if err := errors.Join(w.AddFS(unhidden{os.DirFS(whole)}), w.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", from, err)
	}
	game, err := offer(dir, "game.zip", packed.Bytes())
	game.Name = strings.ToLower(filepath.Base(whole))
	return &game, err
}

func copyPage(ctx context.Context, dir string) error {
	root, err := goCommand(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js")) // it must be that of the compiler
	if err != nil {
		return err
	}
	return errors.Join(write(dir, "wasm_exec.js", loader), fs.WalkDir(page, "page", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := page.ReadFile(name)
		return errors.Join(err, write(dir, strings.TrimPrefix(name, "page/"), data))
	}))
}
