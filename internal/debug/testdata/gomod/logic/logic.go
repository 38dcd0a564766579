// The tests find a line by the name after its @.
package logic

import "github.com/temblor-engine/temblor/sdk/quake"

type breed struct {
	name string
	bite float32
}

var (
	pug, wolf = breed{"pug", 1}, breed{"wolf", 9}
	score     struct {
		bites int
		last  [2]quake.Vec3
	}
)

type Dog struct {
	*quake.Entity
	breed *breed
	state int
	Angry bool
}

type Door struct {
	*quake.Entity
	state int
}

func init() {
	quake.Class("worldspawn", func(*quake.Entity) { quake.PrecacheModel("progs/player.mdl") })
	quake.Class("info_player_start", func(*quake.Entity) {})
	quake.Class("func_door", func(d *Door) { d.state = 1 })
	quake.Class("monster_pug", func(d *Dog) { d.spawn(&pug) })
	quake.Class("monster_wolf", func(d *Dog) { d.spawn(&wolf) })
}

func (d *Dog) spawn(b *breed) {
	d.breed, d.state, d.Angry = b, 4, true
	d.NetName = b.name
	d.Think, d.NextThink = d.attack, quake.Time+1
}

func (d *Dog) attack() {
	damage := d.breed.bite // @first
	if d.Angry {           // @second
		damage := damage * 2
		d.Health += damage // @inner
	}
	score.bites++ // @outer
	score.last[1] = d.Origin
	d.Health += d.double(damage) + d.breed.bite // @last
}

func (d *Dog) double(x float32) float32 { return 2 * x }
