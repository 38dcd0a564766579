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

	"github.com/temblor-engine/temblor/internal/format/pak"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// A browser keeps what the player has brought and what the player has made in these two folders.
const (
	gamesFolder = "games"
	userFolder  = "user"
)

// exportMark is the comment by which an archive from Export is known.
const exportMark = "Temblor's browser files, version 1"

// The folders for a mod that comes with no name, and for maps that come when there is no Quake to put them in.
const looseMod, looseMaps = "my_mod", "my_maps"

// Stage checks what has been dropped on the page, and lays it out in the folder to, as it would be
// under root, which it only reads. It returns the game to play, or "" for whichever was being played.
func Stage(ctx context.Context, dropped, to, root string) (play string, err error) {
	entries, err := os.ReadDir(dropped)
	if err != nil {
		return "", err
	}
	o := Options{UserDir: filepath.Join(to, gamesFolder)}
	var games []Game
	for _, e := range entries {
		var more []Game
		if e.Type().IsRegular() && strings.EqualFold(path.Ext(e.Name()), ".zip") {
			if more, err = stageZip(ctx, filepath.Join(dropped, e.Name()), to, o); err != nil {
				return "", fmt.Errorf("%s: %w", e.Name(), err)
			}
		}
		games = append(games, more...)
	}
	loose, err := stageLoose(ctx, dropped, o)
	if err != nil {
		return "", err
	}
	for _, g := range append(games, loose...) {
		if play != vfs.BaseGame { // a whole Quake folder starts as Quake
			play = g.Name
		}
	}
	if err := checkPaks(o.UserDir); err != nil {
		return "", err
	}
	return settleBase(o.UserDir, filepath.Join(root, gamesFolder), play)
}

// stageZip removes the archive, which leaves what is loose.
func stageZip(ctx context.Context, name, to string, o Options) (games []Game, err error) {
	file, size, err := openSized(name)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close(), os.Remove(name)) }()
	if archive, err := zip.NewReader(file, size); err == nil && archive.Comment == exportMark {
		return nil, restore(archive, size, to)
	}
	return Zip(ctx, filepath.Base(name), file, size, o)
}

func stageLoose(ctx context.Context, dropped string, o Options) ([]Game, error) {
	entries, err := os.ReadDir(dropped)
	if len(entries) == 0 {
		return nil, err
	}
	for _, e := range entries {
		if strings.EqualFold(path.Ext(e.Name()), ".pak") {
			names, err := pakNames(dropped, e.Name())
			if err != nil {
				return nil, err
			} else if slices.Contains(names, paletteFile) || slices.Contains(names, "gfx/pop.lmp") {
				o.Game = vfs.BaseGame
			}
		}
	}
	games, err := Folder(ctx, looseMod, os.DirFS(dropped), o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", entries[0].Name(), err)
	}
	return games, nil
}

func openSized(name string) (*os.File, int64, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, err
	}
	file, err := os.Open(name)
	return file, info.Size(), err
}

// paletteFile is in every base game, and in few mods.
const paletteFile = "gfx/palette.lmp"

func pakNames(dir, name string) (names []string, err error) {
	file, size, err := openSized(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	entries, err := pak.Directory(name, file, size)
	for _, e := range entries {
		names = append(names, strings.ToLower(e.Name))
	}
	return names, err
}

func checkPaks(games string) error {
	paks, _ := fs.Glob(os.DirFS(games), "*/*.pak") // the pattern is sound
	for _, name := range paks {
		if _, err := pakNames(games, name); err != nil {
			return err
		}
	}
	return nil
}

// settleBase keeps out an id1 that could not start, since every mod would then be laid over it.
func settleBase(games, kept, play string) (string, error) {
	base := filepath.Join(games, vfs.BaseGame)
	if _, err := os.Stat(base); err != nil || hasPalette(games) || hasPalette(kept) {
		return play, nil //nolint:nilerr // no id1 was brought
	}
	if paks, _ := fs.Glob(os.DirFS(base), "*.pak"); len(paks) > 0 {
		return "", fmt.Errorf("%s: is only a part of Quake; bring pak0.pak with it", paks[0])
	}
	return looseMaps, os.Rename(base, filepath.Join(games, looseMaps))
}

func hasPalette(games string) bool {
	files, err := vfs.Mount(vfs.Options{Base: os.DirFS(games)})
	if err != nil {
		return false
	}
	defer files.Close()
	_, ok := files.Find(paletteFile)
	return ok
}

// Export writes all that a browser keeps under root as one archive, which Stage takes back.
// It does not compress: that would hold up the page for many seconds.
func Export(name, root string) error {
	out, err := os.Create(name)
	if err != nil {
		return err
	}
	w, files := zip.NewWriter(out), os.DirFS(root)
	add := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		in, err := files.Open(name)
		if err != nil {
			return err
		}
		defer in.Close()
		to, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = io.Copy(to, in)
		}
		return err
	}
	return errors.Join(w.SetComment(exportMark), fs.WalkDir(files, gamesFolder, add), fs.WalkDir(files, userFolder, add), w.Close(), out.Close())
}

func restore(archive *zip.Reader, size int64, to string) error {
	left := uint64(size)
	for _, f := range archive.File {
		if top, _, _ := strings.Cut(f.Name, "/"); top != gamesFolder && top != userFolder || !fs.ValidPath(f.Name) || !f.Mode().IsRegular() || f.UncompressedSize64 > left {
			return fmt.Errorf("%q: is not as the page exported it", f.Name)
		}
		left -= f.UncompressedSize64
	}
	return os.CopyFS(to, archive)
}
