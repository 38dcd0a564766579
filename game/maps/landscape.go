package maps

import (
	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/game/maps/kit"
)

// chance returns numbers from -reach to reach that look random, and are always the same at one site.
func (s site) chance() func(reach int) int {
	at, count := s.World(p{}), 0
	return func(reach int) int {
		count++
		return kit.Round(float64(reach) * (2*palette.Noise(at[2]+count*977).At(at[0], at[1]) - 1))
	}
}

// crag is a rock that stands on the site, with one radius at its foot and another at its top.
func (s site) crag(foot, top, height int) {
	roll := s.chance()
	var points shape
	for tier, radius := range []int{foot, max(foot, top) * 9 / 10, top} {
		for i, corner := range kit.Octagon(radius, tier*height/2) {
			if (i+tier)%2 == 0 || tier == 1 && i%4 == 0 {
				points = append(points, p{corner[0] + roll(radius/4), corner[1] + roll(radius/4), corner[2] + min(tier, 1)*roll(height/7)})
			}
		}
	}
	s.Build(kit.Rounded, rock(), points)
}

// cliff is a row of crags that runs forward.
func (s site) cliff(length, radius, height int) {
	roll := s.chance()
	for x := 0; x <= length; x += radius * 5 / 4 {
		s.at(x, roll(radius/5), 0, 0).crag(radius+roll(radius/4), radius/2+roll(radius/5), height+roll(height/4))
	}
}

// stalactite hangs from the site.
func (s site) stalactite(radius, length int) {
	roll := s.chance()
	points := shape{{roll(radius / 3), roll(radius / 3), -length}}
	for i, corner := range kit.Octagon(radius, 8) {
		if i%2 == 0 {
			corner = p{corner[0] * 2 / 3, corner[1] * 2 / 3, -length/3 + roll(length/8)}
		}
		points = append(points, corner)
	}
	s.Build(kit.Rounded, rock(), points)
}

// rubble is fallen masonry, low enough to walk over.
func (s site) rubble(st style, spread int) {
	roll := s.chance()
	for range 4 {
		a, b := 12+roll(5), roll(12)
		s.Detail(st.stone, shape{{a, b, 0}, {-b, a, 0}, {-a, -b, 0}, {b, -a, 0}, {a, b, 6}, {-b, a, 10}, {-a, -b, 16}, {b, -a, 12}}.Move(roll(spread), roll(spread), 0))
	}
}

// outcrop is a flat top of ground, level with the site, on a stack of rock.
func (s site) outcrop(floor string, radius, depth int) {
	top := rock()
	top.Floor = tiled(floor)
	s.Detail(top, kit.Join(kit.Drum(radius, -32, 0), kit.Octagon(radius*2/3, -depth)))
	for _, corner := range kit.Octagon(radius*3/4, -depth) {
		s.at(corner[0], corner[1], corner[2], 0).crag(radius/2, radius/3, depth*3/4)
	}
}

// sky fills shapes with the open sky.
func (s site) sky(shapes ...shape) { s.Build(kit.Sky, kit.Plain("sky_dusk"), shapes...) }

// openAir carves a box with the sky for its ceiling, and for its walls above the horizon.
func (s site) openAir(ground look, x0, y0, z0, x1, y1, z1, horizon int) {
	s.Carve(ground, box(x0, y0, z0, x1, y1, z1))
	s.sky(box(x0, y0, z1-8, x1, y1, z1), box(x0, y0, horizon, x0+8, y1, z1), box(x1-8, y0, horizon, x1, y1, z1),
		box(x0, y0, horizon, x1, y0+8, z1), box(x0, y1-8, horizon, x1, y1, z1))
}

func (s site) water(x0, y0, z0, x1, y1, z1 int) {
	s.Build(kit.Liquid, kit.Plain("*water"), box(x0, y0, z0, x1, y1, z1))
}

func (s site) lava(x0, y0, z0, x1, y1, z1 int) {
	s.Build(kit.Liquid, look{Wall: kit.Material{Texture: "*lava", Scale: 2}}, box(x0, y0, z0, x1, y1, z1))
}
