// Package archive packs a folder as a PAK that every engine can read, checks
// one, and unpacks files without trusting their names.
package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/pak"
)

// MaxFiles is the most that the C engines take in one PAK.
const MaxFiles = 2048

// maxSize is where a PAK's offsets, which have a sign, run out.
const maxSize = 1 << 31

// checkNames returns what is wrong with a PAK's names, for some engine or some file system.
func checkNames(names []string) (err error) {
	if len(names) > MaxFiles {
		return fmt.Errorf("there are %d files, and engines take at most %d in one PAK", len(names), MaxFiles)
	}
	seen := map[string]string{}
	for _, name := range names {
		switch other, again := seen[strings.ToLower(name)]; {
		case len(name) > pak.MaxName:
			err = errors.Join(err, fmt.Errorf("%q has %d characters; the most is %d", name, len(name), pak.MaxName))
		case strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`\:"`, r) }):
			err = errors.Join(err, fmt.Errorf(`%q is not plain ASCII, or holds one of \ : "`, name))
		case !fs.ValidPath(name) || name == ".":
			err = errors.Join(err, fmt.Errorf("%q is not a path inside the game's folder", name))
		case again:
			err = errors.Join(err, fmt.Errorf("%q and %q are the same name", other, name))
		}
		seen[strings.ToLower(name)] = name
	}
	return err
}

// Pack writes a PAK of the files in a folder, in order of name, and returns those names.
// It leaves out what starts with a dot, and PAK files, which no engine reads from another.
func Pack(output, dir string) (names []string, err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s: is not a folder", dir)
	} else if err != nil {
		return nil, err
	}
	root := os.DirFS(dir)
	itself, _ := os.Stat(output)
	var size int64
	err = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && path.Base(name)[0] == '.'
		if hidden && err == nil && entry.IsDir() {
			return fs.SkipDir
		} else if err != nil || hidden || entry.IsDir() || strings.EqualFold(path.Ext(name), ".pak") {
			return err
		}
		info, err := fs.Stat(root, name)
		switch {
		case err != nil || itself != nil && os.SameFile(info, itself):
			return err
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is neither a file nor a real folder", name)
		}
		names, size = append(names, name), size+info.Size()
		return nil
	})
	switch {
	case err != nil:
	case names == nil:
		err = errors.New("holds no files")
	case size >= maxSize:
		err = fmt.Errorf("holds %d bytes, which is past a PAK's limit of 2 GiB", size)
	default:
		err = checkNames(names)
	}
	files := map[string][]byte{}
	for i := 0; i < len(names) && err == nil; i++ {
		files[names[i]], err = fs.ReadFile(root, names[i])
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	data, err := pak.Encode(files)
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	return names, atomicfile.Write(output, data)
}

// PAK is an open archive.
type PAK struct {
	*os.File
	Entries []pak.Entry
	size    int64
}

// Open reads an archive's directory.
func Open(name string) (*PAK, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	p := &PAK{File: file}
	if p.size, err = file.Seek(0, io.SeekEnd); err == nil {
		p.Entries, err = pak.Directory(name, file, p.size)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return p, nil
}

// Check reads every file, and holds the names to the rules that Pack does.
func (p *PAK) Check() error {
	var names []string
	for _, e := range p.Entries {
		names = append(names, e.Name)
	}
	err := checkNames(names)
	if err == nil {
		_, err = io.Copy(io.Discard, io.NewSectionReader(p, 0, p.size))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.Name(), err)
	}
	return nil
}

// MaxGrowth is how many times its own size an archive may unpack to. Entries may share their bytes.
const MaxGrowth = 16

// Files returns what is in the archive, for Unpack. Of two files of one name, engines read the first.
func (p *PAK) Files() (files []File, err error) {
	var total int64
	seen := map[string]bool{}
	for _, e := range p.Entries {
		if name := strings.ReplaceAll(e.Name, `\`, "/"); !seen[name] {
			files, total, seen[name] = append(files, File{name, io.NewSectionReader(p, e.Offset, e.Size)}), total+e.Size, true
		}
	}
	if total > MaxGrowth*p.size {
		return nil, fmt.Errorf("%s: would unpack to %d bytes, over %d times its size", p.Name(), total, MaxGrowth)
	}
	return files, nil
}
