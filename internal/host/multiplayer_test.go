package host

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/netchan/badlink"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// A match is a dedicated server and its players, joined by a simulated link.
type match struct {
	*engine
	base    string
	link    *badlink.Link
	players []*engine
}

func newMatch(t *testing.T, link *badlink.Link, args ...string) *match {
	base := install(t)
	return &match{launch(t, base, append([]string{"-dedicated", "4", "-noudp", "+coop", "1", "+map", "cf_yard"}, args...)...), base, link, nil}
}

// run runs ticks, and calls each after every one.
func (m *match) run(ticks int, each ...func()) {
	for range ticks {
		for _, p := range m.players {
			p.Frame(TickSeconds)
		}
		m.link.Advance(TickSeconds)
		m.Frame(TickSeconds)
		for _, f := range each {
			f()
		}
	}
}

func (m *match) knock(args ...string) *engine {
	p := launch(m.t, m.base, args...)
	ours, theirs := m.link.Connect()
	m.Admit(theirs)
	p.Join(ours)
	m.players = append(m.players, p)
	return p
}

// settle runs until everyone is playing and has landed.
func (m *match) settle() {
	m.t.Helper()
	m.run(40)
	for ticks := 0; slices.ContainsFunc(m.players, func(p *engine) bool { return p.Client().Phase == client.Joining }); ticks++ {
		if m.run(1); ticks > 3000 {
			m.t.Fatalf("still joining:\n%s", &m.out)
		}
	}
	m.run(72)
}

func (m *match) join(args ...string) *engine {
	m.t.Helper()
	p := m.knock(args...)
	if m.settle(); p.Client().Phase != client.Playing {
		m.t.Fatalf("not let in:\n%s\n%s", &p.out, &m.out)
	}
	return p
}

func (e *engine) do(script string) { e.Console.Append(script + "\n") }

func (e *engine) eye() geom.Vec3 {
	view, _ := e.Client().Viewpoint()
	return view.Origin
}

func TestPredictionHoldsOverJumpsStairsAndWaterOnAPoorLink(t *testing.T) {
	m := newMatch(t, badlink.Poor())
	p := m.join("+cl_bob", "0")

	before := p.eye()
	p.do("+forward")
	if m.run(1); p.eye()[0] <= before[0] {
		t.Errorf("the view was at %v, and a frame after the key at %v", before, p.eye())
	}

	var reports, misses int
	var top, wettest float32
	seen := p.Client().Net.Count
	watch := func() {
		for net := &p.Client().Net; seen < net.Count; seen++ {
			if reports++; net.Samples[seen%len(net.Samples)].Miss > 0.125 {
				misses++
			}
		}
		v := m.session.World().Edicts[1].V
		top, wettest = max(top, v.Origin[2]), max(wettest, v.WaterLevel)
	}
	for _, station := range []string{"impulse 20", "impulse 21"} {
		p.do("-forward; -jump; " + station)
		m.run(100) // a teleport is a surprise, which is not counted
		seen = p.Client().Net.Count
		for i := range 40 {
			p.do([]string{"+forward", "+jump", "-jump; +left", "+jump; -left", "-jump", "+moveright; +left", "-moveright", "-left"}[i%8])
			m.run(25, watch)
		}
	}
	if t.Logf("%d of %d reports were out", misses, reports); misses*100 > reports || reports < 800 || top < 100 || wettest < 2 {
		t.Errorf("the course reached a height of %g and a water level of %g", top, wettest)
	}
}

func TestALiftAndAShoveAreShownWithoutJolts(t *testing.T) {
	m := newMatch(t, badlink.Poor())
	p := m.join("+cl_bob", "0")
	longest, last := float32(0), geom.Vec3{}
	watch := func() { longest, last = max(longest, p.eye().Sub(last).Length()), p.eye() }
	p.do("impulse 22")
	m.run(150, watch)
	// The lift moves 0.7 units a tick, and the picture of it can jump by several lost packets' worth.
	if longest = 0; m.session.World().Edicts[1].V.GroundEntity == 0 {
		t.Fatal("the player is not on the lift")
	}
	if m.run(400, watch); longest > 5 {
		t.Errorf("on the lift the eye jumped by %g", longest)
	}
	// The shove is learned of 0.3 s late, by when it has moved the player 70 units.
	p.do("impulse 23")
	if m.run(200, watch); longest > 25 || p.eye().Sub(m.origin().Add(geom.Vec3{2: 22})).Length() > 1 {
		t.Errorf("the eye jumped by %g, and ended at %v over %v", longest, p.eye(), m.origin())
	}
}

func TestReliableMessagesComeOnceAndInOrderOnAPoorLink(t *testing.T) {
	m := newMatch(t, badlink.Poor())
	p := m.join()
	want := ""
	for i := range 60 {
		p.do("impulse 25")
		want += fmt.Sprint("<", i+1, ">")
		m.run(3)
	}
	if m.run(400); !strings.HasSuffix(p.out.String(), want) {
		t.Errorf("got:\n%s", &p.out)
	}
}

func (e *engine) modelsInSight() int {
	e.Console.Run("fov 170")
	frame := stream.Frame{Width: 640, Height: 640}
	e.Client().Record(&frame, image.Rect(0, 0, 640, 640), false)
	return len(frame.Scene.Models)
}

func TestACrowdTooBigForAPacketIsShownWhole(t *testing.T) {
	m := newMatch(t, badlink.Poor())
	ours, ordinary := m.join(), m.join("+cl_delta", "0")
	m.link.Spy = func(_ bool, packet []byte) {
		if len(packet) > 1408 {
			t.Fatalf("a packet of %d bytes", len(packet))
		}
	}
	ours.do("impulse 26")
	m.run(200)
	for range 50 {
		if m.run(1); ours.modelsInSight() < 600 || ordinary.modelsInSight() > 150 {
			t.Fatalf("%d are shown, and without deltas %d", ours.modelsInSight(), ordinary.modelsInSight())
		}
	}
}

func TestOtherEnginesNeverSeeTheExtension(t *testing.T) {
	m := newMatch(t, new(badlink.Link))
	m.link.Spy = func(_ bool, packet []byte) {
		if bytes.Contains(packet, []byte(delta.Request)) || len(packet) > 8 && packet[1] == 0x10 && protocol.Svc(packet[8]) == delta.SvcFrame {
			t.Errorf("sent %q", packet)
		}
	}
	m.join("+cl_delta", "0")

	// And a demo recorded with it is an ordinary one.
	m.link.Spy = nil
	p := m.join()
	p.do("record mine; +forward")
	m.run(60)
	want := p.modelsInSight()
	p.play("stop; playdemo mine")
	if p.run("", 35); p.Client().Phase != client.Playing || p.eye()[0] < -1300 || p.modelsInSight() != want {
		t.Errorf("the demo is at %v:\n%s", p.eye(), &p.out)
	}
}

func TestAClientGainsNothingByRunningItsClockFast(t *testing.T) {
	m := newMatch(t, new(badlink.Link))
	m.join().do("+forward")
	m.join().do("+forward; host_timescale 4")
	m.run(60)
	edicts := m.session.World().Edicts
	if honest, cheat := edicts[1].V.Origin[0]+1400, edicts[2].V.Origin[0]+1400; honest < 200 || cheat > honest+10 {
		t.Errorf("one went %g, the other %g", honest, cheat)
	}
}

func TestAServerCannotChangeAPlayersThingsForGood(t *testing.T) {
	m := newMatch(t, new(badlink.Link))
	p := m.join("+password", "mine")
	p.do("impulse 24")
	m.run(10)
	p.wantSaid(`may not use "bind"`, `may not use "password"`, `may not use "screenshot"`, `may not use "save"`, `may not use "quit"`, "done")
	p.run("writeconfig", 1)
	if fov := p.Console.Var("fov"); fov.Int() != 50 || !strings.Contains(get(t, m.base, "user/id1/config.cfg"), `fov "90"`) {
		t.Errorf("fov is %s, and the config has the server's", fov)
	}
	if p.run("disconnect; a", 1); p.Console.Var("fov").Int() != 90 || p.Console.Var("password").String() != "mine" {
		t.Error("the server's changes outlasted it")
	}
	p.wantSaid(`Unknown command "a"`)
}

func TestAClientCannotRunTheServersCommandsOrFloodTheOthers(t *testing.T) {
	m := newMatch(t, new(badlink.Link))
	pest, other := m.join("+name", "x;quit"), m.join()
	pest.do("cmd quit; cmd sv_gravity 1; cmd kick player; cmd changelevel cf_cell; " + strings.Repeat("say spam;", 200))
	m.run(72)
	if heard := strings.Count(other.out.String(), "x;quit: spam"); heard < 5 || heard > 15 || m.quit || m.session.gravity.Int() != 800 || other.Client().MapName != "cf_yard" {
		t.Errorf("heard %d lines:\n%s", heard, &m.out)
	}
}

func TestAPasswordIsProvedOrTyped(t *testing.T) {
	m := newMatch(t, new(badlink.Link), "+sv_password", "sesame")
	m.link.Spy = func(_ bool, packet []byte) {
		if bytes.Contains(packet, []byte("sesame")) {
			t.Error("the password was sent")
		}
	}
	m.join("+password", "sesame")
	wrong := m.knock("+password", "open")
	if m.settle(); wrong.Client().Phase != client.Disconnected || strings.Contains(wrong.out.String(), "Using protocol") {
		t.Errorf("let in:\n%s", &wrong.out)
	}
	wrong.wantSaid("Wrong password")

	// Another engine types it, and one that says nothing loses its slot.
	m.link.Spy = nil
	typist, typistEnd := m.link.Connect()
	mute, muteEnd := m.link.Connect()
	m.Admit(typistEnd)
	m.Admit(muteEnd)
	if err := typist.SendReliable([]byte("\x04password sesame\x00")); err != nil {
		t.Fatal(err)
	}
	var heard []byte
	m.run(31*72, func() { message, _ := typist.Receive(); heard = append(heard, message...) })
	if !bytes.Contains(heard, []byte("maps/cf_yard.bsp")) || m.session.Status().Players != 2 || !bytes.Equal(lastWords(mute), []byte{byte(protocol.SvcDisconnect)}) {
		t.Errorf("%d are connected, and the typist heard %q", m.session.Status().Players, heard)
	}
}

func TestACoopSaveMatchesPlayersByName(t *testing.T) {
	m := newMatch(t, new(badlink.Link), "+deathmatch", "0", "+map", "cf_yard")
	ann, bob := m.join("+name", "Ann"), m.join("+name", "Bob")
	ann.do("give h 11")
	bob.do("give h 22; impulse 20")
	m.run(72)
	bobsEye := bob.eye()
	m.do("save both")
	m.run(1)
	health := func(p *engine) int32 { return p.Client().Stats[protocol.StatHealth] }

	ann.do("give h 99")
	m.run(5)
	m.do("load both")
	if m.settle(); health(ann) != 11 || health(bob) != 22 {
		t.Errorf("loaded with both connected, they have %d and %d", health(ann), health(bob))
	}

	m.do("disconnect; load both")
	m.run(5)
	m.players = nil
	guest, bob := m.join("+name", "Cy"), m.join("+name", "BOB")
	if health(guest) != 100 || health(bob) != 22 || bob.eye() != bobsEye || m.session.World().Edicts[1].V.ModelIndex != 0 {
		t.Errorf("a newcomer has %d, and Bob %d at %v", health(guest), health(bob), bob.eye())
	}
	// A save made while Ann is away keeps her.
	m.do("save again; load again")
	m.settle()
	if ann := m.join("+name", "Ann"); health(ann) != 11 || ann.Client().Players[0].Name != "Ann" || m.session.World().Edicts[1].V.ModelIndex == 0 {
		t.Errorf("Ann has %d, among %v", health(ann), ann.Client().Players)
	}
}

func lastWords(conn netchan.Conn) (last []byte) {
	for message, _ := conn.Receive(); message != nil; message, _ = conn.Receive() {
		last = bytes.Clone(message)
	}
	return last
}

func TestThoseWithoutThePasswordCannotFillTheServer(t *testing.T) {
	m := newMatch(t, new(badlink.Link), "+sv_password", "sesame")
	for range 4 {
		_, end := m.link.Connect()
		m.Admit(end)
	}
	if m.run(5); m.session.Status().Players != 0 {
		t.Errorf("%d count as players", m.session.Status().Players)
	}
	// A score that changes as a player comes to the door would be an error to its client.
	p := m.knock("+password", "sesame")
	m.session.World().Edicts[2].V.Frags = 3
	if m.settle(); p.Client().Phase != client.Playing {
		t.Errorf("not let in:\n%s", &p.out)
	}
}

func TestAKickIsHeardWhileAReliableMessageIsOnItsWay(t *testing.T) {
	m := newMatch(t, &badlink.Link{Delay: 100 * time.Millisecond})
	p := m.join()
	m.do("say first; wait; kick player rude")
	if m.run(30); p.Client().Phase != client.Disconnected {
		t.Error("the client is still waiting")
	}
	p.wantSaid("Kicked by Console: rude")
}

func TestWhatAServerSetsThroughACommandIsUndoneToo(t *testing.T) {
	m := newMatch(t, new(badlink.Link))
	p := m.join("+name", "Ann")
	value := func(name string) string { return p.Console.Var(name).String() }
	size := value("viewsize")
	p.Console.AppendAsGuest("sizedown; color 4; name Red; volume 0; deathmatch 1\n")
	if m.run(10); value("viewsize") == size || p.Client().Players[0].Colors != 0x44 || p.Client().Players[0].Name != "Red" {
		t.Errorf("not obeyed:\n%s", &p.out)
	}
	p.Console.Var("volume").Set("0.5") // as the menu does
	p.play("map cf_yard")
	if got, want := fmt.Sprint([]string{value("viewsize"), value("_cl_color"), value("_cl_name"), value("volume")}), "["+size+" 0 Ann 0.5]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if p.session.World().VM.G.Deathmatch != 0 {
		t.Error("the player's own game has the server's rules")
	}
}

func TestAPlayerCannotBeginALineOnTheServersConsole(t *testing.T) {
	m := newMatch(t, new(badlink.Link))
	m.join().do("say \"a\x8aBanned\"")
	m.run(10)
	m.wantSaid("player: a Banned")
}

func TestJoiningARestoredGameDoesNotEndAPlayersPause(t *testing.T) {
	m := newMatch(t, new(badlink.Link), "+deathmatch", "0", "+map", "cf_yard")
	ann := m.join("+name", "Ann")
	m.do("save one; load one")
	m.settle()
	ann.do("pause")
	m.run(5)
	then := m.session.World().Time()
	if bob := m.join("+name", "Bob"); m.session.World().Time() != then || !bob.Client().Paused {
		t.Errorf("the time went from %g to %g", then, m.session.World().Time())
	}
}

func TestADedicatedServerStartsALevelAgainAfterAnErrorInItsLogic(t *testing.T) {
	base := install(t)
	m := &match{launch(t, base, "-dedicated", "2", "-ip", "127.0.0.1", "-port", "0", "+map", "cf_yard"), base, new(badlink.Link), nil}
	for _, proven := range []bool{true, false} { // an error that comes at once would come for ever
		p := m.join()
		if m.players = nil; proven {
			m.run(provenAfter * 72)
		}
		m.players = []*engine{p}
		p.do("impulse 13")
		if m.run(20); m.session.Active() != proven || p.Client().Phase != client.Disconnected {
			t.Fatalf("proven is %t, and the server said:\n%s", proven, &m.out)
		}
	}
}

func TestPlayGoesOnAsMoveAndFrameNumbersWrapRound(t *testing.T) {
	m := newMatch(t, badlink.Poor())
	p := m.join("+r_norefresh", "1")
	for range 1<<16 - 600 { // with nothing drawn
		_ = p.Client().Send()
		m.link.Advance(TickSeconds)
		m.Frame(TickSeconds)
		_ = p.Client().Update(client.Pace{Seconds: TickSeconds})
	}
	p.do("+forward; +left")
	last, stood, worst := m.origin(), 0, float32(0)
	m.run(100)
	m.run(900, func() {
		net := &p.Client().Net
		if worst = max(worst, net.Samples[(net.Count-1)%len(net.Samples)].Miss); m.origin() == last {
			stood++
		}
		last = m.origin()
	})
	if worst > 0.125 || stood > 90 {
		t.Errorf("a prediction was out by %g, and the player stood still for %d ticks", worst, stood)
	}
}
