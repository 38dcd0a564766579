package protocol

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

var (
	netQuake  = Dialect{Version: NetQuake}
	fitzQuake = Dialect{Version: FitzQuake}
	rmq       = Dialect{RMQ, Int32Coord | ShortAngle}
)

func TestBytesOnTheWire(t *testing.T) {
	base := &EntityState{Model: 2, Scale: ScaleOne}
	update := &Update{Entity: 300, EntityState: EntityState{Origin: geom.Vec3{1.07, 0.05}, Angles: geom.Vec3{1: -90}, Model: 0x102, Scale: ScaleOne}}
	for _, c := range []struct {
		dialect Dialect
		write   func(*Writer)
		want    string
	}{
		{netQuake, func(w *Writer) { w.Coord(-1.07); w.Angle(1) }, "f7ff 01"},
		{rmq, func(w *Writer) { w.Coord(-1.07); w.Angle(1) }, "efffffff b600"},
		{Dialect{RMQ, FloatCoord | FloatAngle}, func(w *Writer) { w.Coord(1); w.Angle(2) }, "0000803f 00000040"},
		{netQuake, func(w *Writer) { w.Update(update, base) }, "9344 2c01 02 0900 c0"},
		{fitzQuake, func(w *Writer) { w.Update(update, base) }, "93c404 2c01 02 0900 c0 01"},
		{netQuake, func(w *Writer) { w.Sound(&Sound{Entity: 5, Channel: 2, Index: 7, Volume: 255, Attenuation: 2}) }, "06 02 80 2a00 07 000000000000"},
		{netQuake, func(w *Writer) { w.Sound(&Sound{Index: 256}) }, ""},
		{netQuake, func(w *Writer) { w.ClientData(&ClientData{ViewHeight: 22, Items: 1, Health: 100, WeaponModel: 3}) }, "0f 0042 01000000 03 6400 00 00000000 00"},
		{fitzQuake, func(w *Writer) {
			w.Move(&Move{Angles: geom.Vec3{1: 90}, Forward: 400.9, Buttons: ButtonJump, Impulse: 9})
		}, "03 00000000 0000 0040 0000 9001 0000 0000 02 09"},
	} {
		w := Writer{Dialect: c.dialect}
		if c.write(&w); fmt.Sprintf("%x", w.Data) != strings.ReplaceAll(c.want, " ", "") {
			t.Errorf("protocol %d: got % x, want %s", c.dialect.Version, w.Data, c.want)
		}
	}
}

// state draws an entity whose numbers every extended dialect can hold exactly.
func state(t *rapid.T) (s EntityState) {
	for axis := range 3 {
		s.Origin[axis], s.Angles[axis] = float32(rapid.IntRange(-2, 2).Draw(t, "at"))*999.5, float32(rapid.IntRange(-2, 1).Draw(t, "angle"))*90
	}
	small, wide := rapid.SampledFrom([]uint8{0, 16, 255}), rapid.SampledFrom([]uint16{0, 7, 263, 4095})
	s.Model, s.Frame = wide.Draw(t, "model"), wide.Draw(t, "frame")
	s.Colormap, s.Skin, s.Alpha, s.Scale = small.Draw(t, "colormap"), small.Draw(t, "skin"), Alpha(small.Draw(t, "alpha")), Scale(small.Draw(t, "scale"))
	return s
}

func TestAnEntityArrivesWhateverItsBaseline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, sent := state(t), Update{Entity: rapid.IntRange(1, MaxEntities-1).Draw(t, "entity"), EntityState: state(t), Step: rapid.Bool().Draw(t, "step")}
		w := Writer{Dialect: rmq}
		w.Static(&base)
		w.Update(&sent, &base)
		r := Reader{Dialect: rmq, Data: w.Data}
		gotBase := r.State(Svc(r.Byte()))
		if got := r.Update(r.UpdateHeader(Svc(r.Byte())), &gotBase); got != sent || gotBase != base || r.More() || r.Overrun {
			t.Fatalf("got %+v on %+v", got, gotBase)
		}
	})
}

func TestWideCountsReachThePlayer(t *testing.T) {
	sent := ClientData{
		ViewHeight: -8, Punch: geom.Vec3{-2}, Velocity: geom.Vec3{2: -320}, Items: 1 << 31, InWater: true, WeaponFrame: 257,
		Armor: 300, WeaponModel: 999, Health: -40, Ammo: 512, Ammunition: [4]int{1, 256, 3, 1000}, WeaponAlpha: 9,
	}
	w := Writer{Dialect: fitzQuake}
	w.ClientData(&sent)
	r := Reader{Dialect: fitzQuake, Data: w.Data[1:]}
	if got := r.ClientData(); got != sent || r.More() {
		t.Errorf("got %+v", got)
	}
}

func TestServerInfoSetsTheDialect(t *testing.T) {
	sent := ServerInfo{4, true, "Gloom", []string{"", "maps/a.bsp", "*1"}, []string{"", "a.wav"}}
	w := Writer{Dialect: rmq}
	w.ServerInfo(&sent)
	r := Reader{Data: w.Data[1:]}
	if got, err := r.ServerInfo(); !reflect.DeepEqual(got, sent) || r.Dialect != rmq {
		t.Errorf("got %+v, %v in %v", got, err, r.Dialect)
	}
	r.Reset([]byte{28, 0, 0, 0})
	_, err := r.ServerInfo()
	testenv.WantError(t, err, "protocol 28")
}

func TestAlpha(t *testing.T) {
	for opacity, want := range map[float32]Alpha{0: 0, -1: 1, 0.5: 128, 1: 255, 2: 255} {
		if got := EncodeAlpha(opacity); got != want {
			t.Errorf("%g is %d, want %d", opacity, got, want)
		}
	}
}
