// Web measures the browser page in Chromium: its download, the time until the menu, the engine's
// share of a frame on a real level, and its memory over a long game.
//
//	go run ./bench/web -data librequake
package main

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/temblor-engine/temblor/internal/testenv/browser"
	"github.com/temblor-engine/temblor/web/site"
)

// probes run before the page's own scripts. All of a frame's work in the engine is inside its animation callback.
const probes = `
globalThis.frameTimes = [];
const request = requestAnimationFrame;
globalThis.requestAnimationFrame = (f) => request((t) => { const start = performance.now(); f(t); frameTimes.push(performance.now() - start); });
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...a) => { const r = await instantiate(...a); globalThis.memory = r.instance.exports.mem; return r; };
new MutationObserver(() => { if (document.getElementById("curtain")?.hidden) globalThis.menuAt ??= performance.now(); })
	.observe(document, { subtree: true, attributes: true });
`

func main() {
	data := flag.String("data", "", "a `folder` that holds LibreQuake's id1")
	chromium := flag.String("chromium", "chromium", "the browser's `program`")
	soft := flag.Bool("soft", false, "give the browser no WebGPU")
	minutes := flag.Float64("minutes", 10, "how long to play")
	width, height := flag.Int("width", 640, "of the page"), flag.Int("height", 404, "of the page")
	flag.Parse()
	p := browser.Open(*chromium, !*soft, *width, *height)
	err := run(p, *data, time.Duration(*minutes*float64(time.Minute)))
	if p.Close(); err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func run(p *browser.Page, data string, length time.Duration) error {
	if _, err := os.Stat(data); err != nil {
		return fmt.Errorf("-data: %w", err)
	}
	dir, err := os.MkdirTemp("", "temblor-site")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := site.Build(context.Background(), dir, site.Options{Package: site.Engine}); err != nil {
		return err
	}
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	p.Try(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probes})
		return err
	})

	p.Load(server.URL)
	engine, err := fs.Stat(os.DirFS(dir), "engine.bin")
	if err != nil {
		return err
	}
	fmt.Printf("download %.2f MB, of which the engine and its game are %.2f; the menu is up after %.2f s\n",
		browser.Eval[float64](p, `performance.getEntries().reduce((sum, e) => sum + (e.encodedBodySize ?? 0), 0)`)/1e6,
		float64(engine.Size())/1e6, browser.Eval[float64](p, "menuAt")/1000)

	browser.Eval[bool](p, "globalThis.old = true")
	p.Drop(data)
	p.Await(`!globalThis.old && globalThis.menuAt`)
	p.Run("map lq_e1m1\nwait\nwait\nwait\nwait\nwait\nwait\ngod\nimpulse 9")
	p.Run("alias fight \"impulse 9; +attack; +forward; +left\"; fight")
	const parts = 5
	for part := range parts {
		browser.Eval[int](p, "frameTimes.length = 0")
		time.Sleep(length / parts)
		report(p, (length / parts * time.Duration(part+1)).Round(time.Second))
		p.Run("fight")
	}
	for _, complaint := range p.Complaints() {
		fmt.Println("the browser said:", complaint)
	}
	return p.Err()
}

func report(p *browser.Page, after time.Duration) {
	times := browser.Eval[[]float64](p, "frameTimes")
	if slices.Sort(times); len(times) == 0 {
		return
	}
	var sum float64
	for _, t := range times {
		sum += t
	}
	fmt.Printf("after %6v: %5d frames; engine ms: mean %.2f, median %.2f, 99th percentile %.1f; WebAssembly memory %.0f MB, JavaScript heap %.0f MB\n",
		after, len(times), sum/float64(len(times)), times[len(times)/2], times[len(times)*99/100],
		browser.Eval[float64](p, "memory.buffer.byteLength")/1e6, browser.Eval[float64](p, "performance.memory.usedJSHeapSize")/1e6)
}
