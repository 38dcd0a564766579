// Temblor plays Quake, or serves it. Run it with -help for its flags.
package main

import (
	"os"

	"github.com/temblor-engine/temblor/internal/host"
)

func main() {
	ctx, _ := host.OwnProcess()
	os.Exit(host.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
