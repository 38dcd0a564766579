package server_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// The impulses of testdata/mod.qc.
const (
	callMissing = 40 + iota
	raiseDoor
	askTeam
	showFinale
	askIfFinished
	useNinety
	pushWithBox
	playMissing
	sendEvent
	sketchBox
)

func modConfig(tb testing.TB, defines ...string) servertest.Config {
	tb.Helper()
	c := compiled(tb, "testdata/mod.qc", defines...)
	c.Files["progs/mark.spr"] = read(tb, probes+"game/progs/mark.spr")
	c.Files["localization/loc_english.txt"] = []byte("ask = \"Which team, then?\"\nred = \"Red\"\ntook = \"{1} flags for {0}\"\n")
	return c
}

func global(g *servertest.Game, name string) float32 {
	v, _ := g.World().VM.Global(name)
	return g.World().VM.GlobalWords().Float(v.Offset)
}

func TestAMissingBuiltinIsNamedAtLoadAndAtTheCall(t *testing.T) {
	var said strings.Builder
	c := modConfig(t)
	c.Output = &said
	g, _ := start(t, c)
	must(t, g.Execute("restart"))
	// Not those that are only declared, or that only the mod's other half calls; and not again at each level.
	if want := "is reached: ex_bot_movetopoint, particleeffectnum (#335)\n"; strings.Count(said.String(), want) != 1 {
		t.Errorf("want once %q in:\n%s", want, &said)
	}
	must(t, g.Run(20, nil))
	testenv.WantError(t, act(g, callMissing), "ex_bot_movetopoint", "in PlayerPostThink")
}

// The list is that of pr_builtindefs in Ironwail 0.8, less those for clients alone.
func TestEveryBuiltinOfIronwailsIsBound(t *testing.T) {
	var source strings.Builder
	for _, span := range [][2]int{
		{1, 4}, {6, 32}, {34, 38}, {40, 41}, {43, 49}, {51, 62}, {65, 65}, {67, 70}, {72, 81}, {94, 97}, {99, 99}, {114, 119},
		{222, 224}, {232, 232}, {245, 245}, {294, 294}, {432, 432}, {440, 442}, {471, 475}, {514, 514}, {627, 627},
	} {
		for number := span[0]; number <= span[1]; number++ {
			fmt.Fprintf(&source, "void() iw%d = #%[1]d;\n", number)
		}
	}
	for name := range strings.FieldsSeq("ex_centerprint ex_bprint ex_sprint ex_finalefinished ex_CheckPlayerEXFlags ex_walkpathtogoal ex_localsound ftoi itof argc absent") {
		fmt.Fprintf(&source, "void() %s = #0;\n", name)
	}
	g, err := servertest.New(fromSource(t, source.String()+"void() worldspawn = {};\nvoid() StartFrame = {};\n"))
	must(t, err)
	must(t, g.Server.Start("cf_cell"))
	var unbound []string
	for _, fn := range g.World().VM.Unbound() {
		unbound = append(unbound, g.World().VM.FuncName(fn))
	}
	if !slices.Equal(unbound, []string{"absent"}) {
		t.Errorf("unbound: %q", unbound)
	}
}

func TestNinetyIsCenterprintOnlyInTheReReleasesFirstEdition(t *testing.T) {
	g, p := start(t, modConfig(t, "FIRST_EDITION"))
	must(t, act(g, useNinety))
	wantHeard(t, p, "centerprint 2 flags for Red")

	g, _ = start(t, modConfig(t))
	if must(t, act(g, useNinety)); global(g, "result") != 24+1.0/32 {
		t.Errorf("the box came to rest at %v", global(g, "result"))
	}
}

func TestAPromptIsAnsweredByNumberOrByArrowAndAttack(t *testing.T) {
	g, p := start(t, modConfig(t))
	must(t, act(g, askTeam))
	wantHeard(t, p, "centerprint Which team, then?\n\n\x8d 1 Red \n  2 Blue")
	must(t, act(g, 1))
	if wantHeard(t, p, "colors 0 68"); g.World().Edicts[1].V.Team != 5 {
		t.Errorf("the team is %v", g.World().Edicts[1].V.Team)
	}

	must(t, act(g, askTeam))
	p.Move.Forward = -200
	must(t, g.Run(3, nil))
	wantHeard(t, p, "  1 Red \n\x8d 2 Blue")
	p.Move.Buttons = protocol.ButtonAttack
	must(t, g.Tick())
	wantHeard(t, p, "colors 0 221")
}

func TestAFinaleIsFinishedByAButtonOnceItIsTypedOut(t *testing.T) {
	g, p := start(t, modConfig(t))
	must(t, act(g, showFinale)) // 17 characters take 2.1 seconds
	for _, c := range []struct {
		ticks   int
		buttons uint8
		want    float32
	}{{140, protocol.ButtonAttack, 0}, {20, 0, 0}, {0, protocol.ButtonJump, 1}} {
		must(t, g.Run(c.ticks, nil))
		p.Move.Buttons = c.buttons
		if must(t, act(g, askIfFinished)); global(g, "result") != c.want {
			t.Errorf("%+v: the answer is %v", c, global(g, "result"))
		}
	}
}

func TestASaveDoesNotBringAnotherEnginesExtensions(t *testing.T) {
	g, _ := start(t, modConfig(t))
	data, err := g.Server.Save()
	must(t, err)
	foreign := bytes.Replace(data, []byte(`"has_particles" "0`), []byte(`"has_particles" "1`), 1)
	foreign = bytes.Replace(foreign, []byte(`"waves" "0`), []byte(`"waves" "3`), 1)
	if !bytes.Contains(foreign, []byte(`"has_particles" "1`)) {
		t.Fatalf("the answer is not in:\n%s", data)
	}
	must(t, g.Load("fte.sav", foreign))
	if must(t, g.Run(5, nil)); global(g, "waves") != 3 {
		t.Error("an ordinary global was not restored")
	}
}

func TestModelsKeepTheirNumbersWhenTheModHasChanged(t *testing.T) {
	g, _ := start(t, modConfig(t))
	ours, err := g.Server.Save()
	must(t, err)
	index := int(g.World().Edicts[1].V.ModelIndex)
	blocks := ours[:bytes.LastIndexByte(ours, '}')+1]
	spiked := fmt.Appendf(slices.Clone(blocks), "\r\n/*\r\n// QuakeSpasm extended savegame\r\nsv.model_precache %d \"progs/player.mdl\"\r\n*/\r\n", index)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{"ours": {ours, "progs/player.mdl"}, "spiked": {spiked, "progs/player.mdl"}, "silent": {blocks, "progs/mark.spr"}} {
		updated, err := servertest.New(modConfig(t, "UPDATED"))
		must(t, err)
		if must(t, updated.Load(name, c.data)); updated.Players[0].Info.Models[index] != c.want {
			t.Errorf("%s: model %d is %s", name, index, updated.Players[0].Info.Models[index])
		}
	}
}

func TestThirtyTwoThousandEntitiesFitInTheNarrowestAndWidestProtocols(t *testing.T) {
	// An update is longest in 999, so a packet that just holds them in 15 must lose some there, and not overflow.
	for _, version := range []int{protocol.NetQuake, protocol.RMQ} {
		c := modConfig(t)
		c.Protocol, c.Commands = version, "max_edicts 32000; scratch1 31997"
		g, err := servertest.Start(c, "cf_cell")
		must(t, err)
		must(t, g.Run(2, nil))
		if edicts, seen := len(g.World().Edicts), len(g.Players[0].Seen); edicts != 32000 || seen < 10000 || g.Players[0].Disconnected {
			t.Errorf("protocol %d: %d entities, of which %d are seen", version, edicts, seen)
		}
	}
}

func TestWhatIsWrongButShippedDoesNotEndALevel(t *testing.T) {
	g, p := start(t, modConfig(t))
	must(t, act(g, playMissing))
	wantHeard(t, p, "sound 1 missing.wav")
	player := g.World().Edicts[1].V
	before := player.Origin
	must(t, act(g, pushWithBox))
	must(t, g.Run(80, nil))
	// In its one second the crate closes a gap of 8 and pushes for 42, give or take a tick.
	if moved := player.Origin.Sub(before); moved[0] < 41 || moved[0] > 43 || p.Stats[20] != 7 {
		t.Errorf("the player was moved by %v, and the global's stat is %d", moved, p.Stats[20])
	}
}

func TestAVectorAutocvarIsOneCvar(t *testing.T) {
	g, _ := start(t, modConfig(t))
	if v := g.Console.Var("tint"); v == nil || v.String() != "1 0.5 0" || g.Console.Var("tint_x") != nil {
		t.Fatalf("the cvar is %v", v)
	}
	must(t, g.Execute(`tint "3 2 1"`))
	if v, _ := g.World().VM.Global("autocvar_tint"); g.World().VM.GlobalWords().Vector(v.Offset) != (geom.Vec3{3, 2, 1}) {
		t.Error("the global did not follow")
	}
}

func TestAClientWithNoLogicIsSentNoEvents(t *testing.T) {
	g, p := start(t, modConfig(t))
	must(t, act(g, sendEvent)) // the player would fail on a command that it does not know
	wantHeard(t, p, "foundsecret")
}

func TestASketchLastsAsLongAsLogicSays(t *testing.T) {
	g, _ := start(t, modConfig(t))
	must(t, act(g, sketchBox))
	must(t, g.Run(30, nil))
	var length float32
	edges := map[[2]geom.Vec3]bool{}
	for _, s := range g.Server.Strokes() {
		length, edges[[2]geom.Vec3{s.From, s.To}] = length+s.To.Sub(s.From).Length(), s.Color == 251 && s.Hidden
	}
	if must(t, g.Run(10, nil)); length != 4*(1+2+4) || len(edges) != 12 || !edges[[2]geom.Vec3{{0, 2, 4}, {1, 2, 4}}] || len(g.Server.Strokes()) > 0 {
		t.Errorf("the edges were %v, and %d are left", edges, len(g.Server.Strokes()))
	}
}

func order(name, types string, operands ...byte) []byte {
	var w protocol.Writer
	w.Clc(protocol.ClcRequest)
	w.Text(name)
	w.Text(types)
	return append(w.Data, operands...)
}

func TestARequestReachesOnlyAFunctionMadeForIt(t *testing.T) {
	g, p := start(t, modConfig(t))
	p.Heard = nil
	for _, message := range [][]byte{order("Order", "f", 0, 0, 0, 0), order("Order_fs", ""), order("Order", "fs", 0, 0, 0x40, 0x40, 'a', 'l', 'e', 0)} {
		p.Send(message)
	}
	if must(t, g.Tick()); !slices.Equal(p.Heard, []string{"print 3 of ale\n"}) {
		t.Errorf("heard %q", p.Heard)
	}
	p.Send(order("Order", "fs", 0, 0))
	if must(t, g.Run(2, nil)); !p.Disconnected {
		t.Error("a request that is cut short was accepted")
	}
}

func FuzzRequest(f *testing.F) {
	f.Add(order("Order", "fs", 0, 0, 0, 0, 0))
	f.Add(order("Order", "evi", 9, 9))
	f.Add([]byte{byte(protocol.ClcLogicAck), 1, 0, 2, 0, 255, 255, 255, 255})
	c := modConfig(f)
	f.Fuzz(func(t *testing.T, message []byte) {
		g, p := start(t, c)
		p.Command(protocol.EnableLogic + " 1")
		p.Send(message)
		// A move may hold one of the impulses on which this game ends its level by design.
		if err := g.Server.Tick(servertest.TickLength); err != nil && !strings.Contains(err.Error(), "in PlayerPostThink") {
			t.Fatal(err)
		}
	})
}
