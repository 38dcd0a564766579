// Command light bakes a compiled level's lightmaps. See docs/mapping.md.
package main

import (
	"os"

	"github.com/temblor-engine/temblor/internal/mapc/light"
)

func main() { os.Exit(light.Main(os.Args[1:], os.Stdout, os.Stderr)) }
