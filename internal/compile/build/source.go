package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// Source says where game logic is.
type Source struct {
	Dir  string // positions in messages are relative to this
	File string // the .src or .qc file in Dir, or "" for the Go package there
}

// Find returns the source that a user means by a path: a .src or a .qc file, a
// folder that holds a progs.src, or else a Go package.
func Find(target string) (Source, error) {
	info, err := os.Stat(target)
	if errors.Is(err, fs.ErrNotExist) {
		return Source{}, fmt.Errorf("%s: there is no such file or folder", target)
	} else if err != nil {
		return Source{}, err
	}
	if !info.IsDir() {
		if ext := strings.ToLower(filepath.Ext(target)); ext != ".src" && ext != ".qc" {
			return Source{}, fmt.Errorf("%s: is not a .src or a .qc file; for Go, name the package's folder", target)
		}
		return Source{filepath.Dir(target), filepath.Base(target)}, nil
	}
	entries, err := os.ReadDir(target)
	if err != nil {
		return Source{}, err
	}
	source, hasGo := Source{Dir: target}, false
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), "progs.src") {
			source.File = entry.Name()
		}
		hasGo = hasGo || filepath.Ext(entry.Name()) == ".go" && !strings.HasSuffix(entry.Name(), "_test.go") // QuakeC has tests in Go too
	}
	if source.File == "" && !hasGo {
		return Source{}, fmt.Errorf("%s: holds neither a progs.src nor Go files", target)
	}
	return source, nil
}

// FindInGame is Find for what may be a game's folder, whose logic is in one of the usual folders under it.
func FindInGame(target string) (Source, error) {
	for _, place := range []string{"logic", "qc", "src", "source"} {
		if source, err := Find(filepath.Join(target, place)); err == nil {
			return source, nil
		}
	}
	return Find(target)
}

// findNamed is Find, but looks under a folder that has no logic of its own, or is a game's program.
func findNamed(target string) (Source, error) {
	source, err := Find(target)
	_, mainErr := os.Stat(filepath.Join(target, "main.go"))
	if isProgram := source.File == "" && mainErr == nil; err != nil || isProgram {
		return FindInGame(target)
	}
	return source, nil
}

// path returns where a file is that the compiler has named.
func (s Source) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Dir, name)
}

func (s Source) paths(files []*ast.File) (paths []string) {
	for _, f := range files {
		paths = append(paths, s.path(f.Name))
	}
	return paths
}
