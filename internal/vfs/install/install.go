// Package install puts a downloaded mod or map where the engine will find it.
//
// Authors zip their work in every way: a mod's folder, only its contents, a
// whole Quake directory, or a bare map beside its readme. So an archive is first
// checked, then its layout is worked out from the files that mark a game, and
// only then is it unpacked, into a hidden folder from which the files are moved
// into place. If any step fails, the user directory is left as it was.
package install

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/temblor-engine/temblor/internal/vfs"
)

// Limits on an archive. The largest mods are about a gigabyte, and unpack to three or four times their size.
const (
	MaxDownload  = 4 << 30
	MaxUnpacked  = 16 << 30
	MaxFiles     = 100_000
	MaxExpansion = 100 // times its own size, past the first freeExpansion bytes

	freeExpansion = 16 << 20
)

// Options say where things go, and how the work is shown.
type Options struct {
	UserDir string
	Game    string        // the folder for it all; by default, the archive's layout decides
	Stall   time.Duration // after which a silent server is given up; by default a minute
	// Progress, if set, is told of each stage and its bytes, or -1, and returns what to write them to as they pass.
	Progress func(stage string, total int64) io.Writer
}

// Game is what was put in one game's folder.
type Game struct {
	Name            string
	Maps            []string // the loose ones
	Files, Replaced int
}

// Zip installs an archive. Its name, less any ending, is that of a mod which has no folder of its own.
func Zip(ctx context.Context, name string, data io.ReaderAt, size int64, o Options) ([]Game, error) {
	archive, err := zip.NewReader(data, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // of which check says more
		return nil, fmt.Errorf("is not a zip archive, or is cut short: %w", err)
	}
	const encrypted = 1
	var files []file
	for _, f := range archive.File {
		if f.Flags&encrypted != 0 {
			return nil, fmt.Errorf("%q: needs a password", f.Name)
		}
		files = append(files, file{f.Name, f.Mode(), f.UncompressedSize64, f.Open}) // which stops at that size, and checks the sum
	}
	return o.install(ctx, strings.TrimSuffix(name, path.Ext(name)), files, min(freeExpansion+MaxExpansion*size, MaxUnpacked))
}

// Folder is Zip for files that have been unpacked already.
func Folder(ctx context.Context, name string, folder fs.FS, o Options) ([]Game, error) {
	var files []file
	err := fs.WalkDir(folder, ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		} else if len(files) > MaxFiles {
			return fs.SkipAll
		}
		info, err := e.Info()
		if err == nil {
			files = append(files, file{name, info.Mode(), uint64(info.Size()), func() (io.ReadCloser, error) { return folder.Open(name) }})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return o.install(ctx, name, files, MaxUnpacked)
}

func (o *Options) install(ctx context.Context, name string, files []file, limit int64) ([]Game, error) {
	if err := o.checkGame(); err != nil {
		return nil, err
	}
	entries, total, err := check(files, limit)
	if err != nil {
		return nil, err
	}
	if entries, err = plan(entries, folderName(name), strings.ToLower(o.Game)); err != nil {
		return nil, err
	}
	return o.unpack(ctx, entries, total)
}

func (o *Options) checkGame() error {
	if o.Game != "" && folderName(o.Game) != strings.ToLower(o.Game) {
		return fmt.Errorf("game %q: must be the name of one folder, such as %q", o.Game, folderName(o.Game))
	}
	return nil
}

func (o *Options) progress(stage string, total int64) io.Writer {
	if o.Progress == nil {
		return io.Discard
	}
	return o.Progress(stage, total)
}

// A file is as the archive describes it.
type file struct {
	Name string
	mode fs.FileMode
	size uint64
	open func() (io.ReadCloser, error)
}

// An entry is a file that is to be installed.
type entry struct {
	file     file
	name     string // clean, and in lower case
	game, to string // where it goes
}

// check returns the files that are worth having, and their bytes, or refuses the whole archive.
func check(files []file, limit int64) (entries []entry, total int64, err error) {
	if len(files) > MaxFiles {
		return nil, 0, fmt.Errorf("holds more than the limit of %d files", MaxFiles)
	}
	for _, f := range files {
		// Old archives are in a DOS code page, and some systems take only UTF-8.
		name := strings.ToLower(strings.ToValidUTF8(strings.ReplaceAll(f.Name, `\`, "/"), "_"))
		parts := strings.Split(name, "/")
		switch clean := path.Clean(name); {
		case slices.Contains(parts, ".."), !filepath.IsLocal(clean), strings.Contains(name, ":"), strings.ContainsFunc(name, unicode.IsControl):
			return nil, 0, fmt.Errorf("%q: is not a path inside the archive's own folder", f.Name)
		case f.mode.Type()&^fs.ModeDir != 0:
			return nil, 0, fmt.Errorf("%q: is a link or a device, not a file", f.Name)
		case f.size > uint64(limit-total):
			return nil, 0, fmt.Errorf("%q: would expand the archive past %d bytes, the limit for one of its size", f.Name, limit)
		case !f.mode.IsDir() && !strings.HasSuffix(name, "/") && clean != "." && !slices.ContainsFunc(parts, isLitter):
			entries, total = append(entries, entry{file: f, name: clean}), total+int64(f.size)
		}
	}
	return entries, total, nil
}

// isLitter reports whether a file or folder is one that the author's system left behind.
func isLitter(name string) bool {
	return slices.Contains([]string{"__macosx", ".ds_store", ".git", "thumbs.db", "desktop.ini"}, name) || strings.HasPrefix(name, "._")
}

// folderName returns a name in a form that every file system and the console take.
func folderName(name string) string {
	name = strings.Trim(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-.+", r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, name), "_.-+")
	if name == "" {
		return "mod"
	}
	return name
}

// isPlayers reports whether a file may be the player's own work, which no archive replaces.
func isPlayers(name string) bool {
	return path.Ext(name) == ".sav" || slices.Contains([]string{"config.cfg", "ironwail.cfg", "autoexec.cfg", "saved.cfg", "history.txt"}, name)
}

// unpack writes every file where no game looks, and only then moves them.
func (o *Options) unpack(ctx context.Context, entries []entry, total int64) (games []Game, err error) {
	var undo journal
	defer func() {
		if err != nil {
			err = errors.Join(err, undo.rollBack())
		}
	}()
	if err := undo.makeFolder(o.UserDir); err != nil {
		return nil, err
	}
	stage, err := os.MkdirTemp(o.UserDir, ".install-")
	if err != nil {
		return nil, err
	}
	undo.add(func() error { return os.RemoveAll(stage) })
	staged := func(i int) string { return filepath.Join(stage, fmt.Sprint(i)) }

	progress := o.progress("Unpacking", total)
	for i, e := range entries {
		if err := extract(ctx, e.file, staged(i), progress); err != nil {
			return nil, fmt.Errorf("%q: %w", e.file.Name, err)
		}
	}
	folders := map[string]string{}
	for i, e := range entries {
		if len(games) == 0 || games[len(games)-1].Name != e.game {
			games = append(games, Game{Name: e.game})
		}
		dir, name := path.Split(path.Join(e.game, e.to))
		if folders[dir] == "" {
			folders[dir] = vfs.Spell(o.UserDir, path.Clean(dir))
		}
		g, to := &games[len(games)-1], undo.spell(folders[dir], name)
		if _, missing := os.Lstat(to); missing == nil && isPlayers(e.to) {
			continue
		}
		replaced, err := undo.replace(staged(i), to)
		if err != nil {
			return nil, err
		}
		if g.Files++; replaced {
			g.Replaced++
		}
		if level, ok := strings.CutSuffix(name, ".bsp"); ok && path.Dir(e.to) == "maps" && !strings.HasPrefix(level, "b_") { // those are boxes of ammunition
			g.Maps = append(g.Maps, level)
		}
	}
	_ = os.RemoveAll(stage) // it holds only what was replaced, and all is in place
	return games, nil
}

func extract(ctx context.Context, f file, to string, progress io.Writer) error {
	in, err := f.open()
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.MultiWriter(out, progress, writerFunc(func() error { return context.Cause(ctx) })), in)
	return errors.Join(err, out.Close())
}

// A writerFunc is called for each write, and may end the copy.
type writerFunc func() error

func (f writerFunc) Write(p []byte) (int, error) { return len(p), f() }
