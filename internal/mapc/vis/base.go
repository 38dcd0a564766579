package vis

import (
	"math"

	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// flood is the base pass. A portal is tested only when the flood comes to it, so the cost follows what is reached.
func (g *graph) flood(opt Options, log *tool.Log) {
	queues := make([][]int32, opt.Threads)
	log.Parallel("Base visibility", opt.Threads, len(g.portals), func(worker, i int) {
		source := &g.portals[i]
		might := newSet(len(g.exits))
		might.add(source.to)
		queue := append(queues[worker][:0], source.to)
		for next := 0; next < len(queue); next++ {
			for _, exit := range g.exits[queue[next]] {
				if p := &g.portals[exit]; !might.has(p.to) && g.lineUp(int32(i), exit) && source.near(p, opt.Distance) {
					might.add(p.to)
					queue = append(queue, p.to)
				}
			}
		}
		source.might, queues[worker] = might, queue
	})
}

// lineUp reports whether a line could pass forwards through portal first and then through portal second.
func (g *graph) lineUp(first, second int32) bool {
	a, b := &g.portals[first], &g.portals[second]
	return !b.behind(&a.plane) && !a.behind(&g.portals[second^1].plane) && !a.opposes(b)
}

// near reports whether each portal has a corner within limit of the other's plane, or there is no limit.
func (p *portal) near(q *portal, limit float64) bool {
	reaches := func(from, to *portal) bool {
		for _, point := range from.points {
			if math.Abs(to.plane.Distance(point)) <= limit {
				return true
			}
		}
		return false
	}
	return limit <= 0 || reaches(p, q) && reaches(q, p)
}
