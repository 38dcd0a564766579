package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A journal changes the disk in steps that it can take back.
type journal struct {
	undo     []func() error
	listings map[string]map[string]string // what each folder held at first, from lower case
}

func (j *journal) add(undo func() error) { j.undo = append(j.undo, undo) }

func (j *journal) rollBack() error {
	for _, undo := range slices.Backward(j.undo) {
		if err := undo(); err != nil { // going on could delete a file that has not been put back
			return fmt.Errorf("undoing the installation: %w", err)
		}
	}
	return nil
}

// spell returns the path of a file in a folder, in the letter case of one that is there.
func (j *journal) spell(dir, name string) string {
	if j.listings[dir] == nil {
		if j.listings == nil {
			j.listings = map[string]map[string]string{}
		}
		j.listings[dir] = map[string]string{}
		entries, _ := os.ReadDir(dir) // it may not exist yet
		for _, e := range entries {
			j.listings[dir][strings.ToLower(e.Name())] = e.Name()
		}
	}
	if spelt, ok := j.listings[dir][name]; ok {
		name = spelt
	}
	return filepath.Join(dir, name)
}

func (j *journal) makeFolder(dir string) error {
	if _, err := os.Stat(dir); err == nil || filepath.Dir(dir) == dir {
		return err
	}
	if err := j.makeFolder(filepath.Dir(filepath.Clean(dir))); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	j.add(func() error { return os.Remove(dir) })
	return nil
}

func (j *journal) rename(from, to string) error {
	err := os.Rename(from, to)
	if err == nil {
		j.add(func() error { return os.Rename(to, from) })
	}
	return err
}

// replace moves a file into place. One that was there is kept beside where the new one came from.
func (j *journal) replace(from, to string) (replaced bool, err error) {
	if info, missing := os.Lstat(to); missing != nil {
		err = j.makeFolder(filepath.Dir(to))
	} else if info.IsDir() {
		err = errors.New(to + ": is a folder, where the archive has a file")
	} else {
		replaced, err = true, j.rename(to, from+".old")
	}
	if err != nil {
		return false, err
	}
	return replaced, j.rename(from, to)
}
