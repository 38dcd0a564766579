// Parity finds where two runs of a game part ways. See docs/parity.md.
package main

import (
	"os"

	"github.com/temblor-engine/temblor/internal/parity"
)

func main() { os.Exit(parity.Main(os.Args[1:], os.Stdout, os.Stderr)) }
