package archive

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// File is one to be unpacked. Its name has forward slashes.
type File struct {
	Name string
	io.Reader
}

// Unpack writes files in a folder, and nowhere else, even by way of a link. If any
// name leads outside, or is taken and replace is not set, it writes none.
func Unpack(dir string, files []File, replace bool) error {
	for _, f := range files {
		if local, err := filepath.Localize(f.Name); err != nil || local == "." || strings.ContainsAny(f.Name, `\:`) {
			return fmt.Errorf("%q is not a path inside %s; nothing was written", f.Name, dir)
		} else if _, err := os.Lstat(filepath.Join(dir, local)); err == nil && !replace {
			return fmt.Errorf("%s is there already, and -force would replace it; nothing was written", filepath.Join(dir, local))
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, f := range files {
		if err := write(root, f); err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
	}
	return nil
}

func write(root *os.Root, f File) error {
	if err := root.MkdirAll(path.Dir(f.Name), 0o755); err != nil {
		return err
	}
	temp := fmt.Sprintf("%s.%d.tmp", f.Name, os.Getpid())
	out, err := root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, f)
	if err = errors.Join(err, out.Close()); err == nil {
		err = root.Rename(temp, f.Name)
	}
	if err != nil {
		return errors.Join(err, root.Remove(temp))
	}
	return nil
}
