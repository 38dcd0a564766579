//go:build !js

package material

import (
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/temblor-engine/temblor/internal/vfs"
)

// quietTime is how long files must be left alone before they are read, as an editor saves in several steps.
const quietTime = 50 * time.Millisecond

// watcher notices changes to the loose files that builds have looked for, whether or not they were there.
type watcher struct {
	notify  *fsnotify.Watcher // nil until there is a folder to watch
	watched map[string]bool   // the game's folders that this build has asked for
	names   sync.Map          // each part of the files' paths, in lower case
	changed atomic.Pointer[time.Time]
}

// beginBuild has each folder looked for again, as it may have come or gone.
func (w *watcher) beginBuild() { clear(w.watched) }

// watch is called before a file is read, so that no change falls between.
func (w *watcher) watch(files *vfs.FS, name string) error {
	name, err := vfs.Clean(strings.ToLower(name))
	if err != nil {
		return nil // reading it will say so
	}
	for part := range strings.SplitSeq(name, "/") {
		w.names.Store(part, nil)
	}
	dir := path.Dir(name)
	if w.watched[dir] {
		return nil
	}
	if w.watched == nil {
		w.watched = map[string]bool{}
	}
	w.watched[dir] = true
	for _, place := range files.Places(dir) {
		if w.notify == nil {
			if w.notify, err = fsnotify.NewWatcher(); err != nil {
				return err
			}
			go w.listen(w.notify)
		}
		if err := w.notify.Add(place); err != nil {
			return err
		}
	}
	return nil
}

func (w *watcher) listen(notify *fsnotify.Watcher) {
	for open := true; open; {
		var matters bool
		select {
		case event, ok := <-notify.Events:
			name := strings.ToLower(filepath.Base(event.Name))
			_, known := w.names.Load(name)
			open, matters = ok, (known || path.Ext(name) == ".mtr") && event.Op != fsnotify.Chmod
		case _, open = <-notify.Errors:
			matters = true // events were lost
		}
		if open && matters {
			w.changed.Store(new(time.Now()))
		}
	}
}

// settled reports, once, that files have changed and then been left alone.
func (w *watcher) settled() bool {
	changed := w.changed.Load()
	return changed != nil && time.Since(*changed) >= quietTime && w.changed.CompareAndSwap(changed, nil)
}

func (w *watcher) close() {
	w.changed.Store(nil)
	if w.notify != nil {
		go w.notify.Close() //nolint:errcheck // Linux takes many milliseconds over it, and nothing depends on how it goes
		w.notify = nil
	}
}
