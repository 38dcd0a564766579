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

// Install unpacks a zip file, or one at an http or https address.
func Install(ctx context.Context, source string, o Options) ([]Game, error) {
	if o.Progress == nil {
		o.Progress = func(string, int64) io.Writer { return io.Discard }
	}
	if o.Game != "" && folderName(o.Game) != strings.ToLower(o.Game) {
		return nil, fmt.Errorf("game %q: must be the name of one folder, such as %q", o.Game, folderName(o.Game))
	}
	games, err := o.install(ctx, source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return games, nil
}

func (o *Options) install(ctx context.Context, source string) ([]Game, error) {
	file, name := source, filepath.Base(source)
	if isAddress(source) {
		temporary, err := os.CreateTemp("", "temblor-*.zip")
		if err != nil {
			return nil, err
		}
		defer os.Remove(temporary.Name()) //nolint:errcheck // the system clears what is left there
		name, err = o.download(ctx, source, temporary)
		if err = errors.Join(err, temporary.Close()); err != nil {
			return nil, err
		}
		file = temporary.Name()
	}
	info, err := os.Stat(file)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	archive, err := zip.OpenReader(file)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // of which check says more
		return nil, fmt.Errorf("is not a zip archive, or is cut short: %w", err)
	}
	defer archive.Close()
	entries, total, err := check(archive.File, info.Size())
	if err != nil {
		return nil, err
	}
	if entries, err = plan(entries, folderName(strings.TrimSuffix(name, path.Ext(name))), strings.ToLower(o.Game)); err != nil {
		return nil, err
	}
	return o.unpack(ctx, entries, total)
}

// An entry is a file of the archive.
type entry struct {
	file     *zip.File
	name     string // clean, and in lower case
	game, to string // where it goes
}

// check returns the files that are worth having, and their bytes, or refuses the whole archive.
func check(files []*zip.File, size int64) (entries []entry, total int64, err error) {
	const encrypted = 1
	if len(files) > MaxFiles {
		return nil, 0, fmt.Errorf("holds %d files; the limit is %d", len(files), MaxFiles)
	}
	limit := min(freeExpansion+MaxExpansion*size, MaxUnpacked)
	for _, f := range files {
		// Old archives are in a DOS code page, and some systems take only UTF-8.
		name := strings.ToLower(strings.ToValidUTF8(strings.ReplaceAll(f.Name, `\`, "/"), "_"))
		parts := strings.Split(name, "/")
		switch clean := path.Clean(name); {
		case slices.Contains(parts, ".."), !filepath.IsLocal(clean), strings.Contains(name, ":"), strings.ContainsFunc(name, unicode.IsControl):
			return nil, 0, fmt.Errorf("%q: is not a path inside the archive's own folder", f.Name)
		case f.Mode().Type()&^fs.ModeDir != 0:
			return nil, 0, fmt.Errorf("%q: is a link or a device, not a file", f.Name)
		case f.Flags&encrypted != 0:
			return nil, 0, fmt.Errorf("%q: needs a password", f.Name)
		case f.UncompressedSize64 > uint64(limit-total):
			return nil, 0, fmt.Errorf("%q: would expand an archive of %d bytes to more than %d", f.Name, size, limit)
		case !f.Mode().IsDir() && !strings.HasSuffix(name, "/") && !slices.ContainsFunc(parts, isLitter):
			entries, total = append(entries, entry{file: f, name: clean}), total+int64(f.UncompressedSize64)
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

	progress := o.Progress("Unpacking", total)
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

// extract relies on package zip to stop at a file's stated size, and to check its sum.
func extract(ctx context.Context, f *zip.File, to string, progress io.Writer) error {
	in, err := f.Open()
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
