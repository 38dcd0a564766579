package parser

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Source supplies files by names that have forward slashes and are relative to
// the progs.src. It returns the name as the file itself spells it. An editor
// can wrap one to put its unsaved text in.
type Source func(name string) (trueName, text string, err error)

// Dir returns the Source for a folder. Mods come from Windows, so where no file
// has a name exactly, one that differs in letter case will do.
func Dir(dir string) Source {
	return func(name string) (string, string, error) {
		text, err := readFile(onDisk(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			if name, err = matchCase(dir, name); err == nil {
				text, err = readFile(onDisk(dir, name))
			}
		}
		return name, text, err
	}
}

func onDisk(dir, name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

func readFile(name string) (string, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a plain file")
	case info.Size() > MaxSourceBytes:
		return "", fmt.Errorf("it is over the limit of %d MiB", MaxSourceBytes>>20)
	}
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	var text strings.Builder
	text.Grow(int(info.Size()))
	_, err = io.CopyBuffer(&text, io.LimitReader(f, info.Size()), make([]byte, 4096))
	return text.String(), err
}

func matchCase(dir, name string) (string, error) {
	found := ""
	for part := range strings.SplitSeq(name, "/") {
		if _, err := os.Stat(onDisk(dir, path.Join(found, part))); err != nil {
			entries, _ := os.ReadDir(onDisk(dir, found)) // an unreadable folder matches nothing
			var matches []string
			for _, entry := range entries {
				if strings.EqualFold(entry.Name(), part) {
					matches = append(matches, entry.Name())
				}
			}
			if len(matches) == 0 {
				return "", fs.ErrNotExist
			}
			if len(matches) > 1 {
				return "", fmt.Errorf("it could be %s", strings.Join(matches, " or "))
			}
			part = matches[0]
		}
		found = path.Join(found, part)
	}
	return found, nil
}

// plainText returns a file's text without a byte order mark, with line feeds to end its lines.
func plainText(text string) (string, error) {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return "", errors.New("it is UTF-16; save it as UTF-8 or ANSI")
	}
	if strings.Contains(strings.TrimRight(text, "\x00"), "\x00") {
		return "", errors.New("it holds NUL bytes, so it is not 8-bit text")
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return strings.TrimPrefix(text, "\xef\xbb\xbf"), nil
}
