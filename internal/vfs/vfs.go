// Package vfs finds game files.
//
// A game is a folder of loose files and numbered PAK archives, and a mod is a
// game laid over another. All of them make one stack, the search path, and a
// name means the topmost file that has it, so a mod need hold only what it
// changes. Names match in any letter case and cannot lead out of the stack.
// Its counterpart in the C engine is the second half of common.c.
package vfs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// BaseGame is the game under every mod.
const BaseGame = "id1"

// BuiltinGame takes its place when the engine's own game is played.
const BuiltinGame = "builtin"

// FallbackRank is the rank of a file that no game has.
const FallbackRank = -1

// MaxFileSize is the size of the largest file that Read returns.
const MaxFileSize = 1 << 30

// Options say what to put on the search path.
type Options struct {
	Base     fs.FS    // holds a folder for each game
	BaseName string   // what to call Base in messages
	UserDir  string   // holds the player's own folder for each game; with none, nothing can be written
	Mods     []string // lowest first
	Engine   fs.FS    // the engine's own files, which go just above the base game's first archive
	Builtin  fs.FS    // if not nil, the files of BuiltinGame, and BaseGame is not used
	Fallback fs.FS    // files to use if no game has them
	Own      fs.FS    // if not nil, a game that the program carries, which goes under Mods
	OwnName  string   // its name, and so its folder in UserDir
	Top      fs.FS    // loose files that hide those of every game
}

// FS is a search path. It is safe for concurrent use.
type FS struct {
	layers  []layer // lowest first
	games   []string
	userDir string
	home    int // the rank of the game that mods are laid over
}

type layer struct {
	source
	label string
	rank  int
}

// A source is a folder or an archive. The names it is given are valid and clean.
type source interface {
	open(name string) (io.ReadSeekCloser, int64, error)
	list(dir string) []string
	close() error
}

// File is the contents of a game file.
type File struct {
	Name string
	Data []byte
	// Rank is the height of the file's game in the stack. A file that goes with
	// another, as a .lit with its map, counts only if its rank is no lower.
	Rank int
}

// Mount builds a search path.
func Mount(o Options) (*FS, error) {
	f := new(FS)
	if err := f.Remount(o); err != nil {
		return nil, err
	}
	return f, nil
}

// Remount replaces the search path, or on an error leaves it as it was. Nothing else may use f meanwhile.
func (f *FS) Remount(o Options) error {
	var next FS
	base := BaseGame
	if o.Fallback != nil {
		next.layers = append(next.layers, layer{newFolder(o.Fallback, "."), "(built-in logic)", FallbackRank})
	}
	if o.Builtin != nil {
		base, next.layers = BuiltinGame, append(next.layers, layer{newFolder(o.Builtin, "."), "(built-in game)", 0})
	}
	games := []string{base}
	if o.Own != nil {
		games, next.home = append(games, o.OwnName), 1
	}
	for _, game := range append(games, o.Mods...) {
		if next.HasGame(game) {
			continue
		}
		if err := next.addGame(o, game); err != nil {
			return errors.Join(err, next.Close())
		}
	}
	if o.Top != nil {
		next.layers = append(next.layers, layer{newFolder(o.Top, "."), "(work in progress)", len(next.games) - 1})
	}
	if o.Base != nil {
		next.addTranslations(o)
	}
	old := *f
	*f = next
	return old.Close()
}

func (f *FS) addGame(o Options, game string) error {
	if name, err := Clean(game); err != nil || name != game || strings.Contains(game, "/") {
		return fmt.Errorf("game %q: must be the name of one folder, not a path", game)
	}
	rank, first := len(f.games), len(f.layers)
	f.games = append(f.games, game)
	found := false
	var err error
	if o.Own != nil && game == o.OwnName {
		found, err = f.addFolder(newFolder(o.Own, "."), "("+game+")", rank)
	} else if o.Base != nil {
		found, err = f.addFolder(newFolder(o.Base, game), filepath.Join(o.BaseName, game), rank)
	}
	if err != nil {
		return err
	}
	if rank == 0 && o.Engine != nil {
		f.layers = slices.Insert(f.layers, min(first+2, len(f.layers)), layer{newFolder(o.Engine, "."), "(engine)", rank})
	}
	if o.UserDir != "" {
		own := newFolder(os.DirFS(o.UserDir), game)
		f.userDir = filepath.Join(o.UserDir, own.realName())
		inUserDir, err := f.addFolder(own, f.userDir, rank)
		if err != nil {
			return err
		}
		found = found || inUserDir
	}
	if !found && rank > 0 {
		return fmt.Errorf("game %q: there is no such folder in %s", game, o.BaseName)
	}
	return nil
}

// addFolder stacks a folder's loose files and then its archives, and reports whether it exists.
func (f *FS) addFolder(dir *folder, label string, rank int) (bool, error) {
	f.layers = append(f.layers, layer{dir, label, rank})
	for i := 0; ; i++ {
		name := fmt.Sprintf("pak%d.pak", i)
		archive, err := openArchive(dir, name, filepath.Join(label, name))
		if errors.Is(err, fs.ErrNotExist) {
			return dir.exists(), f.addZips(dir, label, rank)
		} else if err != nil {
			return false, err
		}
		f.layers = append(f.layers, layer{archive, filepath.Join(label, name), rank})
	}
}

// addZips stacks a folder's pk3 archives, in order of name.
func (f *FS) addZips(dir *folder, label string, rank int) error {
	for _, name := range slices.Sorted(slices.Values(dir.list("."))) {
		if strings.HasSuffix(name, ".pk3") {
			archive, err := openZip(dir, name, filepath.Join(label, name), "")
			if err != nil {
				return err
			}
			f.layers = append(f.layers, layer{archive, filepath.Join(label, name), rank})
		}
	}
	return nil
}

// addTranslations puts those of the re-release, which lie beside its games, at the bottom.
func (f *FS) addTranslations(o Options) {
	const name = "QuakeEX.kpf"
	label := filepath.Join(o.BaseName, name)
	if archive, err := openZip(newFolder(o.Base, "."), name, label, "localization/"); err == nil { // without it the game still plays
		f.layers = slices.Insert(f.layers, 0, layer{archive, label, 0})
	}
}

// Close releases the archives.
func (f *FS) Close() (err error) {
	for _, l := range f.layers {
		err = errors.Join(err, l.close())
	}
	return err
}

// Games returns the games on the search path, lowest first.
func (f *FS) Games() []string { return f.games }

// HasGame reports whether a game is on the search path.
func (f *FS) HasGame(game string) bool {
	return slices.ContainsFunc(f.games, func(g string) bool { return strings.EqualFold(g, game) })
}

// IsMissionPack reports whether the game sends the active weapon as a bit's number, not as a mask.
func (f *FS) IsMissionPack() bool {
	return f.HasGame("hipnotic") || f.HasGame("rogue") || f.HasGame("quoth")
}

// Path names the layers, topmost first.
func (f *FS) Path() (labels []string) {
	for _, l := range slices.Backward(f.layers) {
		labels = append(labels, l.label)
	}
	return labels
}

// Clean returns a game file's name with forward slashes, or an error if it leads out of the game's folder.
func Clean(name string) (string, error) {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if clean == "." || clean == ".." || strings.HasPrefix(clean, "../") || clean[0] == '/' || strings.ContainsAny(clean, ":\x00") {
		return "", fmt.Errorf("%q: is not a path inside the game's folder: %w", name, fs.ErrNotExist)
	}
	return clean, nil
}

// Reader is an open game file.
type Reader struct {
	io.ReadSeekCloser
	Size int64
	Rank int // as File's
}

// Open opens a file for streaming. If there is none, the error is fs.ErrNotExist.
func (f *FS) Open(name string) (*Reader, error) {
	clean, err := Clean(name)
	if err != nil {
		return nil, err
	}
	for _, l := range slices.Backward(f.layers) {
		r, size, err := l.open(clean)
		if err == nil {
			return &Reader{r, size, l.rank}, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", l.label, err)
		}
	}
	return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

// Read returns a whole file. If there is none, the error is fs.ErrNotExist.
func (f *FS) Read(name string) (File, error) {
	r, err := f.Open(name)
	if err != nil {
		return File{}, err
	}
	defer r.Close()
	if r.Size > MaxFileSize {
		return File{}, fmt.Errorf("%s: has %d bytes; the limit is %d", name, r.Size, MaxFileSize)
	}
	data := make([]byte, r.Size)
	if _, err := io.ReadFull(r, data); err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	return File{name, data, r.Rank}, nil
}

// Find returns the rank of a file, and whether it exists.
func (f *FS) Find(name string) (rank int, ok bool) {
	r, err := f.Open(name)
	if err != nil {
		return 0, false
	}
	defer r.Close()
	return r.Rank, true
}

// List returns the files in a folder ("." for the top) whose names end in suffix:
// without folder or suffix, in lower case, in order.
func (f *FS) List(dir, suffix string) (names []string) {
	for _, l := range f.layers {
		for _, name := range l.list(strings.ToLower(dir)) {
			if stem, ok := strings.CutSuffix(name, suffix); ok {
				names = append(names, stem)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
