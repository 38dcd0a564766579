// Package shrine is game logic for the tests of sdk/sim.
package shrine

import "github.com/temblor-engine/temblor/sdk/quake"

// A Shrine has a field of every kind.
type Shrine struct {
	*quake.Entity
	Amount float32
	God    string
	Facing quake.Vec3
	Twin   *Shrine
	Bless  func(who *quake.Entity, times int) float32
}

// Body is a player.
type Body struct {
	*quake.Entity
	Gravity float32
}

// Prayers counts calls of pray.
var Prayers int

func init() {
	quake.State(&Prayers)
	quake.Register(quake.Game{PutClientInServer: enter})
	quake.Class("info_player_start", func(*quake.Entity) {})
	quake.Class("shrine", (*Shrine).spawn)
	quake.Export("pray", pray)
	quake.Export("crack_world", crackWorld)
	quake.Export("call_nothing", func() { quake.Self.Blocked() })
}

//quake:builtin 0 double
func Double(x float32) float32 { return 2 * x }

func enter() {
	p := quake.Self
	p.MoveType, p.Solid, p.Health = quake.MoveWalk, quake.SolidSlideBox, 100
	p.SetSize(quake.V(-16, -16, -24), quake.V(16, 16, 32))
	p.SetOrigin(quake.V(0, 0, 25))
}

func (s *Shrine) spawn() {
	s.Noise = quake.PrecacheSound("bell.wav")
	s.SetModel(quake.PrecacheModel("progs/shrine.mdl"))
	s.Twin = quake.As[Shrine](quake.Find(quake.World, "god", s.God))
	s.Bless, s.Think = s.bless, s.ring
}

func (s *Shrine) bless(who *quake.Entity, times int) float32 {
	who.Health += Double(s.Amount) * float32(times)
	return who.Health
}

func (s *Shrine) ring() { s.Sound(quake.ChanVoice, s.Noise, 1, quake.AttnNorm) }

func pray() {
	Prayers++
	quake.Other.Print(quake.As[Shrine](quake.Self).God, " hears ", quake.Other.NetName)
}

func crackWorld() { quake.World.Health = 1 }
