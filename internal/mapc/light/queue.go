package light

import (
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/light/gpu"
	"github.com/temblor-engine/temblor/internal/mapc/light/ray"
)

// queue lights tiles: at once or, with a GPU, in batches.
//
// The GPU only casts rays, and answers "unsure" for one that grazes an edge or
// meets a fence or glass. The tracer casts those again and does all the shading.
// So there is one model of light, and -gpu changes the time but not the picture.
type queue struct {
	tracer *tracer
	dirt   *dirtProbe
	caster *gpu.Caster // nil without -gpu
	err    error       // the GPU's first; the tracer then does its work

	batch     gpu.Batch
	tasks     []task
	sources   []source // for each of the batch's jobs
	callbacks []func()
}

// task is a tile's part of a batch.
type task struct {
	receiver   *receiver
	tile       *tile
	firstPoint int
	endJob     int
	dirt       bool
}

// A batch is sent when it has this many jobs or points: enough to fill a large GPU, and little memory for each core.
const (
	batchJobs   = 1 << 16
	batchPoints = 1 << 16
)

// add lights a tile by some sources, after measuring its dirt if asked to.
func (q *queue) add(r *receiver, t *tile, sources []source, dirt bool) {
	if q.caster == nil {
		q.tracer.begin(r, t)
		if dirt {
			q.tracer.measureDirt(q.dirt, t.rays())
		}
		for _, s := range sources {
			if s.reaches(r, &t.sphere) {
				q.tracer.shine(s, 0, t.rays())
			}
		}
		return
	}
	b, first, jobs := &q.batch, len(q.batch.Points), len(q.batch.Jobs)
	for _, s := range sources {
		if s.reaches(r, &t.sphere) {
			b.Jobs, q.sources = append(b.Jobs, newJob(s.common(), first, t.count)), append(q.sources, s)
		}
	}
	if len(b.Jobs) == jobs && !dirt {
		return
	}
	b.Points = append(b.Points, r.points[t.first:][:t.count]...)
	if dirt && !q.dirt.random && r.channels&defaultChannel != 0 {
		b.Normals = append(b.Normals, make([]geom.Vec3, first-len(b.Normals))...)
		for i := range t.count {
			b.Normals = append(b.Normals, r.normal(t.first+i).Vec3())
		}
	}
	q.tasks = append(q.tasks, task{r, t, first, len(b.Jobs), dirt})
	if len(b.Jobs) >= batchJobs || len(b.Points) >= batchPoints {
		q.flush()
	}
}

func newJob(g *glow, first, count int) gpu.Job {
	job := gpu.Job{Target: g.target, First: uint32(first), Count: uint32(count), Kind: gpu.ToPoint}
	if g.skyTexture != nil || g.shadows&defaultChannel == 0 {
		job.Kind = gpu.Decline
	} else if g.isSun {
		job.Kind = gpu.ToSky
	}
	return job
}

// then calls done when all that has been added is lit.
func (q *queue) then(done func()) {
	if len(q.tasks) == 0 {
		done()
		return
	}
	q.callbacks = append(q.callbacks, done)
}

func (q *queue) flush() {
	if len(q.tasks) == 0 {
		return
	}
	b := &q.batch
	if q.err == nil {
		q.err = q.caster.Cast(b)
	}
	job := 0
	for _, task := range q.tasks {
		q.tracer.begin(task.receiver, task.tile)
		if task.dirt {
			q.collectDirt(task)
		}
		for ; job < task.endJob; job++ {
			result := gpu.Result{Unsure: task.tile.rays()}
			if q.err == nil {
				result = b.Results[job]
			}
			q.tracer.shine(q.sources[job], result.Clear, result.Unsure)
		}
	}
	for _, done := range q.callbacks {
		done()
	}
	clear(q.tasks)
	clear(q.callbacks)
	q.tasks, q.sources, q.callbacks = q.tasks[:0], q.sources[:0], q.callbacks[:0]
	b.Points, b.Normals, b.Jobs = b.Points[:0], b.Normals[:0], b.Jobs[:0]
}

func (q *queue) collectDirt(t task) {
	var unsure ray.Mask
	for i := range t.tile.count {
		if at := t.firstPoint + i; q.err == nil && at < len(q.batch.Normals) && q.batch.Clearance[at] >= 0 {
			q.dirt.record(&t.receiver.dirt[t.tile.first+i], q.batch.Clearance[at])
		} else {
			unsure |= 1 << i
		}
	}
	if unsure != 0 {
		q.tracer.measureDirt(q.dirt, unsure)
	}
}
