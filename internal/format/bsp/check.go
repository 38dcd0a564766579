package bsp

import (
	"errors"
	"fmt"
)

// MaxDepth is the most forks between the root of a tree and a leaf.
const MaxDepth = 4096

// Check returns the first index that is out of range or tree that is not one,
// so that code which walks the level needs no checks of its own.
func (f *File) Check() error {
	if len(f.Models) == 0 || len(f.Leaves) == 0 {
		return errors.New("has no world model")
	}
	var c checker
	c.surfaces(f)
	c.trees(f)
	for i, m := range f.Models {
		c.run("model", i, "faces", int64(m.FirstFace), int64(m.NumFaces), len(f.Faces))
		c.drawChild(f, "model", i, m.HeadNodes[0])
		for _, head := range m.HeadNodes[1:3] {
			// A level compiled without clip hulls has the head 0 and no clip nodes.
			if head > 0 {
				c.index("model", i, "clipnode", int64(head), len(f.ClipNodes))
			}
		}
	}
	c.run("model", 0, "leaves", 1, int64(f.Models[0].VisLeaves), len(f.Leaves))
	if c.err != nil {
		return c.err
	}
	return errors.Join(
		checkDepth("node", len(f.Nodes), func(i int32) [2]int32 { return f.Nodes[i].Children }),
		checkDepth("clipnode", len(f.ClipNodes), func(i int32) [2]int32 { return f.ClipNodes[i].Children }))
}

type checker struct{ err error }

func (c *checker) index(owner string, i int, what string, index int64, count int) {
	if c.err == nil && (index < 0 || index >= int64(count)) {
		c.err = fmt.Errorf("%s %d: uses %s %d, but there are %d", owner, i, what, index, count)
	}
}

func (c *checker) run(owner string, i int, what string, first, n int64, count int) {
	if c.err == nil && (first < 0 || n < 0 || first+n > int64(count)) {
		c.err = fmt.Errorf("%s %d: uses %d %s from %d, but there are %d", owner, i, n, what, first, count)
	}
}

func (c *checker) drawChild(f *File, owner string, i int, child int32) {
	if child < 0 {
		c.index(owner, i, "leaf", int64(^child), len(f.Leaves))
	} else {
		c.index(owner, i, "node", int64(child), len(f.Nodes))
	}
}

func (c *checker) surfaces(f *File) {
	for i, p := range f.Planes {
		c.index("plane", i, "type", int64(p.Type), 6)
	}
	for i, e := range f.SurfEdges {
		edge := max(int64(e), -int64(e))
		if c.index("surfedge", i, "edge", edge, len(f.Edges)); c.err != nil {
			return
		}
		c.index("edge", int(edge), "vertex", int64(max(f.Edges[edge][0], f.Edges[edge][1])), len(f.Vertices))
	}
	corners := int64(0)
	for i, face := range f.Faces {
		c.index("face", i, "plane", int64(face.Plane), len(f.Planes))
		c.index("face", i, "texinfo", int64(face.TexInfo), len(f.TexInfos))
		c.run("face", i, "surfedges", int64(face.FirstEdge), int64(face.NumEdges), len(f.SurfEdges))
		corners += int64(face.NumEdges)
	}
	// Faces own their surfedges. If they shared them freely, a small file could ask for a huge mesh.
	if c.err == nil && corners > 4*int64(len(f.SurfEdges)) {
		c.err = fmt.Errorf("faces: have %d corners between them, but there are %d surfedges", corners, len(f.SurfEdges))
	}
	for i, face := range f.MarkSurfaces {
		c.index("marksurface", i, "face", int64(face), len(f.Faces))
	}
}

func (c *checker) trees(f *File) {
	for i, l := range f.Leaves {
		c.run("leaf", i, "marksurfaces", int64(l.FirstMark), int64(l.NumMarks), len(f.MarkSurfaces))
		if c.err == nil && l.Contents >= 0 {
			c.err = fmt.Errorf("leaf %d: has contents %d, which is not negative", i, l.Contents)
		}
	}
	hasParent := make([]bool, len(f.Nodes))
	for i, n := range f.Nodes {
		c.index("node", i, "plane", int64(n.Plane), len(f.Planes))
		c.run("node", i, "faces", int64(n.FirstFace), int64(n.NumFaces), len(f.Faces))
		for _, child := range n.Children {
			if c.drawChild(f, "node", i, child); c.err != nil || child < 0 {
				continue
			}
			if hasParent[child] {
				c.err = fmt.Errorf("node %d: has two parents", child)
			}
			hasParent[child] = true
		}
	}
	for i, n := range f.ClipNodes {
		c.index("clipnode", i, "plane", int64(n.Plane), len(f.Planes))
		if child := max(n.Children[0], n.Children[1]); child >= 0 {
			c.index("clipnode", i, "clipnode", int64(child), len(f.ClipNodes))
		}
	}
}

// checkDepth refuses trees deeper than MaxDepth, which a loop also is.
func checkDepth(what string, count int, children func(int32) [2]int32) error {
	heights := make([]int16, count) // 0 until known
	var fits func(fork int32, depth int16) bool
	fits = func(fork int32, depth int16) bool {
		if heights[fork] == 0 {
			height := int16(1)
			for _, child := range children(fork) {
				if child < 0 {
					continue
				}
				if depth+1 >= MaxDepth || !fits(child, depth+1) {
					return false
				}
				height = max(height, heights[child]+1)
			}
			heights[fork] = height
		}
		return depth+heights[fork] <= MaxDepth
	}
	for i := range int32(count) {
		if !fits(i, 0) {
			return fmt.Errorf("%s %d: its tree loops or is more than %d deep", what, i, MaxDepth)
		}
	}
	return nil
}
