//go:build linux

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
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/temblor-engine/temblor/internal/testenv/browser"
	"github.com/temblor-engine/temblor/web/site"
)

// probes run before the page's own scripts. They count the frames that are shown, since the engine lets a refresh pass when the GPU is behind.
const probes = `
globalThis.shown = 0;
for (const [owner, name] of [[globalThis.GPUCanvasContext?.prototype ?? {}, "getCurrentTexture"], [CanvasRenderingContext2D.prototype, "putImageData"]]) {
	const call = owner[name];
	owner[name] = function (...a) { shown++; return call.apply(this, a); };
}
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
	p.Try(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
		return err
	})
	const parts = 5
	for part := range time.Duration(parts) {
		frames, seconds := progress(p)
		time.Sleep(length / parts)
		framesNow, secondsNow := progress(p)
		fmt.Printf("after %6v: %5.0f frames of %.2f CPU ms; WebAssembly memory %.0f MB, JavaScript heap %.0f MB\n",
			(length / parts * (part + 1)).Round(time.Second), framesNow-frames, 1000*(secondsNow-seconds)/(framesNow-frames),
			browser.Eval[float64](p, "memory.buffer.byteLength")/1e6, browser.Eval[float64](p, "performance.memory.usedJSHeapSize")/1e6)
		p.Run("fight")
	}
	for _, complaint := range p.Complaints() {
		fmt.Println("the browser said:", complaint)
	}
	return p.Err()
}

// progress returns the frames shown, and the CPU time of the page's thread: the engine's, and the browser's on its behalf.
func progress(p *browser.Page) (frames, seconds float64) {
	p.Try(func(ctx context.Context) error {
		result, err := chromedp.Call(ctx, performance.GetMetrics, cdp.Empty{})
		for _, m := range result.Metrics {
			if m.Name == "TaskDuration" {
				seconds = m.Value
			}
		}
		return err
	})
	return browser.Eval[float64](p, "shown"), seconds
}
