package ui_test

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// rig is an interface with no game behind it. It records the commands that would have reached one.
type rig struct {
	*ui.UI
	t       testing.TB
	con     *console.Console
	library *asset.Library
	status  client.Status
	frame   stream.Frame
	size    image.Point
	now     float64
	userDir string

	printed   bytes.Buffer
	sent      []string
	slots     int // of the local server; 0 if there is none
	clipboard string
	survey    client.Survey // with no Level, there is nothing to map
}

func newRig(t testing.TB, base fs.FS, mods ...string) *rig {
	t.Helper()
	return newRigIn(t, t.TempDir(), base, mods...)
}

func newRigIn(t testing.TB, userDir string, base fs.FS, mods ...string) *rig {
	t.Helper()
	r := &rig{t: t, size: image.Pt(640, 480), userDir: userDir}
	for _, mod := range mods {
		r.must(os.MkdirAll(filepath.Join(userDir, mod), 0o755))
	}
	files, err := vfs.Mount(vfs.Options{Base: base, UserDir: userDir, Mods: mods})
	r.must(err)
	t.Cleanup(func() { r.must(files.Close()) })
	r.con = console.New(&r.printed)
	r.library = asset.NewLibrary(files, r.con)
	for name := range strings.FieldsSeq(`+forward -forward +attack -attack impulse say say_team map load save connect
		disconnect maxplayers listen game name color quit exec vid_restart screenshot`) {
		r.con.AddCommand(name, "Help for "+name+".", func(a console.Args) { r.sent = append(r.sent, strings.Join(a.Words, "|")) })
	}
	for pair := range strings.FieldsSeq(`gamma=1 sensitivity=3 volume=0.7 m_pitch=0.022 fov=90 skill=1 coop=0 deathmatch=0 teamplay=0
		fraglimit=0 hostname=UNNAMED _cl_name=player _cl_color=77 vid_width=640 vid_height=480 vid_fullscreen=0`) {
		name, value, _ := strings.Cut(pair, "=")
		r.con.AddVar(name, value, console.Archive, "Help for "+name+".")
	}
	r.UI = ui.New(ui.Options{
		Console: r.con, Library: r.library, Status: &r.status, Version: "Temblor 1.0",
		Server:       func() (bool, int) { return r.slots > 0, r.slots },
		DisplayModes: func() []image.Point { return []image.Point{{1920, 1080}, {800, 600}} },
		Mods:         func() []string { return []string{"id1", "copper", "two words"} },
		Clipboard:    func() string { return r.clipboard },
		Survey:       func(s *client.Survey) bool { *s = r.survey; return s.Level != nil },
	})
	r.run(`bind w +forward; bind mouse1 +attack; bind t messagemode; bind y messagemode2; bind "` + "`" + `" toggleconsole; bind f12 screenshot`)
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// play begins a level, with a shotgun in hand.
func (r *rig) play() *rig {
	r.slots = 1
	r.status = client.Status{
		Phase: client.Playing, Time: 10, MapName: "e1m1", LevelName: "the Slipgate Complex",
		Players: []client.Player{{Name: "player"}}, ViewEntity: 1, Items: protocol.ItemShotgun | protocol.ItemShells,
	}
	for stat, value := range map[int]int32{
		protocol.StatHealth: 100, protocol.StatAmmo: 25, protocol.StatShells: 25, protocol.StatActiveWeapon: protocol.ItemShotgun,
	} {
		r.status.Stats[stat] = value
	}
	r.wait(1)
	return r
}

// tick runs the waiting commands and records a frame.
func (r *rig) tick() {
	r.now += 1.0 / 64
	r.con.SetTime(r.now)
	r.con.Execute()
	r.frame.Reset()
	r.frame.Width, r.frame.Height = r.size.X, r.size.Y
	r.Draw(&r.frame, r.now)
	r.frame.Resources = r.library.Registry.Snapshot()
}

func (r *rig) wait(seconds float64) {
	for range int(seconds * 64) {
		r.tick()
	}
}

func (r *rig) run(script string) {
	r.con.Append(script + "\n")
	r.tick()
}

func (r *rig) key(kind platform.EventKind, name string) {
	r.t.Helper()
	key, ok := platform.ParseKey(name)
	if !ok {
		r.t.Fatalf("there is no key %q", name)
	}
	r.Handle(platform.Event{Kind: kind, Key: key})
}

func (r *rig) down(name string) { r.key(platform.EventKeyDown, name) }
func (r *rig) up(name string)   { r.key(platform.EventKeyUp, name) }

// press presses keys in turn, as a keyboard would: "ctrl+v enter".
func (r *rig) press(chords string) {
	for chord := range strings.FieldsSeq(chords) {
		names := strings.Split(chord, "+")
		for _, name := range names {
			r.down(name)
		}
		if last := strings.Replace(names[len(names)-1], "space", " ", 1); len(last) == 1 {
			r.Handle(platform.Event{Kind: platform.EventChar, Char: rune(last[0])})
		}
		for _, name := range names {
			r.up(name)
		}
		r.tick()
	}
}

func (r *rig) write(text string) {
	for _, char := range text {
		r.Handle(platform.Event{Kind: platform.EventChar, Char: char})
	}
	r.tick()
}

func (r *rig) point(x, y int) {
	r.Handle(platform.Event{Kind: platform.EventPointer, X: float32(x), Y: float32(y)})
	r.tick()
}

// expect checks the commands sent since the last call. A bar separates their words.
func (r *rig) expect(want ...string) {
	r.t.Helper()
	if r.tick(); !slices.Equal(r.sent, want) {
		r.t.Errorf("sent %q, want %q", r.sent, want)
	}
	r.sent = nil
}

func (r *rig) expectVar(name, want string) {
	r.t.Helper()
	if got := r.con.Var(name).String(); got != want {
		r.t.Errorf("%s is %q, want %q", name, got, want)
	}
}

// paint draws the last frame's quads over a picture, by the rules of stream.Quad.
func (r *rig) paint(out *image.RGBA) *image.RGBA {
	firstCovered := func(edge float32) int { return int(math.Ceil(float64(edge) - 0.5)) }
	for _, q := range r.frame.Overlay.Quads {
		texture := cmp.Or(r.frame.Resources.Textures[q.Texture], &stream.Texture{Width: 1, Height: 1, RGBA: []byte{255, 255, 255, 255}})
		texel := func(axis, pixel, size int) int {
			along := (float64(pixel) + 0.5 - float64(edges(q)[axis])) / float64(edges(q)[axis+2]-edges(q)[axis])
			uv := float64(q.UV[axis]) + along*float64(q.UV[axis+2]-q.UV[axis])
			return int((uv - math.Floor(uv)) * float64(size))
		}
		area := image.Rect(firstCovered(edges(q)[0]), firstCovered(edges(q)[1]), firstCovered(edges(q)[2]), firstCovered(edges(q)[3])).Intersect(out.Rect)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := texture.RGBA[4*texture.Width*texel(1, y, texture.Height):]
			for x := area.Min.X; x < area.Max.X; x++ {
				src, dst := row[4*texel(0, x, texture.Width):], out.Pix[out.PixOffset(x, y):]
				alpha := float64(src[3]) * float64(q.Color[3]) / (255 * 255)
				for c := range 3 {
					dst[c] = uint8(float64(src[c])*float64(q.Color[c])/255*alpha + float64(dst[c])*(1-alpha) + 0.5)
				}
			}
		}
	}
	return out
}

// picture returns the last frame over a flat blue-grey.
func (r *rig) picture() *image.RGBA {
	return r.paint(&image.RGBA{Pix: bytes.Repeat([]byte{60, 70, 90, 255}, r.size.X*r.size.Y), Stride: 4 * r.size.X, Rect: image.Rectangle{Max: r.size}})
}

// save writes the last frame to the folder that TEMBLOR_SCREENS names, if it is set, for a person to look at.
func (r *rig) save(name string) {
	if dir := os.Getenv("TEMBLOR_SCREENS"); dir != "" {
		var data bytes.Buffer
		r.must(png.Encode(&data, r.picture()))
		r.must(os.WriteFile(filepath.Join(dir, name+".png"), data.Bytes(), 0o644))
	}
}
