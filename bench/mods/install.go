package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/format/pak"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// installed is a base folder in which a mod can be played: LibreQuake as id1, and the mod as loose files.
type installed struct {
	mod
	base, dir    string
	placeholders int
}

func (b *bench) install(m mod) (*installed, error) {
	base := filepath.Join(b.scratch, m.game)
	in := &installed{mod: m, base: base, dir: filepath.Join(base, m.game)}
	err := errors.Join(linkTree(b.data, filepath.Join(base, "id1")), os.MkdirAll(filepath.Join(in.dir, "maps"), 0o750))
	if m.files != "" {
		err = errors.Join(err, linkTree(filepath.Join(b.sources, m.files), in.dir), in.unpack())
	}
	for _, list := range m.compile {
		source := build.Source{Dir: filepath.Join(b.sources, m.code), File: list}
		var messages diag.List
		for _, program := range source.Compile(build.Options{}, &messages) {
			err = errors.Join(err, in.put(filepath.Base(program.Path), program.Data))
		}
		err = errors.Join(err, source.Report(os.Stderr, &messages, false))
	}
	return in, err
}

// linkTree makes each file under one folder appear under another, in lower case, in place of any that is there.
func linkTree(from, to string) error {
	from, err := filepath.Abs(from)
	if err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		link := filepath.Join(to, strings.ToLower(name))
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", from, err)
		case entry.Name() == ".git":
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(link, 0o750)
		}
		_ = os.Remove(link) // there is seldom one
		return os.Symlink(filepath.Join(from, name), link)
	})
}

// put writes a file of the mod, and never through a link into its source.
func (in *installed) put(name string, data []byte) error {
	if !fs.ValidPath(name) {
		return fmt.Errorf("%q is not a file's name", name)
	}
	to := filepath.Join(in.dir, strings.ToLower(name))
	_ = os.Remove(to)
	return errors.Join(os.MkdirAll(filepath.Dir(to), 0o750), os.WriteFile(to, data, 0o600))
}

// unpack turns the mod's archives into loose files.
func (in *installed) unpack() error {
	archives, _ := filepath.Glob(filepath.Join(in.dir, "pak?.pak")) // the pattern is sound
	for _, name := range archives {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		entries, err := pak.Directory(name, bytes.NewReader(data), int64(len(data)))
		for _, e := range entries {
			err = errors.Join(err, in.put(e.Name, data[e.Offset:][:e.Size]))
		}
		if err = errors.Join(err, os.Remove(name)); err != nil {
			return err
		}
	}
	return nil
}

func (in *installed) has(name string) bool {
	_, inMod := os.Stat(filepath.Join(in.dir, strings.ToLower(name)))
	_, inBase := os.Stat(filepath.Join(in.base, "id1", strings.ToLower(name)))
	return inMod == nil || inBase == nil
}

// standIn supplies one of LibreQuake's models for one that is missing, and reports whether it did.
func (in *installed) standIn(name string) bool {
	model := map[string]string{".mdl": "progs/soldier.mdl", ".spr": "progs/s_bubble.spr", ".bsp": "maps/b_shell0.bsp"}[strings.ToLower(path.Ext(name))]
	if model == "" || !fs.ValidPath(name) || !strings.Contains(name, "/") || in.has(name) {
		return false
	}
	link := filepath.Join(in.dir, strings.ToLower(name))
	if errors.Join(os.MkdirAll(filepath.Dir(link), 0o750), os.Symlink(filepath.Join(in.base, "id1", model), link)) != nil {
		return false
	}
	in.placeholders++
	return true
}

// supplyModels stands in for those that the logic names.
func (in *installed) supplyModels() error {
	data, err := os.ReadFile(filepath.Join(in.dir, "progs.dat"))
	if err != nil {
		return err
	}
	program, err := progs.Decode("progs.dat", data)
	if err != nil {
		return err
	}
	for text := range bytes.SplitSeq(program.Strings, []byte{0}) {
		in.standIn(string(text))
	}
	return nil
}
