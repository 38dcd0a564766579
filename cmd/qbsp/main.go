// Command qbsp compiles a .map file into a .bsp. See docs/mapping.md.
package main

import (
	"os"
	"runtime/debug"

	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
)

func main() {
	debug.SetGCPercent(50) // a quarter less memory at the peak, for a little more time
	os.Exit(qbsp.Main(os.Args[1:], os.Stdout, os.Stderr))
}
