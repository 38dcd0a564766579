package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/game/internal/thin"
)

const (
	archiveName = "game.zip"
	sizeLimit   = 4_000_000 // every download of the engine carries it
)

// pack compresses a game, and keeps the hash of its sources as the archive's comment.
func pack(game files, hash string) ([]byte, error) {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(game)) {
		if err := thin.Add(z, name, game); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(z.SetComment(hash), z.Close()); err != nil {
		return nil, err
	}
	if out.Len() > sizeLimit {
		return nil, fmt.Errorf("%s would have %d bytes; the limit is %d", archiveName, out.Len(), sizeLimit)
	}
	return out.Bytes(), nil
}

// hashSources sums up what the game is made from. The compiler and the map
// tools are left out: a game that they built before a change is still good.
func hashSources(game fs.FS) (string, error) {
	sum := sha256.New()
	for _, root := range []string{"quake.rc", "art", "generate", "glprogs", "internal", "logic", "maps", "materials"} {
		err := fs.WalkDir(game, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && entry.Name() == "testdata":
				return fs.SkipDir
			case !slices.Contains([]string{".go", ".map", ".rc", ".txt", ".mtr", ".vert", ".frag"}, path.Ext(name)) || strings.HasSuffix(name, "_test.go"):
				return nil
			}
			text, err := fs.ReadFile(game, name)
			sum.Write(fmt.Appendf(nil, "%s %x\n", name, sha256.Sum256(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))))
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}
