// Temblor plays Quake, or serves it. Run it with -help for its flags.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/temblor-engine/temblor/internal/host"
)

func main() {
	// A level is large slices with no pointers, which cost little to collect
	// around. By default the GPU library's garbage would grow to match them.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(25)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends a program that the first could not
	os.Exit(host.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
