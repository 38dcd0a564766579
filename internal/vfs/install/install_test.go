//go:build !js

package install

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// zipOf returns an archive of files that each hold their own name. One named "link" is that, and "zeros" is 32 MB of them.
func zipOf(t testing.TB, names ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range names {
		header, data := &zip.FileHeader{Name: name, Method: zip.Store}, []byte(name)
		switch {
		case name == "link":
			header.SetMode(fs.ModeSymlink | 0o777)
		case name == "zeros":
			header.Method, data = zip.Deflate, make([]byte, 32<<20)
		case strings.HasSuffix(name, "/"):
			data = nil
		}
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// tree returns what each file under a folder holds. An empty folder ends in a slash.
func tree(t *testing.T, dir string) map[string]string {
	files, root := map[string]string{}, os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, e fs.DirEntry, err error) error {
		if inside, _ := fs.ReadDir(root, name); err == nil && !e.IsDir() {
			data, err := fs.ReadFile(root, name)
			files[name] = string(data)
			return err
		} else if len(inside) == 0 && name != "." {
			files[name+"/"] = ""
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func serveFile(t *testing.T, data []byte) string {
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	})
}

func TestEveryLayoutIsInstalledFromAServer(t *testing.T) {
	for layout, places := range map[string]map[string]string{ // from the archive to the user directory
		"a mod's folder": {
			"Tomb/": "", "Tomb/PROGS.DAT": "tomb/progs.dat", "Tomb/maps/t1.bsp": "tomb/maps/t1.bsp", "Tomb/src/progs.dat": "tomb/src/progs.dat",
			"readme.txt": "tomb/docs/my_pack/readme.txt", "__MACOSX/Tomb/._progs.dat": "",
		},
		"a mod's contents": {"./progs.dat": "my_pack/progs.dat", "t1.bsp": "my_pack/maps/t1.bsp", "readme.txt": "my_pack/readme.txt"},
		"a bare map": {
			"T1.BSP": "id1/maps/t1.bsp", "t1.lit": "id1/maps/t1.lit", "dusk_up.tga": "id1/gfx/env/dusk_up.tga",
			"readme.txt": "id1/docs/my_pack/readme.txt", "autoexec.cfg": "id1/docs/my_pack/autoexec.cfg",
		},
		"a map in a wrapper":     {"t1 final/t1.bsp": "id1/maps/t1.bsp", "t1 final/t1.map": "id1/docs/my_pack/t1.map"},
		"a map with its folders": {`maps\t1.bsp`: "id1/maps/t1.bsp", `gfx\env\dusk_up.tga`: "id1/gfx/env/dusk_up.tga", "t1.dem": "id1/t1.dem"},
		"a whole Quake directory": {
			"Games/Quake/id1/maps/t1.bsp": "id1/maps/t1.bsp", "Games/Quake/ad/maps/t2.bsp": "ad/maps/t2.bsp",
			"Games/Quake/tomb/pak0.pak": "tomb/pak0.pak",
		},
		"an episode that would hide Quake's start": {"start.bsp": "my_pack/maps/start.bsp", "t1.bsp": "my_pack/maps/t1.bsp"},
		"a soundtrack": {"music/track02.ogg": "id1/music/track02.ogg"},
	} {
		data, dir := zipOf(t, slices.Sorted(maps.Keys(places))...), filepath.Join(t.TempDir(), "new", "user")
		var shown bytes.Buffer
		progress := func(stage string, total int64) io.Writer {
			if stage == "Downloading" && total == int64(len(data)) {
				return &shown
			}
			return io.Discard
		}
		if _, err := Install(t.Context(), serveFile(t, data)+"/files/My%20Pack.zip?mirror=2", Options{UserDir: dir, Progress: progress}); err != nil {
			t.Errorf("%s: %v", layout, err)
			continue
		}
		want := map[string]string{}
		for from, to := range places {
			want[to] = from
		}
		delete(want, "")
		if got := tree(t, dir); !maps.Equal(got, want) || shown.Len() != len(data) {
			t.Errorf("%s, with %d of %d bytes shown:\n got %q\nwant %q", layout, shown.Len(), len(data), got, want)
		}
	}
}

// used returns a user directory in which a mod has been played.
func used(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{"Tomb/Maps/T1.bsp", "Tomb/progs.dat", "Tomb/autoexec.cfg", "Tomb/s0.sav", "Tomb/sound/old.wav"} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte("old"), 0o644) != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAnUpdateReplacesTheModsFilesAndKeepsThePlayers(t *testing.T) {
	dir, file := used(t), filepath.Join(t.TempDir(), "v2.zip")
	if err := os.WriteFile(file, zipOf(t, "maps/t1.bsp", "maps/t2.bsp", "autoexec.cfg", "s0.sav"), 0o644); err != nil {
		t.Fatal(err)
	}
	games, err := Install(t.Context(), file, Options{UserDir: dir, Game: "tomb"})
	if err != nil || len(games) != 1 || games[0].Files != 2 || games[0].Replaced != 1 || !slices.Equal(games[0].Maps, []string{"t1", "t2"}) {
		t.Fatalf("%+v, %v", games, err)
	}
	want := map[string]string{
		"Tomb/Maps/T1.bsp": "maps/t1.bsp", "Tomb/Maps/t2.bsp": "maps/t2.bsp",
		"Tomb/progs.dat": "old", "Tomb/autoexec.cfg": "old", "Tomb/s0.sav": "old", "Tomb/sound/old.wav": "old",
	}
	if got := tree(t, dir); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// Limits: install.MaxDownload.
func TestWhatIsRefusedOrBreaksLeavesNothingBehind(t *testing.T) {
	mod := func(more ...string) []byte {
		return zipOf(t, append([]string{"tomb/progs.dat", "tomb/maps/new.bsp"}, more...)...)
	}
	good := mod("tomb/z.txt")
	damaged := bytes.Clone(good)
	damaged[bytes.Index(good, []byte("tomb/z.txttomb/z.txt"))+12] ^= 1
	partial := func(w http.ResponseWriter) {
		w.Header().Set("Content-Length", strconv.Itoa(len(good)))
		_, _ = w.Write(good[:50])
		w.(http.Flusher).Flush()
	}
	for _, c := range []struct{ address, cause string }{
		{serveFile(t, mod("../evil.cfg")), `"../evil.cfg": is not a path inside`},
		{serveFile(t, mod(`tomb\maps\..\x`)), "is not a path inside"},
		{serveFile(t, mod("/tomb/x")), "is not a path inside"},
		{serveFile(t, mod("C:x")), "is not a path inside"},
		{serveFile(t, mod("link")), `"link": is a link`},
		{serveFile(t, mod("zeros")), "would expand"},
		{serveFile(t, zipOf(t, "readme.txt")), "holds no mod or map"},
		{serveFile(t, []byte("<html>Please log in</html>")), "is not a zip archive"},
		{serveFile(t, damaged), `"tomb/z.txt": zip: checksum error`},
		{serveFile(t, mod("tomb/gfx/a.lmp", "tomb/sound")), "is a folder"}, // found only after other files have been moved
		{serve(t, http.NotFound), "404 Not Found"},
		{serve(t, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "5000000000") }), "larger than the limit"},
		{serve(t, func(w http.ResponseWriter, _ *http.Request) { partial(w) }), "broke off after 50 bytes"},
		{serve(t, func(w http.ResponseWriter, r *http.Request) { partial(w); <-r.Context().Done() }), "sent nothing"},
	} {
		dir, temporary := used(t), t.TempDir()
		t.Setenv("TMPDIR", temporary)
		before, o := tree(t, dir), Options{UserDir: dir}
		if c.cause == "sent nothing" {
			o.Stall = 50 * time.Millisecond
		}
		_, err := Install(t.Context(), c.address+"/tomb.zip", o)
		testenv.WantError(t, err, c.address+"/tomb.zip: ", c.cause)
		if after := tree(t, dir); !maps.Equal(before, after) || len(tree(t, temporary)) > 0 {
			t.Errorf("%s: left %q and %q", c.cause, after, tree(t, temporary))
		}
	}
}

func TestAnInterruptedInstallLeavesNoUserDirectory(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	dir := t.TempDir()
	_, err := Install(ctx, serveFile(t, zipOf(t, "a.bsp")), Options{UserDir: filepath.Join(dir, "a", "b"), Progress: func(stage string, _ int64) io.Writer {
		if stage == "Unpacking" {
			interrupt()
		}
		return io.Discard
	}})
	if testenv.WantError(t, err, "canceled"); len(tree(t, dir)) > 0 {
		t.Errorf("left %q", tree(t, dir))
	}
}

func TestAFolderIsInstalledAsItsArchiveWouldBe(t *testing.T) {
	dir := t.TempDir()
	folder := fstest.MapFS{"ID1/PAK0.PAK": {Data: []byte("a")}, "ID1/config.cfg": {Data: []byte("b")}, "rogue/pak0.pak": {Data: []byte("c")}}
	want := map[string]string{"id1/pak0.pak": "a", "id1/docs/quake/config.cfg": "b", "rogue/pak0.pak": "c"}
	if games, err := Folder(t.Context(), "Quake", folder, Options{UserDir: dir}); err != nil || len(games) != 2 || !maps.Equal(tree(t, dir), want) {
		t.Errorf("%q, %v", tree(t, dir), err)
	}
}

func FuzzPlan(f *testing.F) {
	f.Add("tomb/progs.dat\nreadme.txt\nmaps\\a.bsp")
	f.Add("./a.bsp\n.../maps/b.bsp\n..\n")
	f.Fuzz(func(t *testing.T, names string) {
		var files []file
		for name := range strings.SplitSeq(names, "\n") {
			files = append(files, file{Name: name})
		}
		entries, _, _ := check(files, 1)
		entries, _ = plan(entries, "pack", "")
		for _, e := range entries {
			if _, err := vfs.Clean(e.to); err != nil || e.game != folderName(e.game) {
				t.Errorf("%q goes to %q in %q", e.file.Name, e.to, e.game)
			}
		}
	})
}
