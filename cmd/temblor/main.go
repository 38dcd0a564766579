// Temblor plays Quake, or serves it. Run it with -help for its flags.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/temblor-engine/temblor/internal/host"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends a program that the first could not
	os.Exit(host.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
