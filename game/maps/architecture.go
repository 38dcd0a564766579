package maps

import "github.com/temblor-engine/temblor/game/maps/kit"

// opening is the outline of a pointed arch with its jambs.
func opening(half, spring, rise int) shape {
	return kit.Join(kit.Arch(half, spring, rise), shape{{0, -half, 0}, {0, half, 0}})
}

// ring lays stones between two outlines.
func (s site) ring(stone look, inner, outer shape, x0, x1 int) {
	for i := range len(inner) - 1 {
		s.Detail(stone, kit.Join(inner[i:i+2], outer[i:i+2]).Along(x0, x1))
	}
}

// pillar is a column with a base and a capital.
func (s site) pillar(st style, radius, height int) {
	wide := radius + 6
	s.Detail(st.stone, box(-wide, -wide, 0, wide, wide, 24))
	s.Build(kit.Rounded, st.stone, kit.Drum(radius, 24, height-16))
	s.Detail(st.trim, box(-wide, -wide, height-16, wide, wide, height))
}

// A hall is a vaulted room: ribs on half pillars divide it into bays, and each bay has a recess in either wall.
type hall struct {
	style
	bays, bay, half, spring int
}

// recess is how far a bay's walls are set back.
const recess = 16

func (h hall) length() int { return h.bays * h.bay }
func (h hall) rise() int   { return min(h.half*5/4, 256) }

// build carves the hall. It calls furnish, if that is not nil, with the foot of the wall in each recess.
func (h hall) build(s site, furnish func(wall site, bay, side int)) {
	thick := max(10, min(h.half/9, 24))
	s.Carve(h.look, opening(h.half, h.spring, h.rise()).Along(0, h.length()))
	for i := range h.bays {
		across := h.bay/2 - thick - 8
		s.at(i*h.bay+h.bay/2, 0, 0, 90).Carve(h.look, opening(across, h.spring, min(across*3/2, h.rise()-16)).Along(-h.half-recess, h.half+recess))
	}
	for i := range h.bays + 1 {
		rib := s.at(i*h.bay, 0, 0, 0)
		rib.ring(h.stone, kit.Arch(h.half-thick, h.spring, h.rise()-thick), kit.Arch(h.half+4, h.spring, h.rise()+4), -thick*2/3, thick*2/3)
		sides(func(side int) { rib.at(0, side*h.half, 0, 0).pillar(h.style, thick, h.spring) })
	}
	for i := range h.bays {
		if furnish != nil {
			sides(func(side int) { furnish(s.at(i*h.bay+h.bay/2, side*(h.half+recess), 0, -90*side), i, side) })
		}
	}
}

// crossing is a square room under two vaults that cross.
func (s site) crossing(st style, half, spring int) {
	for _, yaw := range []int{0, 90} {
		s.at(0, 0, 0, yaw).Carve(st.look, opening(half, spring, half*5/4).Along(-half, half))
	}
}

// undercroft is a grid of low vaults on thick piers, with the site in the middle of its first cell.
func (s site) undercroft(st style, along, across int) {
	const cell, half = 192, 72
	ends := st.look
	ends.End = tiled("ossuary")
	for j := range across {
		s.at(0, j*cell, 0, 0).Carve(ends, opening(half, 96, 80).Along(-cell/2, along*cell-cell/2))
	}
	for i := range along {
		s.at(i*cell, 0, 0, 90).Carve(ends, opening(half, 96, 80).Along(-cell/2, across*cell-cell/2))
		for j := 1; i > 0 && j < across; j++ {
			pier := s.at(i*cell-cell/2, j*cell-cell/2, 0, 0)
			pier.Detail(st.trim, box(-30, -30, 80, 30, 30, 96))
			pier.Detail(st.stone, kit.Join(kit.Square(30, 0), kit.Square(30, 24), kit.Square(24, 32)))
		}
	}
}

// frame puts an arch of dressed stone on a wall.
func (s site) frame(st style, half, spring int) {
	width := max(12, half/5)
	s.ring(st.stone, kit.Arch(half, spring, half*5/4), kit.Arch(half+width, spring, half*5/4+width*5/4), 0, 8)
	sides(func(side int) {
		s.Detail(st.stone, box(0, side*half, 0, 8, side*(half+width), spring-16))
		s.Detail(st.trim, box(0, side*half, spring-16, 12, side*(half+width+4), spring))
	})
}

// doorway goes through a wall of some depth.
func (s site) doorway(st style, depth, half, spring int) {
	s.Carve(look{Wall: st.Wall, Floor: st.Floor, Ceiling: st.stone.Wall}, opening(half, spring, half*5/4).Along(0, depth))
	s.at(0, 0, 0, 180).frame(st, half, spring)
	s.at(depth, 0, 0, 0).frame(st, half, spring)
}

// The size of a step.
const riser, tread = 16, 24

// steps go up and forward.
func (s site) steps(st style, n, half int) {
	for i := range n {
		s.Detail(look{Wall: st.stone.Wall, Floor: st.Floor}, box(i*tread, -half, i*riser, n*tread, half, (i+1)*riser))
	}
}

// stairway is steps under a climbing vault.
func (s site) stairway(st style, n, half int) {
	vault := opening(half, 112, half*5/4)
	s.Carve(st.look, kit.Join(vault, vault.Move(n*tread, 0, n*riser)))
	s.steps(st, n, half)
	for i := 3; i < n; i += 6 {
		s.at(i*tread, 0, i*riser, 0).ring(st.stone, kit.Arch(half-8, 108, half*5/4-8), kit.Arch(half+8, 108, half*5/4+16), -8, 8)
	}
}

// dais is round steps.
func (s site) dais(st style, radius, n int) {
	for i := range n {
		s.Detail(look{Wall: st.trim.Wall, Floor: st.Floor}, kit.Drum(radius-i*32, i*riser, (i+1)*riser))
	}
}

// parapet is a low wall that runs forward.
func (s site) parapet(st style, length int) {
	s.Detail(band("frieze", st.stone.Wall.Texture), box(0, -6, 0, length, 6, 32))
}

// bridge spans some arches, whose piers go down to a depth. Its deck is level with the site.
func (s site) bridge(st style, arches, span, half, depth int) {
	length, rise := arches*span, min(span/2-24, depth-32)
	s.Detail(look{Wall: st.trim.Wall, Floor: st.Floor, Ceiling: st.stone.Wall}, box(0, -half-4, -16, length, half+4, 0))
	for i := range arches {
		under := s.at(i*span+span/2, 0, -16, 90)
		curve := kit.Arch(span/2-24, -rise-16, rise)
		for j := range len(curve) - 1 {
			top := shape{{0, curve[j][1], 0}, {0, curve[j+1][1], 0}}
			under.Detail(look{Wall: st.Wall, Ceiling: st.stone.Wall}, kit.Join(curve[j:j+2], top).Along(-half, half))
		}
	}
	for i := range arches + 1 {
		s.Detail(look{Wall: st.Wall, Floor: st.stone.Wall}, box(max(i*span-24, 0), -half-12, -depth, min(i*span+24, length), half+12, -16))
	}
}

// rotunda is an eight-sided room under a dome, with a pillar in each corner.
func (s site) rotunda(st style, radius, z0, spring int) {
	s.Carve(st.look, kit.Join(kit.Drum(radius, z0, spring), kit.Octagon(radius*4/5, spring+radius*2/5), kit.Octagon(radius/3, spring+radius*3/4)))
	corners := [3]shape{kit.Octagon(radius, spring), kit.Octagon(radius*4/5, spring+radius*2/5), kit.Octagon(radius/3, spring+radius*3/4)}
	for i, corner := range corners[0] {
		s.at(corner[0], corner[1], z0, 0).pillar(st, 24, spring-z0)
		for tier := range 2 {
			from, to := corners[tier][i], corners[tier+1][i]
			s.Detail(st.stone, kit.Join(kit.Square(20, -8*tier).Move(from[0], from[1], from[2]), kit.Square(20, -8).Move(to[0], to[1], to[2])))
		}
	}
}

// tower is eight-sided, with a spire and a lit window to the front.
func (s site) tower(st style, radius, height int) {
	s.Build(kit.Structure, look{Wall: st.Wall}, kit.Drum(radius, 0, height))
	s.Detail(band("frieze", "dressed"), kit.Drum(radius+16, height, height+32))
	s.Detail(st.stone, kit.Join(kit.Octagon(radius, height-24), kit.Octagon(radius+16, height)))
	s.Detail(st.trim, kit.Drum(radius+6, height-272, height-256))
	s.Detail(kit.Plain("shingles"), kit.Join(kit.Octagon(radius+8, height+32), shape{{0, 0, height + 32 + 3*radius}}))
	s.at(radius, 0, height-216, 0).window(st, fire, radius/5, 112)
}

// gable is the end of a steep roof, on a wall.
func (s site) gable(st style, half, eaves, depth int) {
	peak := eaves + half
	s.Build(kit.Structure, look{Wall: st.Wall, Floor: tiled("shingles")},
		shape{{0, -half, 0}, {0, half, 0}, {0, -half, eaves}, {0, half, eaves}, {0, 0, peak}}.Along(-depth, 0))
	sides(func(side int) {
		s.Detail(st.stone, shape{{0, side * half, eaves - 8}, {0, side * half, eaves + 24}, {0, 0, peak - 8}, {0, 0, peak + 24}}.Along(-32, 16))
	})
	s.at(-8, 0, peak, 0).pinnacle(st, 16, 48)
}

// pinnacle is a post with a spike.
func (s site) pinnacle(st style, half, height int) {
	s.Detail(st.stone, box(-half, -half, 0, half, half, height))
	s.Detail(st.trim, box(-half-4, -half-4, height, half+4, half+4, height+16))
	s.Detail(kit.Plain("shingles"), kit.Join(kit.Square(half, height+16), shape{{0, 0, height + 16 + 5*half}}))
}

// buttress props a wall, in two slopes.
func (s site) buttress(st style, reach, height int) {
	for i, top := range []int{height, height / 2} {
		x0, x1 := i*reach/2, (i+1)*reach/2
		s.Detail(look{Wall: st.Wall, Floor: st.stone.Wall}, kit.Join(box(x0, -16, 0, x1, 16, top-reach), box(x0, -16, 0, x0, 16, top)))
	}
}

// ivy hangs down a wall from the site.
func (s site) ivy(half, length int) {
	s.Build(kit.Hanging, look{Wall: tiled("skip"), End: stretched("{ivy")}, box(0, -half, -length, 2, half, 0))
}

// banner hangs on a wall from the site.
func (s site) banner(half int) {
	s.Build(kit.Hanging, look{Wall: tiled("skip"), End: stretched("{banner")}, box(0, -half, -5*half, 4, half, 0))
	s.Detail(kit.Plain("bronze"), box(0, -half-6, 0, 8, half+6, 6))
}

// bell hangs above the site.
func (s site) bell(radius int) {
	profile := [][2]int{{100, 0}, {100, 8}, {76, 36}, {62, 80}, {56, 140}, {36, 168}, {12, 176}, {12, 230}}
	at := func(i int) shape { return kit.Octagon(profile[i][0]*radius/100, profile[i][1]*radius/100) }
	for i := range len(profile) - 1 {
		s.Build(kit.Rounded, look{Wall: tiled("bronze"), Ceiling: tiled("iron")}, kit.Join(at(i), at(i+1)))
	}
	s.Build(kit.Rounded, kit.Plain("bronze"), kit.Join(kit.Square(radius/12, 0), kit.Octagon(radius/6, -radius/5), kit.Square(radius/12, -radius/3)))
	s.Detail(band("runes", "bronze"), kit.Drum(radius*62/100+2, radius, radius+16))
}

// fountain is a round basin under a bell on four pillars.
func (s site) fountain(st style) {
	inner, outer := kit.Octagon(104, 0), kit.Octagon(120, 0)
	for i := range inner {
		rim := shape{inner[i], outer[i], inner[(i+1)%8], outer[(i+1)%8]}
		s.Detail(st.trim, kit.Join(rim, rim.Move(0, 0, 16)))
	}
	s.Detail(kit.Plain("tiles"), kit.Drum(104, 0, 2))
	s.Build(kit.Liquid, kit.Plain("*water"), kit.Drum(104, 2, 12))
	s.quarters(func(side site) {
		side.at(56, 56, 0, 0).pillar(st, 8, 128)
		side.at(56, 0, 0, 0).ring(st.stone, kit.Arch(46, 128, 44), kit.Arch(64, 128, 64), -8, 8)
		side.at(56, 56, 128, 0).pinnacle(st, 8, 40)
	})
	s.Detail(look{Wall: tiled("shingles"), Ceiling: tiled("planks")}, kit.Join(kit.Octagon(66, 184), shape{{0, 0, 330}}))
	s.at(0, 0, 112, 0).bell(32)
	s.at(0, 0, 48, 0).shine("light", teal, 480)
}
