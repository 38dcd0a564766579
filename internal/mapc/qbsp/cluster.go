package qbsp

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/format/prt"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// clusters is the world as vis sees it.
type clusters struct {
	file *prt.File
	// hosts has for each cluster a leaf whose faces an engine will draw, or nil if it is all fence.
	hosts []*node
}

// findClusters numbers the clusters that have an open leaf, and finds the portals between them.
func findClusters(c crew, root *node, epsilon float64) *clusters {
	all := &clusters{file: &prt.File{}}
	var forks []*node
	var descend func(n *node)
	descend = func(n *node) {
		if n.isCluster {
			all.add(n)
			return
		}
		forks = append(forks, n)
		descend(n.children[0])
		descend(n.children[1])
	}
	descend(root)
	all.file.Portals = gather(c, forks, func(batch []*node) (found []prt.Portal) {
		sv := sieve{epsilon: epsilon, atClusters: true}
		isOpen := func(n *node) bool { return !n.isLeaf() || n.contents != solid }
		for _, fork := range batch {
			sv.portals(fork, isOpen, func(front, back *node, w winding.Winding) {
				if front.region == back.region && width(w) > flushEpsilon {
					found = append(found, prt.Portal{Clusters: [2]int32{front.cluster, back.cluster}, Points: portalPoints(w)})
				}
			})
		}
		return found
	})
	return all
}

func (all *clusters) add(top *node) {
	if top.isLeaf() && top.contents == solid {
		return
	}
	var host *node
	top.walk(func(n *node) {
		n.cluster = int32(all.file.Clusters)
		if n.isLeaf() && n.contents != solid {
			all.file.LeafCluster = append(all.file.LeafCluster, n.cluster)
			if host == nil && n.contents != fence {
				host = n
			}
		}
	})
	all.file.Clusters++
	all.hosts = append(all.hosts, host)
}

// portalPoints returns a portal's corners. Vis takes the plane from the first three, so it starts at the widest of them.
func portalPoints(w winding.Winding) [][3]float64 {
	first, widest := 0, 0.0
	for i := range w {
		if area := (winding.Winding{w[i], w[(i+1)%len(w)], w[(i+2)%len(w)]}).Area(); area > widest {
			first, widest = i, area
		}
	}
	points := make([][3]float64, len(w))
	for i := range w {
		p := w[(first+i)%len(w)]
		points[i] = [3]float64{snap(p.X), snap(p.Y), snap(p.Z)}
	}
	return points
}

// showFacesInFences moves faces from fence leaves, which are stored as solid and
// so never drawn, to the nearest leaves through which one could look into the fence.
func (all *clusters) showFacesInFences(holders []*node) {
	neighbours := make([][]int32, all.file.Clusters)
	for _, p := range all.file.Portals {
		a, b := p.Clusters[0], p.Clusters[1]
		neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
	}
	known := map[int32][]*node{}
	hostsOf := func(cluster int32) []*node {
		hosts, ok := known[cluster]
		for queue, i := []int32{cluster}, 0; !ok && i < len(queue); i++ {
			if host := all.hosts[queue[i]]; host != nil {
				hosts = append(hosts, host)
				continue
			}
			for _, next := range neighbours[queue[i]] {
				if !slices.Contains(queue, next) {
					queue = append(queue, next)
				}
			}
		}
		known[cluster] = hosts
		return hosts
	}
	isFence := func(leaf *node) bool { return leaf.contents == fence }
	for _, n := range holders {
		for _, f := range n.faces {
			for _, leaf := range f.leaves {
				if !isFence(leaf) {
					continue
				}
				for _, host := range hostsOf(leaf.cluster) {
					// The host's box must hold the face, or it could be culled while the face is in view.
					box := f.points.Bounds().Box32()
					if host.bounds = host.bounds.Include(box.Min).Include(box.Max); !slices.Contains(f.leaves, host) {
						f.leaves = append(f.leaves, host)
					}
				}
			}
			f.leaves = slices.DeleteFunc(f.leaves, isFence)
		}
	}
}
