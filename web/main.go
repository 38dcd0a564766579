// Web builds Temblor for the browser, and serves it on this machine or writes it out.
//
//	go run ./web                       play at the address that it prints
//	go run ./web -o site               write files that any host can serve
//	go run ./web -o site -game mymod   the same, with a mod's loose files
//	go run ./web -o site ./mygame      the same, for a game that calls sdk.Run
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"time"

	"github.com/temblor-engine/temblor/web/site"
)

func main() {
	out := flag.String("o", "", "write the site to this `folder`, and do not serve it")
	game := flag.String("game", "", "a `folder` of a mod's loose files, which the site then plays")
	port := flag.Int("port", 8026, "to serve on; a browser keeps saves apart for each")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: web [-o FOLDER] [-game FOLDER] [-port N] [PACKAGE]\n\nPACKAGE is a game that calls sdk.Run; by default, the engine itself.")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*out, *port, site.Options{Package: cmp.Or(flag.Arg(0), site.Engine), GameDir: *game}); err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func run(out string, port int, o site.Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if out != "" {
		return site.Build(ctx, out, o)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "temblor-site")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	fmt.Println("Building...")
	if err := site.Build(ctx, dir, o); err != nil {
		return err
	}
	fmt.Printf("Play at http://%s/ and press Ctrl+C here to stop.\n", listener.Addr())
	server := &http.Server{Handler: http.FileServer(http.Dir(dir)), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
