package vis

import (
	"cmp"
	"slices"

	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// lag is how many turns later a portal's result is used by others. A finished
// portal is a tighter filter than its base pass, but using whatever happens to be
// finished would make the output depend on timing. So a portal uses exactly those
// that started more than lag turns before it, and in the rare case waits for one.
const lag = 96

// flow is the full pass.
func (g *graph) flow(opt Options, log *tool.Log) {
	order := g.simplestFirst()
	for rank, i := range order {
		g.portals[i].rank = int32(rank)
		g.portals[i].finished.Add(1)
	}
	searches := make([]*search, opt.Threads)
	log.Parallel("Full visibility", opt.Threads, len(order), func(worker, rank int) {
		if searches[worker] == nil {
			searches[worker] = &search{graph: g, level: opt.Level, onChain: newSet(len(g.exits))}
		}
		p := &g.portals[order[rank]]
		p.sees = searches[worker].run(order[rank])
		p.done.Store(true)
		p.finished.Done()
	})
}

// search follows the chains of portals that start at one source portal.
//
// A chain is worth following only if it may reach a cluster that no chain has
// reached yet. To get there it must cross the frontier: the portals that lead from
// a seen cluster to an unseen one. So each step of the chain keeps the frontier
// portals that are still in its view, its targets, and the chain ends when it has
// none. One target is reason enough to go on, so each step filters the list of
// the step before it only as far as it is asked to.
type search struct {
	*graph
	level   int
	source  int32
	home    int32 // the cluster behind the source
	settled int32 // portals of lower rank have results to use
	seen    set
	onChain set
	steps   []*step // steps[0] is the source itself, and its targets are the whole frontier

	points winding.Winding // a stack of clipped polygons
	planes []winding.Plane // scratch
}

// step is the view after some portals: all the lines through source and pass.
type step struct {
	portal       int32
	row          set // the most that can be seen through portal
	source, pass winding.Winding
	bounds       []winding.Plane // the view is in front of them all
	targets      []target
	taken        int // how many of the previous step's targets have been looked at
}

type target struct{ portal, to int32 }

func (s *search) run(source int32) set {
	p := &s.portals[source]
	s.source, s.home, s.settled = source, s.portals[source^1].to, p.rank-lag
	s.seen = newSet(len(s.exits))
	first := s.step(0)
	first.portal, first.row, first.source, first.pass = source, p.might, p.points, nil
	first.bounds, first.targets = append(first.bounds[:0], p.plane), first.targets[:0]
	s.onChain.add(s.home)
	s.reach(p.to)
	s.explore(0, p.to)
	s.onChain.remove(s.home)
	return s.seen
}

func (s *search) step(depth int) *step {
	if depth == len(s.steps) {
		s.steps = append(s.steps, &step{})
	}
	return s.steps[depth]
}

// row returns the tightest bound that this search may use on what is seen through a portal.
func (s *search) row(i int32) set {
	p := &s.portals[i]
	if p.rank >= s.settled {
		return p.might
	}
	if !p.done.Load() {
		p.finished.Wait()
	}
	return p.sees
}

// possible reports whether the source might see through a portal. Sight is
// mutual, so the portal's other side must be able to see the source's cluster.
func (s *search) possible(i int32) bool {
	return s.steps[0].row.has(s.portals[i].to) && s.row(i^1).has(s.home)
}

// reach marks a cluster as seen, which moves the frontier to its exits.
func (s *search) reach(cluster int32) {
	s.seen.add(cluster)
	frontier := s.steps[0]
	for _, exit := range s.exits[cluster] {
		if to := s.portals[exit].to; !s.seen.has(to) && s.possible(exit) && s.lineUp(s.source, exit) {
			frontier.targets = append(frontier.targets, target{exit, to})
		}
	}
}

// explore tries each way out of the cluster that the chain has come to.
func (s *search) explore(depth int, cluster int32) {
	here, next := s.steps[depth], s.step(depth+1)
	s.onChain.add(cluster)
	for _, exit := range s.exits[cluster] {
		to := s.portals[exit].to
		if s.onChain.has(to) || !here.row.has(to) || !s.possible(exit) {
			continue
		}
		next.portal, next.row, next.targets, next.taken = exit, s.row(exit), next.targets[:0], 0
		isNew := !s.seen.has(to)
		if !isNew && !s.skipToCandidate(depth+1) {
			continue
		}
		mark := len(s.points)
		if s.narrow(here, next) {
			if isNew {
				s.reach(to)
			}
			s.bound(next)
			if s.findTarget(depth + 1) {
				s.explore(depth+1, to)
			}
		}
		s.points = s.points[:mark]
	}
	s.onChain.remove(cluster)
}

// skipToCandidate advances a step to the next target of the step before it
// that is unseen and in its portal's row. It reports whether there is one.
func (s *search) skipToCandidate(depth int) bool {
	here, before := s.steps[depth], s.steps[depth-1]
	for {
		for ; here.taken < len(before.targets); here.taken++ {
			if to := before.targets[here.taken].to; here.row.has(to) && !s.seen.has(to) {
				return true
			}
		}
		if depth == 1 || !s.findTarget(depth-1) {
			return false
		}
	}
}

// findTarget adds one more target to a step's list, and reports whether there was one.
func (s *search) findTarget(depth int) bool {
	here, before := s.steps[depth], s.steps[depth-1]
	for s.skipToCandidate(depth) {
		t := before.targets[here.taken]
		here.taken++
		if s.inView(here, t.portal) {
			here.targets = append(here.targets, t)
			return true
		}
	}
	return false
}

// inView reports whether a step's view may reach a portal some way ahead.
func (s *search) inView(here *step, i int32) bool {
	p := &s.portals[i]
	for b := range here.bounds {
		if p.behind(&here.bounds[b]) {
			return false
		}
	}
	return !behind(here.pass, &s.portals[i^1].plane) && !p.opposes(&s.portals[here.portal])
}

// narrow works out the parts of next's portal and of the source that can see each other through here.
func (s *search) narrow(here, next *step) bool {
	p, through := &s.portals[next.portal], &s.portals[here.portal]
	if p.opposes(through) {
		return false
	}
	next.pass = p.points
	for b := range here.bounds {
		if plane := &here.bounds[b]; plane.Distance(p.center) < p.radius {
			if next.pass = s.clip(next.pass, plane); next.pass == nil {
				return false
			}
		}
	}
	if next.source = s.clip(here.source, &s.portals[next.portal^1].plane); next.source == nil || here.pass == nil {
		return next.source != nil
	}
	// Look back from the new portal to find how much of the source matters.
	s.planes = s.planes[:0]
	if s.level > 2 {
		s.planes = appendSeparators(s.planes, next.pass, p.plane.Normal, -1, here.pass, 1)
	}
	if s.level > 3 {
		s.planes = appendSeparators(s.planes, here.pass, through.plane.Normal, 1, next.pass, -1)
	}
	for b := range s.planes {
		if next.source = s.clip(next.source, &s.planes[b]); next.source == nil {
			return false
		}
	}
	return true
}

// bound works out the planes around a step's view.
func (s *search) bound(here *step) {
	source, pass := &s.portals[s.source].plane, &s.portals[here.portal].plane
	here.bounds = append(here.bounds[:0], *pass, *source)
	if s.level > 0 {
		here.bounds = appendSeparators(here.bounds, here.source, source.Normal, 1, here.pass, 1)
	}
	if s.level > 1 {
		here.bounds = appendSeparators(here.bounds, here.pass, pass.Normal, -1, here.source, -1)
	}
}

// clip returns the part of w in front of the plane, or nil. A new polygon goes on the stack of points.
func (s *search) clip(w winding.Winding, plane *winding.Plane) winding.Winding {
	s.points = slices.Grow(s.points, 2*len(w))
	top := len(s.points)
	w, side := w.Clip(*plane, epsilon, s.points[top:])
	if side == winding.Cross {
		s.points = s.points[:top+len(w)]
	}
	return w
}

// simplestFirst returns the portals' indices in order of how much they might see.
func (g *graph) simplestFirst() []int32 {
	order, counts := make([]int32, len(g.portals)), make([]int, len(g.portals))
	for i := range order {
		order[i], counts[i] = int32(i), g.portals[i].might.count()
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(counts[a], counts[b]) })
	return order
}
