package main

import "github.com/temblor-engine/temblor/sdk/quake"

type row struct {
	name  string
	steps []int
	next  *row
	act   func(*row) int
	counter
}

type counter struct{ uses int }

func (c *counter) use() int { c.uses++; return c.uses }
func (c counter) peek() int { return c.uses }

func (r *row) total() (sum int) {
	for _, n := range r.steps {
		sum += n
	}
	return
}

var (
	late  = early + square(3) // initialised after early, though declared before it
	early = 2
	rows  = []*row{{name: "a", steps: []int{1, 2, 3}, act: (*row).total}, {name: "b", steps: []int{4: 7}, act: (*row).use}}
	ring  [2]row
	grid  = [2][3]int{{1, 2, 3}, 1: {4, 5, 6}}
	x, y  = pair()
)

func square(n int) int  { return n * n }
func pair() (int, bool) { return 8, true }

func sum(scale int, terms ...int) int {
	if terms == nil {
		return -1
	}
	if len(terms) == 1 {
		return scale * terms[0]
	}
	return scale*terms[0] + sum(scale, terms[1:]...)
}

func init() {
	ring[0] = row{name: "first", next: &ring[1], steps: []int{late, x}}
	ring[1] = row{name: "second", next: &ring[0], steps: []int{}}
	quake.Export("tables", tables)
}

func tables() {
	out := quake.ToAll
	out.Long(late)                              // want 11
	out.Long(rows[0].act(rows[0]))              // want 6
	out.Long(rows[1].act(rows[1]))              // want 1
	out.Long(rows[1].use())                     // want 2
	out.Long(rows[1].peek())                    // want 2
	out.Long((*counter).peek(&ring[0].counter)) // want 0
	out.Long(len(rows[1].steps))                // want 5
	out.String(ring[0].next.next.next.name)     // want "second"
	out.Long(ring[0].total())                   // want 19
	out.Long(sum(2, 1, 2, 3))                   // want 12
	out.Long(sum(2))                            // want -1
	if ring[1].steps != nil && y {
		out.String("empty is not nil") // want "empty is not nil"
	}

	// A range sees a copy of an array, but not of a slice.
	for i, n := range grid[0] {
		grid[0][2] = 30
		x = i + n
	}
	out.Long(x) // want 5
	for _, n := range grid[1][:] {
		grid[1][2] = 60
		x = n
	}
	out.Long(x) // want 60

	out.Long(grid[early-1][early+1]) // want panic
}
