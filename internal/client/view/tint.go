package view

import (
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// A shift is a colour laid over the view. Both its parts run from 0 to 255.
type shift struct {
	color    geom.Vec3
	strength float32
}

// The shifts, from the bottom up.
const (
	shiftContents = iota
	shiftDamage
	shiftBonus
	shiftPowerup
	numShifts
)

// Tint is the colour that washes over the view.
type Tint struct {
	shifts           [numShifts]shift // that of the contents is the one a mod has asked for in the open air
	enabled, percent *console.Var
	percents         [numShifts]*console.Var
}

func (t *Tint) register(con *console.Console) {
	t.enabled = con.AddVar("gl_polyblend", "1", 0, "Tint the view for liquids, wounds, pick-ups and power-ups.")
	t.percent = con.AddVar("gl_cshiftpercent", "100", console.Archive, "Strength of all tints of the view, in percent.")
	for i, name := range [numShifts]string{"contents", "damage", "bonus", "powerup"} {
		t.percents[i] = con.AddVar("gl_cshiftpercent_"+name, "100", console.Archive, "Strength of the "+name+" tint, in percent.")
	}
	con.AddCommand("bf", "Flash the view, as for a pick-up.", func(console.Args) { t.FlashBonus() })
	con.AddCommand("v_cshift", "v_cshift R G B STRENGTH: tint the view; each is 0 to 255.", func(a console.Args) {
		t.shifts[shiftContents] = shift{geom.Vec3{a.Float(1), a.Float(2), a.Float(3)}, a.Float(4)}
	})
}

// FlashBonus flashes the view gold.
func (t *Tint) FlashBonus() { t.shifts[shiftBonus] = shift{geom.Vec3{215, 186, 69}, 50} }

func (t *Tint) flashWound(armor, blood int, force float32) {
	color := geom.Vec3{255, 0, 0}
	if armor > blood {
		color = geom.Vec3{200, 100, 100}
	} else if armor > 0 {
		color = geom.Vec3{220, 50, 50}
	}
	t.shifts[shiftDamage] = shift{color, min(t.shifts[shiftDamage].strength+3*force, 150)}
}

// Fade lets the flashes die down for a frame, and takes in the player's items.
func (t *Tint) Fade(seconds float32, items uint32) {
	damage, bonus, powerup := &t.shifts[shiftDamage], &t.shifts[shiftBonus], &t.shifts[shiftPowerup]
	damage.strength, bonus.strength = max(damage.strength-150*seconds, 0), max(bonus.strength-100*seconds, 0)
	switch {
	case items&protocol.ItemQuad != 0:
		*powerup = shift{geom.Vec3{0, 0, 255}, 30}
	case items&protocol.ItemSuit != 0:
		*powerup = shift{geom.Vec3{0, 255, 0}, 20}
	case items&protocol.ItemInvisibility != 0:
		*powerup = shift{geom.Vec3{100, 100, 100}, 100}
	case items&protocol.ItemInvulnerability != 0:
		*powerup = shift{geom.Vec3{255, 255, 0}, 30}
	default:
		*powerup = shift{}
	}
}

// Blend returns the colour and opacity of all the shifts together, for an eye in some contents. C: V_CalcBlend.
func (t *Tint) Blend(contents bsp.Contents, intermission bool) [4]float32 {
	shifts := t.shifts
	switch contents {
	case bsp.Empty, bsp.Solid, bsp.Sky:
	case bsp.Lava:
		shifts[shiftContents] = shift{geom.Vec3{255, 80, 0}, 150}
	case bsp.Slime:
		shifts[shiftContents] = shift{geom.Vec3{0, 25, 5}, 150}
	default:
		shifts[shiftContents] = shift{geom.Vec3{130, 80, 50}, 128}
	}
	var color geom.Vec3
	var total float32
	for i, s := range shifts {
		opacity := s.strength / 255 * t.percent.Float() / 100 * t.percents[i].Float() / 100
		if opacity > 0 && t.enabled.Bool() && (i == shiftContents || !intermission) {
			total += opacity * (1 - total)
			color = color.Lerp(s.color.Scale(1.0/255), opacity/total)
		}
	}
	return [4]float32{color[0], color[1], color[2], geom.Clamp(total, 0, 1)}
}
