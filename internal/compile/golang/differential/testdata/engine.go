// The native twin of bytecode.go. It runs the programs named on its standard
// input, and ends the output of each with a form feed.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/temblor-engine/temblor/sdk/quake"
)

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for names := bufio.NewScanner(os.Stdin); names.Scan(); out.WriteByte('\f') {
		e := &nativeEngine{out: out, entities: []*quake.Entity{quake.World}}
		e.run(quake.Attach(e).Functions[names.Text()])
	}
}

type nativeEngine struct {
	quake.Backend
	out      *bufio.Writer
	entities []*quake.Entity
}

func (n *nativeEngine) run(program func()) {
	defer func() {
		if recover() != nil {
			fmt.Fprintln(n.out, "panic")
		}
	}()
	program()
}

func (n *nativeEngine) LoadField(*quake.Entity, string, any) {}
func (n *nativeEngine) Error(text string)                    { panic(text) }
func (n *nativeEngine) Floor(x float32) float32              { return float32(math.Floor(float64(x))) }
func (n *nativeEngine) WriteLong(_ quake.Dest, x int)        { fmt.Fprintln(n.out, x) }
func (n *nativeEngine) WriteCoord(_ quake.Dest, x float32)   { fmt.Fprintln(n.out, x) }
func (n *nativeEngine) WriteString(_ quake.Dest, s string)   { fmt.Fprintf(n.out, "%q\n", s) }

func (n *nativeEngine) WriteEntity(_ quake.Dest, e *quake.Entity) {
	fmt.Fprintf(n.out, "entity %d\n", slices.Index(n.entities, e))
}

func (n *nativeEngine) Spawn() *quake.Entity {
	e := new(quake.Entity)
	e.Reset()
	n.entities = append(n.entities, e)
	return e
}

func (n *nativeEngine) NextEnt(e *quake.Entity) *quake.Entity {
	return n.entities[(slices.Index(n.entities, e)+1)%len(n.entities)]
}

func (n *nativeEngine) Find(start *quake.Entity, field, value string) *quake.Entity {
	for _, e := range n.entities[slices.Index(n.entities, start)+1:] {
		text := ""
		for name, pointer := range quake.Fields(e) {
			if name == field {
				text = *pointer.(*string)
			}
		}
		if text == value {
			return e
		}
	}
	return quake.World
}

func (n *nativeEngine) FindRadius(quake.Vec3, float32) *quake.Entity {
	for i, e := range n.entities[1:] {
		e.Chain = n.entities[i]
	}
	return n.entities[len(n.entities)-1]
}

func (n *nativeEngine) Break() {
	self := quake.Self
	quake.Time += 0.1
	for _, e := range n.entities {
		if quake.Self = e; e.NextThink > 0 && e.Think != nil {
			e.NextThink = 0
			e.Think()
		}
		if quake.Self = e; e.Touch != nil {
			e.Touch()
		}
	}
	quake.Self = self
}
