package light

import (
	"fmt"

	"github.com/temblor-engine/temblor/internal/mapc/light/gpu"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// worker is one thread's tools and scratch memory.
type worker struct {
	tracer  tracer
	queue   queue
	outlook outlook
	sources []source
	byPhase [16][]source
	image   image
}

func (b *baker) hireWorkers(opening *gpu.Opening) {
	var caster *gpu.Caster
	if opening != nil {
		scene := gpu.Scene{Opaque: b.scene.opaque, Sky: b.scene.sky, Special: b.scene.special, SkyGap: skyGap}
		if b.dirt != nil {
			scene.Fan = b.dirt.fan
		}
		var err error
		if caster, err = opening.Load(scene); err != nil {
			b.log.Warnf("-gpu: %v; using the processor", err)
		} else {
			b.log.Printf("casting rays on %s", caster.Name())
		}
	}
	b.workers = make([]worker, b.set.threads)
	for i := range b.workers {
		w := &b.workers[i]
		w.tracer.scene, w.tracer.directions, w.tracer.beam.Portable = b.scene, b.set.lux || b.set.luxLump, b.set.portable
		w.queue = queue{tracer: &w.tracer, dirt: b.dirt, caster: caster}
	}
}

// pass calls work for each i below n, and returns when all that it queued is done. With no name it is not announced.
func (b *baker) pass(name string, n int, work func(w *worker, i int)) {
	var progress *tool.Progress
	if name != "" {
		progress = b.log.Step(name, n)
	}
	defer progress.Done()
	tool.Parallel(len(b.workers), n, func(worker, i int) {
		work(&b.workers[worker], i)
		progress.Add(1)
	})
	tool.Parallel(len(b.workers), len(b.workers), func(_, i int) { b.workers[i].queue.flush() })
}

// lightSurfaces makes every surface's lightmaps, and returns the emitters of each bounce.
func (b *baker) lightSurfaces() (emitters []roster) {
	if b.set.bounce.count <= 0 {
		// No face depends on another, so each is finished at once and its samples are dropped.
		b.probeModels(nil)
		b.pass("Direct light", len(b.surfaces), func(w *worker, i int) {
			b.shineOnto(w, &b.surfaces[i])
			w.queue.then(func() { b.finish(w, &b.surfaces[i]) })
		})
		return nil
	}
	b.pass("Direct light", len(b.surfaces), func(w *worker, i int) { b.shineOnto(w, &b.surfaces[i]) })
	for n := range b.set.bounce.count {
		from := newRoster(b.emitters())
		if len(from) == 0 {
			break
		}
		emitters = append(emitters, from)
		b.pass(fmt.Sprintf("Bounce %d", n+1), len(b.surfaces), func(w *worker, i int) { b.bounceOnto(w, &b.surfaces[i], from) })
	}
	b.probeModels(emitters)
	b.pass("Finishing", len(b.surfaces), func(w *worker, i int) { b.finish(w, &b.surfaces[i]) })
	return emitters
}

// shineOnto places a surface's samples and gives them their dirt and direct light.
func (b *baker) shineOnto(w *worker, s *surface) {
	b.sample(s)
	r, flags := &s.receiver, &s.face.flags
	w.sources = w.sources[:0]
	if !flags.LightIgnore {
		b.look(&w.outlook, r)
		// The list is copied because add may finish earlier surfaces, which chooses again.
		w.sources = append(w.sources, w.outlook.choose(b.lights.adding, r)...)
	}
	for i := range r.tiles {
		w.queue.add(r, &r.tiles[i], w.sources, r.dirt != nil)
	}
	w.queue.then(func() {
		for i := 0; i < len(r.layers) && b.set.bounce.count > 0; i++ {
			for _, light := range r.layers[i].light {
				r.layers[i].unbounced = r.layers[i].unbounced.Add(light)
			}
		}
		if len(b.lights.floors) > 0 && !flags.LightIgnore && !flags.NoMinLight {
			b.look(&w.outlook, r)
			w.tracer.shineAll(r, w.outlook.choose(b.lights.floors, r))
		}
	})
}
