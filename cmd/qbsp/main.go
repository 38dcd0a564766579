// Command qbsp compiles a .map file into a .bsp. See docs/mapping.md.
package main

import (
	"os"

	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
)

func main() { os.Exit(qbsp.Main(os.Args[1:], os.Stdout, os.Stderr)) }
