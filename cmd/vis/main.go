// Command vis adds to a compiled level which of its parts can see each other. See docs/mapping.md.
package main

import (
	"os"

	"github.com/temblor-engine/temblor/internal/mapc/vis"
)

func main() { os.Exit(vis.Main(os.Args[1:], os.Stdout, os.Stderr)) }
