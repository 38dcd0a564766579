// Package crash leaves a report when the process dies of a fault of its own.
//
// A deferred recover sees the panics of one goroutine, and never a fault in a
// driver or the runtime. Go's runtime will copy its last words to a file, but
// runs no code of ours first. So the report is begun while all is well, is kept
// up to date, and is removed at a clean exit. The C engine has no counterpart.
package crash

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"
)

const (
	prefix = "crash-"
	// A report has this ending until the player has been told of it.
	unseen = ".new.txt"
	// endOfHeading is a report's last line until the runtime adds to it.
	endOfHeading = "\nIf nothing follows, the program is still running or was stopped from outside.\n\n"
)

// Report is the one that this process will leave if it crashes.
type Report struct {
	mu      sync.Mutex
	file    *os.File
	program string
}

// Begin starts a report in dir, for a program of that name and version. It replaces any other crash output of the process.
func Begin(dir, version string) (*Report, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(dir, prefix+time.Now().Format("20060102-150405")+"-*"+unseen)
	if err != nil {
		return nil, err
	}
	claim(file)
	r := &Report{file: file, program: fmt.Sprintf("%s%s\n%s on %s/%s\n", version, revision(), runtime.Version(), runtime.GOOS, runtime.GOARCH)}
	if err := errors.Join(r.Note(""), debug.SetCrashOutput(file, debug.CrashOptions{})); err != nil {
		r.Withdraw()
		return nil, err
	}
	return r, nil
}

func revision() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return " (" + info.Main.Path + " " + info.Main.Version + ")"
	}
	return ""
}

// Note replaces the lines that say what the program is doing.
func (r *Report) Note(lines string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, err := r.file.Seek(0, io.SeekStart); err != nil { // the runtime writes from wherever we stop
		return err
	}
	n, err := r.file.WriteString(r.program + lines + endOfHeading)
	return errors.Join(err, r.file.Truncate(int64(n)))
}

// Withdraw removes the report. It must not be deferred, or a panic would call it.
func (r *Report) Withdraw() {
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	_ = r.file.Close()
	_ = os.Remove(r.file.Name()) // if it stays, Collect removes it
}

// Collect returns the reports in dir that it has not returned before, and removes those of processes that were only killed.
func Collect(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // with no folder there has been no crash
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		if !strings.HasPrefix(e.Name(), prefix) || !strings.HasSuffix(e.Name(), unseen) || claimed(path) {
			continue
		}
		text, err := os.ReadFile(path)
		if _, stack, _ := bytes.Cut(text, []byte(endOfHeading)); err == nil && len(stack) == 0 {
			_ = os.Remove(path)
		} else if seen := strings.TrimSuffix(path, unseen) + ".txt"; os.Rename(path, seen) == nil {
			paths = append(paths, seen)
		}
	}
	return paths
}
