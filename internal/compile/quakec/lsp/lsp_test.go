package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/testenv"
)

// sources is a mod whose server and client share defs.qc. In Shared.qc, 𝄞 is four bytes and two of the editor's units.
func sources() map[string]string {
	return map[string]string{
		"progs.src":   "progs.dat\ndefs.qc\nsub\\shared.qc // listed in another case\ngame.qc\n",
		"csprogs.src": "csprogs.dat\ndefs.qc\nhud.qc\n",
		"defs.qc": `entity self;
void end_sys_globals;
.float health; // at 0 it is dead
.vector origin;
float SPEED = 320;
struct pair { float first; vector second; };
void(entity targ, float damage) hurt;
#define KILL(e) hurt(e, e.health)
`,
		"sub/Shared.qc": "// Takes health.\r\n// Never gives it.\r\nvoid(entity targ, float damage) hurt = {\r\n\t/* 𝄞 */ targ.health -= damage;\r\n};\r\n",
		"game.qc": `$frame stand run
pair both; float bonus;
void() think = [$run, think] {
	local float steps = SPEED;
	self.origin_z = self.origin_x + steps;
	KILL(self);
	both.first = bonus;
};
`,
		"hud.qc": "float() pace = { return SPEED; };\n",
	}
}

// editor talks to a server as one would, and keeps the diagnostics that it is sent.
type editor struct {
	t     *testing.T
	dir   string
	to    io.Writer
	from  *bufio.Reader
	texts map[string]string
	shown map[string][]string // by file, "LINE:COLUMN text"
	id    int
}

func frame(text string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(text), text) }

func newEditor(t *testing.T) *editor {
	e := &editor{t: t, dir: filepath.Join(t.TempDir(), "my mod"), texts: sources(), shown: map[string][]string{}}
	for name, text := range e.texts {
		path := filepath.Join(e.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	in, to, _ := os.Pipe()
	from, out, _ := os.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(in, out, nil) }()
	e.to, e.from = to, bufio.NewReader(from)
	t.Cleanup(func() {
		ask[*struct{}](e, "shutdown", "null")
		e.tell("exit", "null")
		if err := <-ended; err != nil {
			t.Error(err)
		}
		for _, f := range []*os.File{in, to, from, out} {
			f.Close()
		}
	})
	ask[struct{}](e, "initialize", "{}")
	return e
}

func (e *editor) uri(name string) string { return new(workspace).uriOf(filepath.Join(e.dir, name)) }

func (e *editor) name(uri string) string {
	for name := range e.texts { // where letter case does not count, a file keeps the spelling of progs.src
		if keyOf(filepath.Join(e.dir, name)) == keyOf(pathOf(uri)) {
			return name
		}
	}
	name, _ := filepath.Rel(e.dir, pathOf(uri))
	return filepath.ToSlash(name)
}

func (e *editor) tell(method, params string) {
	_, _ = io.WriteString(e.to, frame(fmt.Sprintf(`{"method":%q,"params":%s}`, method, params)))
}

type reply struct {
	ID     int
	Result json.RawMessage
	Error  *struct{ Message string }
	Params protocol.PublishDiagnosticsParams
}

func (e *editor) next() (r reply) {
	e.t.Helper()
	data, err := readMessage(e.from)
	if err != nil || json.Unmarshal(data, &r) != nil {
		e.t.Fatalf("%s: %v", data, err)
	}
	if r.Params.URI != "" {
		name := e.name(r.Params.URI)
		e.shown[name] = nil
		for _, d := range r.Params.Diagnostics {
			e.shown[name] = append(e.shown[name], fmt.Sprintf("%d:%d %s", d.Range.Start.Line, d.Range.Start.Character, d.Message))
		}
	}
	return r
}

func (e *editor) request(method, params string) (r reply) {
	e.t.Helper()
	e.id++
	_, _ = io.WriteString(e.to, frame(fmt.Sprintf(`{"id":%d,"method":%q,"params":%s}`, e.id, method, params)))
	for r.ID != e.id {
		r = e.next()
	}
	return r
}

func ask[R any](e *editor, method, params string) (result R) {
	e.t.Helper()
	if r := e.request(method, params); r.Error != nil || json.Unmarshal(r.Result, &result) != nil {
		e.t.Fatalf("%s: %s, %v", method, r.Result, r.Error)
	}
	return result
}

func (e *editor) open(name, text string) {
	e.texts[name] = text
	e.id++
	e.tell("textDocument/didOpen", fmt.Sprintf(`{"textDocument":{"uri":%q,"version":%d,"text":%s}}`, e.uri(name), e.id, encode(text)))
}

func (e *editor) replace(name, old, new string) {
	e.texts[name] = strings.Replace(e.texts[name], old, new, 1)
	e.id++
	e.tell("textDocument/didChange", fmt.Sprintf(`{"textDocument":{"uri":%q,"version":%d},"contentChanges":[{"text":%s}]}`, e.uri(name), e.id, encode(e.texts[name])))
}

// awaitShown reads until a file has just these diagnostics.
func (e *editor) awaitShown(name string, want ...string) {
	e.t.Helper()
	for got, ok := e.shown[name]; !ok || !slices.Equal(got, want); got, ok = e.shown[name] {
		e.t.Logf("%s shows %q", name, got)
		e.next()
	}
}

// at returns the parameters for the place of the | in a piece of a file, with more members.
func (e *editor) at(name, piece, more string) string {
	e.t.Helper()
	start := strings.Index(e.texts[name], strings.Replace(piece, "|", "", 1))
	if start < 0 {
		e.t.Fatalf("%s has no %s", name, piece)
	}
	before := e.texts[name][:start+strings.Index(piece, "|")]
	return fmt.Sprintf(`{"textDocument":{"uri":%q},"position":{"line":%d,"character":%d}%s}`,
		e.uri(name), strings.Count(before, "\n"), units(before[strings.LastIndexByte(before, '\n')+1:]), more)
}

func (e *editor) places(locations []protocol.Location) string {
	var places []string
	for _, l := range locations {
		places = append(places, fmt.Sprintf("%s:%d:%d", e.name(l.URI), l.Range.Start.Line, l.Range.Start.Character))
	}
	slices.Sort(places)
	return strings.Join(places, " ")
}

func same(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n%s\nand not\n%s", what, got, want)
	}
}

func TestDiagnosticsFollowUnsavedTextIntoOtherFiles(t *testing.T) {
	e := newEditor(t)
	e.open("sub/Shared.qc", e.texts["sub/Shared.qc"])
	e.awaitShown("sub/Shared.qc")
	e.replace("sub/Shared.qc", "targ.health", "targ.helth")
	e.awaitShown("sub/Shared.qc", "3:15 helth is not declared; did you mean health?")
	e.replace("sub/Shared.qc", "helth", "health")
	e.awaitShown("sub/Shared.qc")

	e.open("defs.qc", e.texts["defs.qc"])
	e.replace("defs.qc", "SPEED", "PACE") // which only the whole programs notice, not their sketches
	e.awaitShown("game.qc", "3:21 SPEED is not declared")
	e.awaitShown("hud.qc", "0:24 SPEED is not declared")
	e.tell("textDocument/didClose", fmt.Sprintf(`{"textDocument":{"uri":%q}}`, e.uri("defs.qc")))
	e.awaitShown("game.qc")
	e.awaitShown("hud.qc")

	e.open("new.qc", "void() f = { hurt(self, speed); };")
	e.awaitShown("new.qc", "0:0 progs.src does not list this file, so it is not compiled", "0:24 speed is not declared; did you mean SPEED?")
}

func TestNamesLeadToTheirDefinitionsAndUses(t *testing.T) {
	e := newEditor(t)
	e.open("defs.qc", e.texts["defs.qc"])
	e.awaitShown("defs.qc")
	e.replace("defs.qc", "320", "400") // so that the other files are at first only sketched
	for piece, want := range map[[2]string]string{
		{"defs.qc", "damage) hurt|;"}:     "sub/Shared.qc:2:32",
		{"sub/Shared.qc", "-= |damage"}:   "sub/Shared.qc:2:24",
		{"game.qc", "origin_|z"}:          "defs.qc:3:8",
		{"game.qc", "[|$run"}:             "game.qc:0:13",
		{"game.qc", "KI|LL"}:              "defs.qc:7:8",
		{"game.qc", "both.fir|st"}:        "defs.qc:5:20",
		{"progs.src", "sha|red"}:          "sub/Shared.qc:0:0",
		{"game.qc", "lo|cal float steps"}: "",
	} {
		same(t, piece[1], e.places(ask[[]protocol.Location](e, "textDocument/definition", e.at(piece[0], piece[1], ""))), want)
	}
	uses := ask[[]protocol.Location](e, "textDocument/references", e.at("game.qc", "|SPEED", `,"context":{"includeDeclaration":false}`))
	same(t, "references", e.places(uses), "game.qc:3:21 hud.qc:0:24")

	for piece, want := range map[[2]string]string{
		{"defs.qc", "damage) |hurt;"}: "// Takes health.\n// Never gives it.\nvoid(entity targ, float damage) hurt",
		{"sub/Shared.qc", ".|health"}: "// at 0 it is dead\n.float health",
		{"game.qc", "|SPEED"}:         "const float SPEED = 400",
		{"game.qc", "$r|un,"}:         "$run = 1",
	} {
		hover := ask[struct{ Contents protocol.MarkupContent }](e, "textDocument/hover", e.at(piece[0], piece[1], ""))
		same(t, piece[1], hover.Contents.Value, "```quakec\n"+want+"\n```")
	}

	var outline []string
	for _, s := range ask[[]protocol.DocumentSymbol](e, "textDocument/documentSymbol", e.at("game.qc", "|", "")) {
		outline = append(outline, fmt.Sprint(s.Name, " ", s.Range.Start.Line, "-", s.Range.End.Line))
	}
	same(t, "the outline", strings.Join(outline, ", "), "both 1-1, bonus 1-1, think 2-7")
	same(t, "a symbol", ask[[]protocol.SymbolInformation](e, "workspace/symbol", `{"query":"PAC"}`)[0].Name, "pace")
}

func TestHalfTypedLineIsCompleted(t *testing.T) {
	e := newEditor(t)
	for typed, want := range map[string]string{
		"self.":         "health origin",
		"both.":         "first second",
		"both.second.":  "x y z",
		"if (s":         "steps self SPEED static string struct switch",
		"x = $":         "stand run",
		"x = 1.":        "",
		`print("self.`:  "",
		"; // the self": "",
	} {
		e.open("game.qc", strings.Replace(sources()["game.qc"], "KILL(self);", typed+" ", 1))
		var labels []string
		for _, item := range ask[struct{ Items []struct{ Label string } }](e, "textDocument/completion", e.at("game.qc", "\t"+typed+"| ", "")).Items {
			labels = append(labels, item.Label)
		}
		same(t, typed, strings.Join(labels, " "), want)
	}
	e.open("game.qc", strings.Replace(sources()["game.qc"], "KILL(self);", "hurt(pick(1, \",\"),\n", 1))
	help := ask[protocol.SignatureHelp](e, "textDocument/signatureHelp", e.at("game.qc", "),\n|", ""))
	same(t, "the signature", fmt.Sprint(help.Signatures[0].Label, *help.ActiveParameter), "void(entity targ, float damage) hurt1")
}

func TestRenameReachesMacrosAndOtherProgramsOrIsRefused(t *testing.T) {
	e := newEditor(t)
	for _, c := range [][4]string{
		{"defs.qc", "|health", "life", "defs.qc:2:7 defs.qc:7:26 sub/Shared.qc:3:15"},
		{"game.qc", "|origin_z", "place", "defs.qc:3:8 game.qc:4:22 game.qc:4:6"},
		{"game.qc", "|SPEED", "PACE", "defs.qc:4:6 game.qc:3:21 hud.qc:0:24"},
		{"game.qc", "$|run,", "$jog", "game.qc:0:13 game.qc:2:17"},
		{"game.qc", "|SPEED", "pace", "pace is already declared"},
		{"game.qc", "|bonus", "steps", "steps would mean something else"},
		{"game.qc", "|steps", "2fast", "cannot be a name"},
		{"game.qc", "|self", "me", "shared with the engine"},
	} {
		r := e.request("textDocument/rename", e.at(c[0], c[1], fmt.Sprintf(`,"newName":%q`, c[2])))
		if r.Error != nil {
			if !strings.Contains(r.Error.Message, c[3]) {
				t.Errorf("%s to %s: %s", c[1], c[2], r.Error.Message)
			}
			continue
		}
		var edit struct {
			Changes map[string][]protocol.TextEdit
		}
		_ = json.Unmarshal(r.Result, &edit)
		var locations []protocol.Location
		for uri, edits := range edit.Changes {
			for _, change := range edits {
				locations = append(locations, protocol.Location{URI: uri, Range: change.Range})
			}
		}
		same(t, c[1]+" to "+c[2], e.places(locations), c[3])
	}
}

func TestFaultyMessagesAreAnsweredOrNamed(t *testing.T) {
	var out bytes.Buffer
	err := Serve(strings.NewReader(frame(`{"id":1,"method":"textDocument/hover"}`)+frame("{")+frame(`{"id":2,"method":"initialize"}`)+
		frame(`{"id":"a","method":"dance"}`)+frame(`{"id":3,"method":"textDocument/hover","params":7}`)+"Content-Length: 99999999999\r\n\r\n"), &out, nil)
	testenv.WantError(t, err, "malformed", "Content-Length")
	for _, want := range []string{`"id":1,"error":{"code":-32002`, `"id":null,"error":{"code":-32700`, `"id":"a","error":{"code":-32601`, `"id":3,"error":{"code":-32602`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in:\n%s", want, &out)
		}
	}
}

// Whatever has been typed, every request is answered at every place.
func FuzzRequests(f *testing.F) {
	for _, text := range sources() {
		f.Add(sources()["defs.qc"]+text, uint8(10), uint8(7))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, line, character uint8) {
		if strings.Contains(text, "include") || strings.Contains(text, ".qc") {
			t.Skip("it could name any file")
		}
		uri := new(workspace).uriOf(filepath.Join(dir, "lone.qc"))
		in := frame(`{"id":0,"method":"initialize"}`)
		for _, version := range []string{text, text + " "} {
			in += frame(fmt.Sprintf(`{"method":"textDocument/didOpen","params":{"textDocument":{"uri":%q,"text":%s}}}`, uri, encode(version)))
		}
		methods := strings.Fields("definition references documentHighlight hover completion signatureHelp documentSymbol prepareRename rename")
		for _, method := range methods {
			in += frame(fmt.Sprintf(`{"id":1,"method":"textDocument/%s","params":{"textDocument":{"uri":%q},"position":{"line":%d,"character":%d},"newName":"x"}}`,
				method, uri, line, character))
		}
		var out strings.Builder
		if err := Serve(strings.NewReader(in), &out, nil); err != nil || strings.Count(out.String(), `"2.0","id":1,`) != len(methods) {
			t.Errorf("%v:\n%s", err, &out)
		}
	})
}
