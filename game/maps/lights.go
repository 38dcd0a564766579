package maps

import (
	"strconv"

	"github.com/temblor-engine/temblor/game/maps/kit"
)

// A glow is a colour of light. It names the glass and the lamps that give it.
type glow string

const (
	fire  glow = "fire"
	teal  glow = "teal"
	ember glow = "ember"
	dusk  glow = "dusk"
)

func (g glow) color() string {
	return map[glow]string{fire: "255 178 104", teal: "128 250 236", ember: "255 104 40", dusk: "150 165 255"}[g]
}

// shine is a light that is bright close by and fades quickly, as a flame's does.
func (s site) shine(class string, g glow, brightness int, keys ...string) {
	s.Entity(class, append([]string{"light", strconv.Itoa(brightness), "delay", "5", "_color", g.color()}, keys...)...)
}

// wash is a soft light that reaches so far.
func (s site) wash(g glow, brightness, reach int) {
	wait := strconv.FormatFloat(float64(brightness)/float64(reach), 'f', 3, 64)
	s.Entity("light", "light", strconv.Itoa(brightness), "wait", wait, "_color", g.color())
}

// torch burns on a wall.
func (s site) torch(height int) {
	s.Detail(kit.Plain("iron"), kit.Join(box(0, -3, height-30, 0, 3, height-14), box(0, -3, height-18, 14, 3, height-14)))
	s.at(12, 0, height, 0).Entity("light_torch_small_walltorch", "light", "1")
	s.at(28, 0, height+12, 0).shine("light", fire, 760)
}

// brazier is a bowl of fire on a stand.
func (s site) brazier() {
	s.Detail(kit.Plain("bronze"), kit.Join(kit.Square(12, 0), kit.Square(5, 28)))
	s.Detail(look{Wall: tiled("bronze"), Floor: tiled("rock_hot")}, kit.Join(kit.Octagon(7, 28), kit.Octagon(20, 44)))
	s.at(0, 0, 56, 0).Entity("light_flame_large_yellow", "light", "1")
	s.at(0, 0, 84, 0).shine("light", fire, 640)
}

// lantern hangs by a chain that goes up so far from the site.
func (s site) lantern(g glow, chain int) {
	s.Detail(look{Wall: stretched("lamp_" + string(g))}, box(-10, -10, 0, 10, 10, 24))
	s.Detail(kit.Plain("bronze"), kit.Join(kit.Square(14, 24), kit.Square(2, 38)), box(-1, -1, 38, 1, 1, chain))
	s.at(0, 0, -20, 0).shine("light", g, 700)
	s.at(0, 20, 32, 0).wash(g, 110, 220)
}

// lamp is set in a wall.
func (s site) lamp(g glow, height int) {
	s.Detail(look{Wall: tiled("bronze"), End: stretched("lamp_" + string(g))}, box(0, -12, height-16, 6, 12, height+16))
	s.at(28, 0, height, 0).shine("light", g, 500)
}

// window is stained glass, whose sill is at the site.
func (s site) window(st style, g glow, half, spring int) {
	rise := half * 3 / 2
	s.Carve(look{Wall: st.stone.Wall, End: stretched("glass_" + string(g))}, opening(half, spring, rise).Along(-8, 0))
	s.Detail(st.trim, box(0, -half-8, -16, 8, half+8, 0))
	s.at(48, 0, spring/2, 0).wash(g, 160, min(3*spring, 440))
}

// roseWindow is a wheel of stained glass round the site.
func (s site) roseWindow(st style, radius int) {
	s.Carve(look{Wall: st.stone.Wall, End: stretched("glass_rose")}, kit.Wheel(radius).Along(-12, 0))
	s.ring(st.stone, kit.Wheel(radius), kit.Wheel(radius+20), 0, 12)
	s.at(radius, 0, 0, 0).wash(teal, 150, 4*radius)
}
