//go:build linux

// Package browser drives the web page in a real Chromium, as a player would, for tests and benchmarks.
package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// patience is generous, since a busy machine may be drawing WebGPU in software.
const patience = 2 * time.Minute

// Page is a browser with a fresh profile and one tab. After its first failure every method does nothing, and Err says why.
type Page struct {
	context.Context //nolint:containedctx // it is how chromedp names a tab
	Close           func()
	err             error

	mutex      sync.Mutex
	console    strings.Builder
	complaints []string
}

// Open starts Chromium. With webGPU it has an adapter, in software if need be; without, it has none.
func Open(program string, webGPU bool, width, height int) *Page {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	if webGPU {
		options = append(options, chromedp.Flag("enable-unsafe-webgpu", true), chromedp.Flag("enable-features", "Vulkan"),
			chromedp.Flag("use-vulkan", "swiftshader"), chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("use-webgpu-adapter", "swiftshader"))
	} else {
		options = append(options, chromedp.DisableGPU)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(allocator)
	p := &Page{Context: tab, Close: func() { _ = chromedp.Cancel(tab); closeTab(); stop() }}
	go p.listen(chromedp.Console(tab))
	p.Resize(width, height)
	p.Try(func(ctx context.Context) error { // a headless page never has the focus otherwise
		_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
		return err
	})
	return p
}

func (p *Page) listen(messages func(func(chromedp.ConsoleMessage, error) bool)) {
	for m, err := range messages {
		if err != nil {
			return
		}
		p.mutex.Lock()
		if m.Type == chromedp.ConsoleDebug {
			p.console.WriteString(m.Text + "\n")
		} else if !strings.Contains(m.Text, "No available adapters") { // which is how a page learns that there is no WebGPU
			p.complaints = append(p.complaints, m.Text)
		}
		p.mutex.Unlock()
	}
}

// Err returns the first failure, with the end of the game's console.
func (p *Page) Err() error {
	if p.err == nil {
		return nil
	}
	text := p.Console()
	return fmt.Errorf("%w\nThe browser said: %q\nThe console ends:\n%s", p.err, p.Complaints(), text[max(len(text)-1500, 0):])
}

// Console returns what the game has printed since it was last cleared.
func (p *Page) Console() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.console.String()
}

// Clear forgets the console.
func (p *Page) Clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.err == nil {
		p.console.Reset()
	}
}

// Complaints returns, once, the browser's errors and warnings, WebGPU's among them.
func (p *Page) Complaints() (all []string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	all, p.complaints = p.complaints, nil
	return all
}

// Try runs a step unless one has failed.
func (p *Page) Try(step func(ctx context.Context) error) {
	if p.err == nil {
		ctx, cancel := context.WithTimeout(p, patience)
		defer cancel()
		p.err = step(ctx)
	}
}

// Do runs chromedp's actions.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.Try(func(ctx context.Context) error { return chromedp.Do(ctx, steps...) })
}

// Resize sets the size of the page.
func (p *Page) Resize(width, height int) { p.Do(chromedp.EmulateViewport(int64(width), int64(height))) }

// Eval returns the value of a script, once any promise has settled.
func Eval[T any](p *Page, script string) (value T) {
	p.Try(func(ctx context.Context) (err error) {
		if value, err = chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise)); err != nil {
			return fmt.Errorf("%s: %w", script, err)
		}
		return nil
	})
	return value
}

// Until waits for something to become true.
func (p *Page) Until(what string, done func() bool) {
	for deadline := time.Now().Add(patience); p.err == nil && !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.err = errors.New("gave up waiting for " + what)
		}
	}
}

// Await waits for a script to be true, across any reload.
func (p *Page) Await(script string) {
	p.Until(script, func() bool {
		ok, err := chromedp.Run(p, chromedp.Evaluate[bool]("Boolean("+script+")"))
		return ok && err == nil
	})
}

// Expect waits for the game to print some text.
func (p *Page) Expect(text string) {
	p.Until(fmt.Sprintf("%q on the console", text), func() bool { return strings.Contains(p.Console(), text) })
}

// Load opens an address, and waits for the game.
func (p *Page) Load(address string) {
	p.Clear()
	p.Do(chromedp.Navigate(address))
	p.Await(`document.getElementById("curtain").hidden || document.querySelector("#curtain pre")`)
	if text := Eval[string](p, `document.getElementById("curtain").hidden ? "" : document.getElementById("curtain").innerText`); text != "" {
		p.err = errors.New(text)
	}
}

// Run gives the game console commands, and returns what it printed until they were done.
func (p *Page) Run(commands string) string {
	const done = "commands_done"
	p.Clear()
	quoted, _ := json.Marshal(commands + "\necho " + done) // a string cannot fail
	Eval[bool](p, fmt.Sprintf(`temblor.ask("command", %s).then(() => true)`, quoted))
	p.Expect(done)
	return p.Console()
}

// Hold presses or releases the key with that KeyboardEvent.code.
func (p *Page) Hold(code string, down bool) {
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: code, Key: code}
	if down {
		event.Type = input.DispatchKeyEventTypeRawKeyDown
	}
	p.Try(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, event)
		return err
	})
}

// Press presses and releases keys in turn.
func (p *Page) Press(codes ...string) {
	for _, code := range codes {
		p.Hold(code, true)
		p.Hold(code, false)
	}
}

// Drop drags files and folders onto the page.
func (p *Page) Drop(paths ...string) {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		p.Try(func(ctx context.Context) error {
			_, err := chromedp.Call(ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 100, Y: 100, Data: data})
			return err
		})
	}
}

// Screenshot returns the page as the player sees it.
func (p *Page) Screenshot() (picture *image.RGBA) {
	p.Try(func(ctx context.Context) error {
		file, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
		if err != nil {
			return err
		}
		decoded, err := png.Decode(bytes.NewReader(file))
		if err == nil {
			picture = image.NewRGBA(decoded.Bounds())
			draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
		}
		return err
	})
	return picture
}
