// Command bspdiag inspects and compares compiled levels. See docs/mapping.md.
package main

import (
	"os"

	"github.com/temblor-engine/temblor/internal/mapc/diag"
)

func main() { os.Exit(diag.Main(os.Args[1:], os.Stdout, os.Stderr)) }
