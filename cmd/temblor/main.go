// Temblor plays Quake, serves it, or installs a mod. Run it with -help for its flags.
package main

import (
	"os"

	"github.com/temblor-engine/temblor/internal/host"
)

func main() {
	ctx, _ := host.OwnProcess()
	if status, ok := runSubcommand(ctx, os.Args[1:]); ok {
		os.Exit(status)
	}
	os.Exit(host.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
