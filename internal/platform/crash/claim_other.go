//go:build !unix

package crash

import "os"

// Windows will neither remove nor rename a file that a process has open, so that is claim enough.

func claim(*os.File) {}

func claimed(string) bool { return false }
