package golang_test

import (
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/golang/differential"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/sdk/quake"
)

func TestEntityHasTheEnginesFieldsInTheEnginesOrder(t *testing.T) {
	engine := ir.NewProgram()
	engine.DeclareSystem()
	var want, native []string
	for _, field := range engine.Fields {
		want = append(want, field.Name)
	}
	for name := range quake.Fields(new(quake.Entity)) {
		native = append(native, name)
	}
	if !slices.Equal(native, want) {
		t.Errorf("natively the fields are\n%v, want\n%v", native, want)
	}
	if got := build(t, differential.Header+"var _ quake.Vec3").Progs.EntityFields; int(got) != engine.FieldWords {
		t.Errorf("an entity has %d words, and the engine's has %d", got, engine.FieldWords)
	}
}

func TestEachGlobalIsTheOneThatTheEngineReads(t *testing.T) {
	m := load(t, build(t, differential.Header+`func set() {
		quake.Other, quake.MsgEntity, quake.Time, quake.FrameTime, quake.ForceRetouch = quake.Self, quake.Self, 1, 2, 3
		quake.Deathmatch, quake.Coop, quake.Teamplay, quake.ServerFlags = 4, 5, 6, 7
		quake.TotalSecrets, quake.TotalMonsters, quake.FoundSecrets, quake.KilledMonsters = 8, 9, 10, 11
		for i := range quake.Parms {
			quake.Parms[i] = float32(i)
		}
		quake.Forward.X, quake.Up.Y, quake.Right.Z = 12, 13, 14
		quake.Trace = quake.TraceResult{
			StartSolid: true, Fraction: 15, EndPos: quake.Up, PlaneNormal: quake.Right, PlaneDist: 16, Ent: quake.Self, InWater: true,
		}
		quake.MapName = "start"
	}`).Progs)
	m.SetNumEntities(2)
	self := m.EntityAt(1)
	m.G.Self = self
	want := *m.G
	if err := m.Run(m.Function("set")); err != nil {
		t.Fatal(err)
	}
	want.Other, want.MsgEntity, want.Time, want.FrameTime, want.ForceRetouch = self, self, 1, 2, 3
	want.Deathmatch, want.Coop, want.Teamplay, want.ServerFlags = 4, 5, 6, 7
	want.TotalSecrets, want.TotalMonsters, want.FoundSecrets, want.KilledMonsters = 8, 9, 10, 11
	want.Parms = [vm.NumSpawnParms]float32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	want.Forward, want.Up, want.Right = geom.Vec3{12, 0, 0}, geom.Vec3{0, 13, 0}, geom.Vec3{0, 0, 14}
	want.TraceStartSolid, want.TraceFraction, want.TraceEndPos, want.TracePlaneNormal = 1, 15, want.Up, want.Right
	want.TracePlaneDist, want.TraceEnt, want.TraceInWater, want.MapName = 16, self, 1, m.G.MapName
	if *m.G != want || m.Lookup(m.G.MapName) != "start" {
		t.Errorf("got\n%+v, want\n%+v", *m.G, want)
	}
}
