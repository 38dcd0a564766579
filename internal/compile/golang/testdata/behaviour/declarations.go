package main

import "github.com/temblor-engine/temblor/sdk/quake"

type (
	point  struct{ X, Y, Z float32 }
	title  string
	size   struct{ w, _, h int }
	extent struct {
		w, _ int
		h    int `json:"height"`
	}
)

var lists [2][]title

func init() {
	for i := range lists {
		lists[i] = []title{"x", "y"}[i:]
	}
	quake.Export("declarations", declarations)
}

func declarations() {
	out := quake.ToAll
	var a, b = 1, extent(size{2, 9, 3})
	var no bool = !(a > 0)
	if a := a + b.h; !no && nil != lists[0] {
		out.Long(a) // want 4
	}
	out.Long(+a)                                                            // want 1
	out.String(string(lists[1][0]))                                         // want "y"
	out.Point(quake.Vec3(point{1, 2, 3}))                                   // want 1; 2; 3
	out.Long(len(func() [3]int { quake.ToAll.Long(7); return [3]int{} }())) // want 7; 3

	// Both sides are found before anything is assigned.
	v, row := quake.V(1, 2, 3), [3]int{}
	v.X, v.Y = v.Y, v.X
	v = quake.Vec3{X: v.Z, Z: v.X}
	a, row[a] = 2, 5
	out.Point(v)     // want 3; 0; 2
	out.Long(row[1]) // want 5
}
