package material

import "github.com/temblor-engine/temblor/internal/vfs"

// watcher notices nothing in a browser, where no editor can reach the files.
type watcher struct{}

func (*watcher) beginBuild()                 {}
func (*watcher) watch(*vfs.FS, string) error { return nil }
func (*watcher) settled() bool               { return false }
func (*watcher) close()                      {}
