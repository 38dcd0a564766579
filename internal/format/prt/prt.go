// Package prt reads and writes portal files, which qbsp leaves for vis.
//
// A portal is the polygon where two open cells of a level meet. In a PRT1 file
// the cells are leaves. In PRT2 and PRT1-AM they are clusters: groups of leaves
// that only detail brushes keep apart, and that see the same things.
// Its counterpart in id's tools is WritePortalfile in portals.c.
package prt

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// MaxLeaves is the most leaves or clusters that a file may declare.
const MaxLeaves = 1 << 22

// MaxPoints is the most corners that a portal may have.
const MaxPoints = 1024

// File is the portals of a level.
type File struct {
	Clusters int
	Portals  []Portal
	// LeafCluster gives the cluster of each leaf, starting with the BSP's leaf 1.
	// Without detail it is 0, 1, 2 and so on.
	LeafCluster []int32
}

// Portal is a convex opening between two clusters.
type Portal struct {
	Clusters [2]int32
	Points   [][3]float64 // clockwise as seen from Clusters[0]
}

// Encode returns the file as PRT1 if each leaf is its own cluster, and otherwise as PRT2.
func (f *File) Encode() []byte {
	plain := len(f.LeafCluster) == f.Clusters
	for leaf, cluster := range f.LeafCluster {
		plain = plain && int(cluster) == leaf
	}
	if plain {
		return f.EncodeForEditor()
	}
	out := f.appendPortals(fmt.Appendf(nil, "PRT2\n%d\n%d\n%d\n", len(f.LeafCluster), f.Clusters, len(f.Portals)))
	members := make([][]byte, f.Clusters)
	for leaf, cluster := range f.LeafCluster {
		members[cluster] = append(strconv.AppendInt(members[cluster], int64(leaf), 10), ' ')
	}
	for _, line := range members {
		out = append(append(out, line...), "-1\n"...)
	}
	return out
}

// EncodeForEditor returns the file as PRT1 even if it has clusters. Editors can
// show the result, but vis cannot tell from it which leaves a cluster holds.
func (f *File) EncodeForEditor() []byte {
	return f.appendPortals(fmt.Appendf(nil, "PRT1\n%d\n%d\n", f.Clusters, len(f.Portals)))
}

func (f *File) appendPortals(out []byte) []byte {
	for _, p := range f.Portals {
		out = fmt.Appendf(out, "%d %d %d ", len(p.Points), p.Clusters[0], p.Clusters[1])
		for _, point := range p.Points {
			for axis, v := range point {
				out = strconv.AppendFloat(append(out, "(  "[axis]), v, 'f', -1, 64)
			}
			out = append(out, ") "...)
		}
		out = append(out, '\n')
	}
	return out
}

// Decode reads a PRT1, PRT2 or PRT1-AM file.
func Decode(name string, data []byte) (*File, error) {
	s := &scanner{name: name, rest: bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")), line: 1}
	f := &File{}
	var leaves, portals int
	kind := string(s.word())
	switch kind {
	case "PRT1":
		f.Clusters = s.integer("the number of leaves", 0, MaxLeaves)
		leaves = f.Clusters
		portals = s.integer("the number of portals", 0, len(data))
	case "PRT2":
		leaves = s.integer("the number of leaves", 0, MaxLeaves)
		f.Clusters = s.integer("the number of clusters", 0, MaxLeaves)
		portals = s.integer("the number of portals", 0, len(data))
	case "PRT1-AM":
		f.Clusters = s.integer("the number of clusters", 0, MaxLeaves)
		portals = s.integer("the number of portals", 0, len(data))
		leaves = s.integer("the number of leaves", 0, MaxLeaves)
	default:
		return nil, fmt.Errorf("%s:1: not a portal file: it starts with %.16q, not PRT1, PRT2 or PRT1-AM", name, kind)
	}
	for len(f.Portals) < portals && s.err == nil {
		f.Portals = append(f.Portals, s.portal(f.Clusters))
	}
	f.LeafCluster = make([]int32, leaves)
	switch {
	case kind == "PRT1" || leaves == f.Clusters && s.atEnd():
		for leaf := range f.LeafCluster {
			f.LeafCluster[leaf] = int32(leaf)
		}
	case kind == "PRT2":
		s.members(f)
	default:
		for leaf := 0; leaf < leaves && s.err == nil; leaf++ {
			f.LeafCluster[leaf] = int32(s.integer("a leaf's cluster", 0, f.Clusters-1))
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return f, nil
}

// scanner reads words, between which brackets count as spaces. After its first error it gives zeros.
type scanner struct {
	name string
	rest []byte
	line int
	err  error
}

func isGap(c byte) bool { return c <= ' ' || c == '(' || c == ')' }

func (s *scanner) atEnd() bool {
	for len(s.rest) > 0 && isGap(s.rest[0]) {
		if s.rest[0] == '\n' {
			s.line++
		}
		s.rest = s.rest[1:]
	}
	return len(s.rest) == 0
}

func (s *scanner) word() []byte {
	s.atEnd()
	n := 0
	for n < len(s.rest) && !isGap(s.rest[n]) {
		n++
	}
	word := s.rest[:n]
	s.rest = s.rest[n:]
	return word
}

func (s *scanner) expected(what string, found []byte) {
	switch {
	case s.err != nil:
	case len(found) == 0:
		s.err = fmt.Errorf("%s:%d: the file ends before %s", s.name, s.line, what)
	default:
		s.err = fmt.Errorf("%s:%d: expected %s, found %.32q", s.name, s.line, what, found)
	}
}

func (s *scanner) integer(what string, lo, hi int) int {
	word := s.word()
	n, err := strconv.Atoi(string(word))
	if err != nil || n < lo || n > hi {
		s.expected(fmt.Sprintf("%s (%d to %d)", what, lo, hi), word)
	}
	if s.err != nil {
		return 0
	}
	return n
}

func (s *scanner) portal(clusters int) Portal {
	p := Portal{Points: make([][3]float64, s.integer("a portal's number of points", 3, MaxPoints))}
	for side := range p.Clusters {
		p.Clusters[side] = int32(s.integer("a portal's leaf or cluster", 0, clusters-1))
	}
	for i := 0; i < len(p.Points) && s.err == nil; i++ {
		for axis := range 3 {
			word := s.word()
			v, err := strconv.ParseFloat(string(word), 64)
			if err != nil || math.IsInf(v, 0) || math.IsNaN(v) {
				s.expected("a coordinate", word)
			}
			p.Points[i][axis] = v
		}
	}
	return p
}

// members reads PRT2's table: for each cluster its leaves, then -1.
func (s *scanner) members(f *File) {
	for leaf := range f.LeafCluster {
		f.LeafCluster[leaf] = -1
	}
	for cluster := 0; cluster < f.Clusters && s.err == nil; {
		leaf := s.integer("a cluster's leaf", -1, len(f.LeafCluster)-1)
		if leaf < 0 {
			cluster++
		} else if s.err == nil {
			f.LeafCluster[leaf] = int32(cluster)
		}
	}
	for leaf, cluster := range f.LeafCluster {
		if cluster < 0 && s.err == nil {
			s.err = fmt.Errorf("%s:%d: leaf %d is in no cluster", s.name, s.line, leaf)
		}
	}
}
