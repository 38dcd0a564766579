// Light bakes a compiled level's lightmaps. Run it with -help for its flags.
package main

import (
	"os"

	"github.com/temblor-engine/temblor/internal/mapc/light"
)

func main() { os.Exit(light.Main(os.Args[1:], os.Stdout, os.Stderr)) }
