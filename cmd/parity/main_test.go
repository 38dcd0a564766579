package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/dem"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// run writes files in a new folder, and runs a command there.
func run(t *testing.T, files map[string]string, line string) (status int, output string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	return execute(strings.Fields(line), &out, &out), out.String()
}

func demo(banner string, health int, x float32) string {
	w := protocol.Writer{Dialect: protocol.Dialect{Version: protocol.FitzQuake}}
	w.Svc(protocol.SvcPrint)
	w.Text(banner)
	w.ServerInfo(&protocol.ServerInfo{MaxClients: 1, Models: []string{"", "maps/a.bsp"}})
	file := dem.AppendBlock(dem.AppendHeader(nil, -1), geom.Vec3{}, w.Data)
	w.Reset()
	w.ClientData(&protocol.ClientData{Health: health})
	w.Update(&protocol.Update{Entity: 7, EntityState: protocol.EntityState{Origin: geom.Vec3{x}}}, new(protocol.EntityState))
	return string(dem.AppendBlock(file, geom.Vec3{1: x}, w.Data))
}

// modDemo has the commands of client-side logic and of the re-release, and then one that shows they were read to their ends.
func modDemo(life uint8) string {
	var w protocol.Writer
	w.Svc(protocol.SvcSizedEvent)
	w.Sized([]byte{1, 2})
	w.Bytes([]byte("\x31\x01\x00$hi\x00" + "\x39\x01Go?\x00Yes\x00\x07" + "\x32\x01\x05")) // a print, a prompt and variables
	w.LogicFrame(protocol.LogicFrame{})
	w.LogicEntity(protocol.LogicEntity{Number: 9, Life: life, Data: []byte{3}})
	w.LogicEntity(protocol.LogicEntity{})
	w.Svc(protocol.SvcNop)
	return string(dem.AppendBlock(dem.AppendHeader(nil, -1), geom.Vec3{}, w.Data))
}

func grey(level byte) string {
	return string(picture.EncodeTGA(&image.RGBA{Pix: []byte{level, level, level, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
}

func TestEachComparisonNamesTheFirstDifference(t *testing.T) {
	const first = `{"server":{"edicts":[{"health":100}]}}` + "\n"
	files := map[string]string{
		"a": first + `{"server":{"edicts":[{"origin":[1,2,3],"think":"run"},{}]}}`, "short": first, "text": "hello",
		"b":     first + `{"server":{"edicts":[{"origin":[1,2,3.5],"frags":1,"think":"run"},null]}}`,
		"a.dem": demo("ONE", 100, 8), "same.dem": demo("OTHER", 100, 8), "moved.dem": demo("ONE", 100, 9), "hurt.dem": demo("ONE", 99, 9),
		"watched": `{"frame":1,"server":null,"render":"12ab"}`,
		"mod.dem": modDemo(1), "reborn.dem": modDemo(2),
		"100.tga": grey(100), "105.tga": grey(105),
	}
	for line, want := range map[string]struct {
		status int
		output string
	}{
		"state a a":                              {0, "the same\n"},
		"state a b":                              {1, "line 2: server.edicts.0.frags: 0 against 1\nline 2: server.edicts.0.origin.2: 3 against 3.5\nline 2: server.edicts.1: an object"},
		"state a b --tolerance 1":                {1, "line 2: server.edicts.1:"},
		"state a b --tolerance NaN":              {2, "parity: --tolerance is NaN"},
		"picture 105.tga 100.tga --threshold -1": {2, "parity: --threshold is -1"},
		"hash watched":                           {2, "parity: watched: has no server's state"},
		"state a short":                          {1, "line 2: another frame: true against false\n"},
		"state a text":                           {2, "parity: text: line 1 is not a frame"},
		"messages a.dem same.dem":                {0, "the same\n"},
		"messages a.dem moved.dem":               {1, "message 2: entity 7.Origin.0: 8 against 9\n"},
		"messages a.dem hurt.dem":                {1, "message 2: clientdata.Health: 100 against 99\n"},
		"messages mod.dem reborn.dem":            {1, "message 1: logicentities.entities.0.Life: 1 against 2\n"},
		"messages text":                          {2, "parity: text: is not a demo"},
		"picture 105.tga 100.tga":                {1, "mean difference 5.00 of 255, 5.0%"},
		"picture 105.tga 100.tga --threshold 5":  {0, "mean difference"},
	} {
		if status, output := run(t, files, line); status != want.status || !strings.HasPrefix(output, want.output) {
			t.Errorf("%s: status %d:\n%s", line, status, output)
		}
	}

	_, output := run(t, files, "hash a.dem same.dem moved.dem a b")
	if words := strings.Fields(output); words[0] != words[2] || words[0] == words[4] || words[6] == words[8] {
		t.Errorf("hashes:\n%s", output)
	}
	run(t, files, "picture 105.tga 100.tga --heatmap heat.png")
	if heat, err := parity.LoadPicture("heat.png"); err != nil || string(heat.Pix) != "\x50\x00\x00\xff" {
		t.Errorf("the heat map is %v, %v", heat, err)
	}
}

func FuzzMessages(f *testing.F) {
	f.Add(demo("x", 1, 2))
	path := filepath.Join(f.TempDir(), "f.dem")
	f.Fuzz(func(t *testing.T, data string) {
		if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		messages, _ := parity.ReadMessages(path)
		if number, differences := parity.DiffMessages(messages, messages); differences != nil {
			t.Errorf("message %d differs from itself", number)
		}
	})
}
