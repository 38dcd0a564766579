package light

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/light/ray"
)

// dirt is how shut in a sample is. Darkening such places, ambient occlusion, is a cheap likeness of bounced light.
type dirt struct {
	occlusion float32 // from 0 in the open to 1
	shade     float32 // what light is multiplied by, at the level's own gain and scale
}

// The directions that a sample looks in: a fan around its normal, at three slants.
const (
	dirtTurns  = 16
	dirtSlants = 3
)

// dirtProbe measures dirt.
type dirtProbe struct {
	dirtSettings
	fan []geom.Vec3 // depth long, with the normal as z
}

func newDirtProbe(set dirtSettings) *dirtProbe {
	d := &dirtProbe{dirtSettings: set}
	for i := range dirtTurns * dirtSlants {
		d.fan = append(d.fan, d.direction(i, 0, 0.5))
	}
	return d
}

// direction returns a ray of the fan, moved by fractions of the gaps to the next turn and slant.
func (d *dirtProbe) direction(i int, turn, slant float64) geom.Vec3 {
	slant = (float64(i%dirtSlants) + slant) * radians(d.angle) / dirtSlants
	return heading((float64(i/dirtSlants)+turn)*2*math.Pi/dirtTurns, math.Pi/2-slant).Scale(d.depth).Vec3()
}

// shade returns what light is multiplied by at an occlusion.
func shade(occlusion, gain, scale float64) float64 {
	if occlusion <= 0 {
		return 1
	}
	if gain != 1 {
		occlusion = math.Pow(occlusion, gain)
	}
	return 1 - min(min(occlusion, 1)*scale, 1)
}

// record sets a sample's dirt from the total of the fractions of its rays that were clear.
func (d *dirtProbe) record(into *dirt, clear float32) {
	occlusion := 1 - clear/float32(len(d.fan))
	*into = dirt{occlusion, float32(shade(float64(occlusion), d.gain, d.scale))}
}

// frame is three directions at right angles, the last of them a normal.
type frame [3]vec

// frameAt has a twin in the GPU's shader. The fan's turns start from a world axis.
func frameAt(normal geom.Vec3) frame {
	n := widen(normal)
	other := vec{X: 1}
	if math.Abs(n.X) > 0.75 {
		other = vec{Y: 1}
	}
	side, _ := n.Cross(other).Normalize()
	return frame{side, side.Cross(n), n}
}

func (f *frame) turn(v geom.Vec3) geom.Vec3 {
	return f[0].Scale(float64(v[0])).AddScaled(float64(v[1]), f[1]).AddScaled(float64(v[2]), f[2]).Vec3()
}

// measureDirt sets the dirt of some of the tile's samples.
func (tr *tracer) measureDirt(d *dirtProbe, rays ray.Mask) {
	r, t := tr.receiver, tr.tile
	tr.startBeam()
	var clear [ray.MaxRays]float32
	var frames [ray.MaxRays]frame
	var offsets [ray.MaxRays]geom.Vec3
	together := r.normals == nil && !d.random
	for i := 0; i < t.count && (i == 0 || !together); i++ {
		frames[i] = frameAt(r.normal(t.first + i).Vec3())
	}
	for n, direction := range d.fan {
		if together {
			tr.beam.Along(frames[0].turn(direction))
		} else {
			for i := range t.count {
				if d.random {
					turn, slant := scatter(r.points[t.first+i], n)
					direction = d.direction(n, turn, slant)
				}
				offsets[i] = frames[i].turn(direction)
			}
			tr.beam.AlongEach(offsets[:t.count])
		}
		tr.addClearance(rays, &clear)
	}
	for ; rays != 0; rays = rays.Rest() {
		d.record(&r.dirt[t.first+rays.First()], clear[rays.First()])
	}
}

// addClearance adds to each ray's total the fraction of it that is clear. The sky shuts nothing in.
func (tr *tracer) addClearance(rays ray.Mask, total *[ray.MaxRays]float32) {
	beam, scene, r := &tr.beam, tr.scene, tr.receiver
	var hits ray.Mask
	if r.channels&defaultChannel != 0 {
		hits = beam.Nearest(scene.opaque, rays)
	}
	clear := &tr.arrival.amounts
	for i := range tr.tile.count {
		if clear[i] = 1; hits>>i&1 != 0 {
			id, at := beam.Hit(scene.opaque, i)
			if beam.Shorten(i, at); id == noFace || !scene.faces[id].texture.isSky() {
				clear[i] = at
			}
		}
	}
	for m := beam.Blocked(scene.special, rays); m != 0; m = m.Rest() {
		i := m.First()
		beam.Walk(scene.special, i, func(id int32, at float32) bool {
			if scene.faces[id].effectOn(r.model, r.channels, widen(beam.Point(i, at))) == stops {
				clear[i] = min(clear[i], at)
			}
			return true
		})
	}
	for i := range tr.tile.count {
		total[i] += clear[i]
	}
}

// scatter returns two fractions that look random, but are the same whenever the level is lit.
func scatter(p geom.Vec3, n int) (a, b float64) {
	hash := uint64(n)
	for _, v := range p {
		hash = (hash ^ uint64(math.Float32bits(v))) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return float64(hash>>40) / (1 << 24), float64(hash>>16&(1<<24-1)) / (1 << 24)
}
