//go:build linux

package site

import (
	"archive/zip"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/internal/testenv/browser"
)

// The game's part of the page is small, since WebGPU is drawn in software here.
const width, height, headerHeight = 320, 200, 44

// built is the one site that all the tests share.
var built struct {
	once sync.Once
	dir  string
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if built.dir != "" {
		_ = os.RemoveAll(built.dir)
	}
}

// A visit is a browser on a server of its own.
type visit struct {
	*browser.Page
	t       *testing.T
	address string
	engine  func(http.ResponseWriter) // if not nil, sends the engine in the server's place
}

func open(t *testing.T, webGPU bool) *visit {
	chromium := testenv.Program(t, "chromium", "chromium")
	built.once.Do(func() {
		if built.dir, built.err = os.MkdirTemp("", "temblor-site"); built.err == nil { //nolint:usetesting // it outlives this test
			built.err = Build(context.Background(), built.dir, Options{Package: Engine})
		}
	})
	must(t, built.err)
	v := &visit{Page: browser.Open(chromium, webGPU, width, height+headerHeight), t: t}
	files := http.StripPrefix("/play", http.FileServer(http.Dir(built.dir))) // a site need not be at the root
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Cache-Control", "no-store"); v.engine != nil && strings.HasSuffix(r.URL.Path, "engine.bin") {
			v.engine(w)
		} else {
			files.ServeHTTP(w, r)
		}
	}))
	v.address = server.URL + "/play/"
	t.Cleanup(func() { v.Close(); server.Close() })
	return v
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// check fails the test if a step has failed, or the browser has complained.
func (v *visit) check() {
	v.t.Helper()
	must(v.t, v.Err())
	for _, complaint := range v.Complaints() {
		v.t.Errorf("the browser said: %s", complaint)
	}
}

func (v *visit) notice(text string) {
	v.Await(fmt.Sprintf(`[...document.querySelectorAll(".notices, #curtain")].some(e => e.innerText.includes(%q))`, text))
}

// answer has the player say yes or no to the page's questions. On a page that has not been given one, a question stalls the test.
func (v *visit) answer(yes bool) {
	browser.Eval[bool](v.Page, fmt.Sprintf(`globalThis.asked = "", globalThis.confirm = (question) => (asked = question, %t), true`, yes))
}

func (v *visit) awaitQuestion(text string) { v.Await(fmt.Sprintf(`asked.includes(%q)`, text)) }

func (v *visit) awaitShelf() { v.Await(`document.getElementById("files-status").textContent == ""`) }

func waits(ticks int) string { return strings.Repeat("wait\n", ticks) }

// position waits until the player is in a level, and returns where.
func (v *visit) position() (at image.Point) {
	v.Until("the player's position", func() bool {
		found := regexp.MustCompile(`\((-?\d+)\S* (-?\d+)\S* -?\d`).FindStringSubmatch(v.Run(waits(2) + "viewpos"))
		if found != nil {
			at.X, _ = strconv.Atoi(found[1])
			at.Y, _ = strconv.Atoi(found[2])
		}
		return found != nil
	})
	return at
}

// walk holds W until the player has gone some way, and returns where that ends.
func (v *visit) walk() image.Point {
	from := v.position()
	v.Hold("KeyW", true)
	v.Until("the player to move", func() bool { d := v.position().Sub(from); return d.X*d.X+d.Y*d.Y > 32*32 })
	v.Hold("KeyW", false)
	v.Run("") // or the waits would go before the release
	v.Run(waits(50))
	return v.position()
}

func TestAPlayerPlaysInARealBrowser(t *testing.T) {
	for _, renderer := range []string{"gpu", "soft"} {
		t.Run(renderer, func(t *testing.T) {
			v := open(t, renderer == "gpu")
			v.newGameSaveAndReload(renderer)
			v.comparePicture(renderer)
			v.walkThrough()
			v.joinNativeServer()
			if renderer == "gpu" {
				v.loseTheGPU()
			}
			v.dropLibreQuake()
		})
	}
}

func (v *visit) newGameSaveAndReload(renderer string) {
	v.Load(v.address)
	v.Expect(map[string]string{"gpu": "Renderer: WebGPU", "soft": "Drawing in software"}[renderer])
	v.Run("host_maxfps 10")   // which spares a machine that has no GPU
	v.Press("Enter", "Enter") // Single Player, New Game
	v.Expect("The Pilgrims' Gate")
	saved := v.walk()
	v.Run("sensitivity 7.5")
	v.Press("F6")
	v.Expect("quick.sav")
	v.Run(waits(80)) // settings are kept once a second
	v.Press("Escape")
	v.Await("!document.pointerLockElement")

	v.Load(v.address)
	if text := v.Run("sensitivity\nload quick"); v.Err() == nil && !strings.Contains(text, `"7.5"`) {
		v.t.Errorf("the setting was lost: %s", text)
	}
	if loaded := v.position(); loaded != saved {
		v.t.Errorf("saved at %v, and loaded at %v", saved, loaded)
	}
	v.check()
}

func (v *visit) comparePicture(renderer string) {
	script := "host_framerate 0.00001\nviewsize 120\ncon_notifytime -1\nscr_conspeed 1e9\ngl_texture_anisotropy 1\nr_particles 0\nr_drawviewmodel 0\nmap e1m1\n" +
		waits(10) + "setpos 70 -300 200 -8 30 0\n" + waits(4)
	v.Run(script)
	page := v.Screenshot()
	v.Run("host_framerate 0")
	v.check()
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(canvas, canvas.Rect, page, image.Pt(0, headerHeight), draw.Src)

	dir := v.t.TempDir()
	o, err := host.ParseArgs(strings.Fields(fmt.Sprintf("-builtin -headless -noudp -renderer %s -width %d -height %d -userdir %s", renderer, width, height, dir)))
	must(v.t, err)
	o.Script = script + "screenshot native\nwait\nquit\n"
	must(v.t, host.Run(v.t.Context(), o, nil, io.Discard))
	native, err := parity.LoadPicture(filepath.Join(dir, "builtin", "native.png"))
	if err != nil {
		testenv.Missing(v.t, "a Vulkan driver (Debian package mesa-vulkan-drivers)")
	}
	keep(v.t, renderer, page)
	c := parity.Compare(canvas, native)
	if v.t.Logf("the canvas differs from the native picture by %.2f", c.Difference); c.Difference > 2 {
		v.t.Error("the most allowed is 2")
	}
}

// keep writes a screenshot to the folder that TEMBLOR_SCREENS names, if it names one.
func keep(t *testing.T, name string, picture image.Image) {
	if dir := os.Getenv("TEMBLOR_SCREENS"); dir != "" {
		file, err := os.Create(filepath.Join(dir, name+".png"))
		must(t, err)
		must(t, png.Encode(file, picture))
		must(t, file.Close())
	}
}

func (v *visit) joinNativeServer() {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(v.t, err)
	address := free.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	must(v.t, free.Close())
	o, err := host.ParseArgs(strings.Fields("-builtin -dedicated 2 -ip 127.0.0.1 -port 0 -wsorigin 127.0.0.1:* +map dm1 -wsport " + port + " -userdir " + v.t.TempDir()))
	must(v.t, err)
	ctx, stop := context.WithCancel(v.t.Context())
	ended := make(chan error)
	go func() { ended <- host.Run(ctx, o, strings.NewReader(""), io.Discard) }()

	v.Load(v.address + "?connect=ws://" + address)
	v.Expect("The Pilgrims' Court")
	v.walk()
	v.Run("disconnect")
	stop()
	must(v.t, <-ended)
	v.check()
}

func (v *visit) loseTheGPU() {
	v.Run("load quick")
	before := v.position()
	for _, remedy := range []string{"opening the GPU again", "going on in software"} {
		v.Clear()
		browser.Eval[bool](v.Page, `document.querySelector("#screen canvas").getContext("webgpu").getConfiguration().device.destroy(), true`)
		v.Expect(remedy)
		v.Expect("Renderer: ")
		v.notice("The picture was interrupted")
	}
	if after := v.position(); after != before {
		v.t.Errorf("the player was at %v, and is at %v", before, after)
	}
	v.check()
}

// dropAndReload waits for the page that follows a drop.
func (v *visit) dropAndReload(paths ...string) {
	browser.Eval[bool](v.Page, "globalThis.old = true")
	v.Drop(paths...)
	v.Await(`!globalThis.old && document.getElementById("curtain").hidden`)
}

func (v *visit) dropLibreQuake() {
	v.Run("load quick")
	v.position()
	v.answer(true)
	v.dropAndReload(testenv.LibreQuake(v.t))
	v.Run("map lq_e0m1")
	v.walk()
	v.check()
}

func TestAModIsPublishedWithoutItsHiddenFiles(t *testing.T) {
	mod, site := t.TempDir(), t.TempDir()
	must(t, os.CopyFS(mod, fstest.MapFS{"maps/a.bsp": {}, "maps/.a.swp": {}, ".git/config": {}}))
	_, err := packGame(site, mod)
	must(t, err)
	archive, err := zip.OpenReader(filepath.Join(site, "game.zip"))
	must(t, err)
	defer archive.Close()
	var names []string
	for _, f := range archive.File {
		names = append(names, f.Name)
	}
	if got := strings.Join(names, " "); got != "maps/ maps/a.bsp" {
		t.Errorf("the site has %s", got)
	}
}

func TestMishapsAreExplainedAndSavesAreKept(t *testing.T) {
	v := open(t, false)
	v.Load(v.address + "?map=start&demo=" + url.QueryEscape("x;echo <b>run</b>") + "&exec=evil.cfg&game=../user")
	v.notice("“x;echo <b>run</b>”, is ignored")
	v.notice("“../user”, is ignored")
	if text := v.Console(); strings.Contains(text, "<b>") || strings.Contains(text, "evil") {
		t.Errorf("the link ran a command: %s", text)
	}
	v.Run("host_maxfps 10")
	saved := v.walk()
	v.Run("save mine")
	v.Expect("mine.sav")
	browser.Eval[bool](v.Page, `import("./storage.js").then(async ({ Storage }) => {
		const tab = new Storage(console.error);
		await tab.open();
		await tab.change([], [["/user/builtin/tab.cfg", { data: new Blob(["echo shared"]), modified: 1 }]]);
		return true;
	})`)
	v.Until("another tab's file", func() bool { return strings.Contains(v.Run("exec tab.cfg"), "shared") })

	dir := t.TempDir()
	for name, c := range map[string]struct{ contents, message string }{
		"notes.txt": {"hello", "notes.txt: holds no mod or map"},
		"pak0.pak":  {"PACK\x0c\x00\x00\x00\x40\x00\x00\x00", "pak0.pak: "},
		"mod.zip":   {"PK\x03\x04", "mod.zip: is not a zip archive"},
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(c.contents), 0o600))
		v.Drop(filepath.Join(dir, name))
		v.notice(c.message)
		v.awaitShelf()
	}
	v.refuseToLeaveTheGame(dir)
	exported := v.export(dir)
	v.check()

	// Chromium remembers for a while how much room there was, so the quota is set on another origin, to which the export goes.
	v.address = strings.Replace(v.address, "127.0.0.1", "localhost", 1)
	v.Try(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: strings.TrimSuffix(v.address, "/play/"), QuotaSize: new(2e6)})
		return err
	})
	v.Load(v.address)
	v.dropAndReload(exported)
	must(t, os.Mkdir(filepath.Join(dir, "big"), 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "big", "progs.dat"), make([]byte, 4e6), 0o600))
	v.Drop(filepath.Join(dir, "big"))
	v.notice("storage is full")
	v.check()

	v.engine = func(w http.ResponseWriter) { http.Error(w, "gone", http.StatusNotFound) }
	v.Do(chromedp.Navigate(v.address))
	v.notice("the server answered 404")
	v.engine = func(w http.ResponseWriter) { _, _ = w.Write([]byte("\x1f\x8b")) }
	v.Do(chromedp.Navigate(v.address))
	v.notice("could not be downloaded")
	v.engine = nil
	v.Complaints()

	v.Load(v.address)
	v.Run("load mine")
	if loaded := v.position(); loaded != saved {
		t.Errorf("saved at %v, and loaded at %v", saved, loaded)
	}
	v.check()
}

// refuseToLeaveTheGame says no to each thing under Files that would start the page again.
func (v *visit) refuseToLeaveTheGame(dir string) {
	mod := filepath.Join(dir, "unwanted")
	must(v.t, os.CopyFS(mod, fstest.MapFS{"progs.dat": {}}))
	before := v.position()
	for _, try := range []func(){
		func() { v.Drop(mod); v.notice("Nothing was added") },
		func() { v.Do(chromedp.Click(`#games [aria-label="Play builtin"]`)) },
	} {
		v.answer(false)
		try()
		v.awaitQuestion("Leave this game?")
		v.awaitShelf()
	}
	if games := browser.Eval[string](v.Page, `document.getElementById("games").innerText`); strings.Contains(games, "unwanted") {
		v.t.Errorf("the mod was stored all the same: %s", games)
	}
	if after := v.position(); after != before {
		v.t.Errorf("the player was at %v, and is at %v", before, after)
	}
}

func (v *visit) export(dir string) string {
	v.Try(func(ctx context.Context) error {
		_, err := chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir})
		return err
	})
	v.Do(chromedp.Click("#export"))
	file := filepath.Join(dir, "temblor-files.zip")
	v.Until("the download", func() bool { _, err := os.Stat(file); return err == nil })
	return file
}
