package sim_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/sdk/quake"
	"github.com/temblor-engine/temblor/sdk/sim"
	"github.com/temblor-engine/temblor/sdk/sim/testdata/shrine"
)

var shrineProgs, quakeCProgs string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "sim")
	shrineProgs, quakeCProgs = filepath.Join(dir, "go.dat"), filepath.Join(dir, "qc.dat")
	for source, output := range map[string]string{"testdata/shrine": shrineProgs, "testdata/qc/game.qc": quakeCProgs} {
		if err == nil {
			err = build.Run(source, build.Options{Output: output}, true, io.Discard, os.Stderr)
		}
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

func inBothModes(t *testing.T, test func(*testing.T, sim.Options)) {
	for mode, progs := range map[string]string{"native": "", "bytecode": shrineProgs} {
		t.Run(mode, func(t *testing.T) {
			test(t, sim.Options{Progs: progs, Builtins: map[string]any{"double": shrine.Double}})
		})
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestOwnFieldsTakeKeysAndAssignments(t *testing.T) {
	inBothModes(t, func(t *testing.T, o sim.Options) {
		o.Things = []sim.Thing{sim.Point("shrine", 0, 99, 0, "god", "Other"), sim.Point("shrine", 99, 0, 0, "god", "Ur", "facing", "1 2 3")}
		w := sim.New(t, o)
		s := quake.As[shrine.Shrine](w.Spawn("shrine", quake.V(0, -99, 0), "god", "Ur", "amount", "2.5"))
		want(t, "the twin's facing", s.Twin.Facing, quake.V(1, 2, 3))
		want(t, "a blessing", s.Bless(w.Player.Entity, 3), 115)
		s.Amount = 1
		s.Bless(w.Player.Entity, 1)
		want(t, "health", w.Player.Health, 117)
	})
}

func TestWorldKeysCommandsAndSameFunc(t *testing.T) {
	inBothModes(t, func(t *testing.T, o sim.Options) {
		o.Things = []sim.Thing{sim.WorldKeys("message", "The shrine")}
		w := sim.New(t, o)
		want(t, "the level's title", quake.World.Message, "The shrine")
		w.Command("sv_gravity 100")
		want(t, "gravity", quake.Cvar("sv_gravity"), 100)
		a, b := w.Spawn("shrine", quake.Vec3{}), w.Spawn("shrine", quake.Vec3{})
		want(t, "one method of two entities is the same", quake.SameFunc(a.Think, b.Think), true)
		want(t, "a method and none are the same", quake.SameFunc(a.Think, a.Touch), false)
		w.Player.Health = 1
		w.Command("changelevel next")
		want(t, "the level", quake.MapName, "next")
		w.Advance(0.1)
		want(t, "health there", w.Player.Health, 100)
	})
}

func TestAReusedEntityStartsBlank(t *testing.T) {
	inBothModes(t, func(t *testing.T, o sim.Options) {
		w := sim.New(t, o)
		old := w.Spawn("shrine", quake.Vec3{}, "god", "Ur", "amount", "5")
		quake.As[shrine.Shrine](old).Facing.X = 1
		old.Remove()
		s := quake.As[shrine.Shrine](quake.Spawn())
		if s.Entity != old || s.God != "" || s.Amount != 0 || s.Facing.X != 0 || s.Bless != nil || s.Think != nil || s.Twin.Entity != quake.World {
			t.Errorf("got %+v", *s)
		}
	})
}

func TestCallsSoundsPrintsAndGlobals(t *testing.T) {
	inBothModes(t, func(t *testing.T, o sim.Options) {
		w := sim.New(t, o)
		w.Bind("Prayers", &shrine.Prayers)
		s := w.Spawn("shrine", quake.Vec3{}, "god", "Ur")
		shrine.Prayers += 10
		w.Player.Command("name Ada")
		w.Call("pray", s, w.Player.Entity)
		want(t, "prayers", shrine.Prayers, 11)
		want(t, "text", w.Player.Text, "Ur hears Ada")

		s.Think()
		s.NextThink, w.Sounds = quake.Time+2, w.Sounds[1:]
		if took := w.Until("the bell", func() bool { return w.Heard("bell.wav") }); took < 1.97 || took > 2.03 || w.Sounds[0].From != s {
			t.Errorf("%v after %v s", w.Sounds, took)
		}
		want(t, "the missing files", slices.Equal(w.Missing(), []string{"progs/shrine.mdl", "sound/bell.wav"}), true)
	})
}

func TestTheEngineReadsAGamesOwnGravity(t *testing.T) {
	inBothModes(t, func(t *testing.T, o sim.Options) {
		w := sim.New(t, o)
		quake.As[shrine.Body](w.Player.Entity).Gravity = 0.25
		w.Player.Teleport(quake.V(0, 0, 800))
		w.Advance(1)
		want(t, "the speed of the fall", quake.Round(w.Player.Velocity.Z), -200)
		quake.TraceLine(quake.V(0, 0, 9), quake.V(5000, 0, 9), quake.ClipAll, quake.World)
		want(t, "the wall", quake.Round(quake.Trace.EndPos.X), 1200)
	})
}

// failing keeps a test's failure for itself.
type failing struct {
	testing.TB
	message string
}

func (f *failing) Fatal(args ...any) { f.Fatalf("%s", fmt.Sprint(args...)) }

func (f *failing) Fatalf(format string, args ...any) {
	f.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func wantFailure(t *testing.T, o sim.Options, test func(*sim.World), words ...string) {
	t.Helper()
	f, done := &failing{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(sim.New(f, o))
	}()
	<-done
	for _, word := range words {
		if !strings.Contains(f.message, word) {
			t.Errorf("%q is not in the failure %q", word, f.message)
		}
	}
}

func TestFaultsFailTheTestAndSayWhere(t *testing.T) {
	inBothModes(t, func(t *testing.T, o sim.Options) {
		call := func(name string) func(*sim.World) {
			return func(w *sim.World) { w.Call(name, w.Player.Entity, quake.World) }
		}
		wantFailure(t, o, call("crack_world"), "assignment to world entity")
		wantFailure(t, o, call("call_nothing"), "shrine.go:32")
		wantFailure(t, o, call("absent"), "no function absent")
		wantFailure(t, o, func(w *sim.World) { w.Spawn("absent", quake.Vec3{}) }, "no spawn function", "absent")
		wantFailure(t, o, func(w *sim.World) { w.Spawn("shrine", quake.Vec3{}, "god") }, `"god" has no value`)
		wantFailure(t, o, func(w *sim.World) { w.Player.SetModel("progs/absent.mdl") }, "not precached")
		wantFailure(t, o, func(w *sim.World) { w.Player.Enemy = nil; w.Advance(0) }, "an entity is nil")
		wantFailure(t, o, func(w *sim.World) { w.Until("Godot", func() bool { return false }) }, "a minute for Godot")
		wantFailure(t, o, func(w *sim.World) { sim.New(t, o); w.Advance(0) }, "a later sim.New")
	})
	o := sim.Options{Progs: shrineProgs}
	wantFailure(t, o, func(w *sim.World) { w.Player.Think = func() {}; w.Advance(0) }, "can set think only to nil")
	wantFailure(t, o, func(w *sim.World) { quake.As[battery](w.Player.Entity) }, "no field charge that is a float32")
}

// battery names a field of the QuakeC.
type battery struct {
	*quake.Entity
	Charge float32
}

func TestQuakeCIsTestedThroughAStructOfItsFields(t *testing.T) {
	w := sim.New(t, sim.Options{Progs: quakeCProgs})
	var total int
	w.Bind("total", &total)
	b := quake.As[battery](w.Spawn("battery", quake.Vec3{}, "charge", "7"))
	b.Charge++
	w.Call("drain", b.Entity, quake.World)
	b.Charge, quake.Self = b.Charge+2, b.Entity
	b.Use()
	want(t, "total and charge", [2]float32{float32(total), b.Charge}, [2]float32{10, 0})
}
