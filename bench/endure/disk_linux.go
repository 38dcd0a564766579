package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// checkDisk runs spoilDisk where its mounts are seen by no one else, and end with it.
func checkDisk(dir string) (string, error) {
	cmd := as("mounter", dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	out, err := run(cmd)
	if err != nil && cmd.Process == nil || strings.HasPrefix(out, errNoMounts.Error()) {
		return "", errors.Join(errNoMounts, err)
	}
	return strings.TrimSpace(out), err
}

// spoilDisk puts the user directory on a small disk of its own, and then makes that useless in one way after another.
func spoilDisk(dir string) error {
	const size, page = 1 << 20, 4096
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, fmt.Sprint("size=", size)); err != nil {
		return fmt.Errorf("%w: %w", errNoMounts, err)
	}
	earlier, _, err := written(dir, earlierScript)
	if err != nil {
		return err
	}
	ballast := filepath.Join(dir, "ballast")
	if err := os.WriteFile(ballast, make([]byte, size), 0o600); !errors.Is(err, syscall.ENOSPC) {
		return errors.Join(errors.New("the disk did not fill"), err)
	}
	filled, err := os.Stat(ballast)
	if err != nil {
		return err
	}
	const save, config, demo, start = "Can't save a.sav", "settings were not kept", "d.dem", "cannot be written to"
	for _, c := range []struct {
		state string
		spoil func() error
		cause syscall.Errno
		told  []string
	}{
		{"full", func() error { return nil }, syscall.ENOSPC, []string{start, save, config, demo}},
		// One page goes to the crash report. In the other, a file can be begun.
		{"nearly full", func() error { return os.Truncate(ballast, filled.Size()-2*page) }, syscall.ENOSPC, []string{save, config}},
		{"read-only", func() error { return syscall.Mount("", dir, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, "") }, syscall.EROFS, []string{start, save, config, demo}},
	} {
		if err := c.spoil(); err != nil {
			return err
		}
		files, said, err := written(dir, laterScript+" +record d"+waits(200)+"+stop +load a")
		if err != nil {
			return fmt.Errorf("%s: %w", c.state, err)
		}
		entries, _ := os.ReadDir(gameDir(dir))
		if !maps.Equal(files, earlier) || len(entries) != len(earlier) || !strings.Contains(said, "Loading game") {
			return fmt.Errorf("%s: the earlier files are not as they were, among %v:\n%s", c.state, entries, said)
		}
		for _, news := range c.told {
			if !hasLineWith(said, news, c.cause.Error()) {
				return fmt.Errorf("%s: no line has %q and %q:\n%s", c.state, news, c.cause.Error(), said)
			}
		}
		fmt.Printf("disk: %s: the earlier files are whole, nothing is left beside them, and the player is told why\n", c.state)
	}
	return nil
}

func hasLineWith(text, a, b string) bool {
	for line := range strings.Lines(text) {
		if strings.Contains(line, a) && strings.Contains(line, b) {
			return true
		}
	}
	return false
}
