// Package fgd tells TrenchBroom about a game: a game configuration, and the
// definitions of its entities in the Forge Game Data format.
//
// QuakeC describes its classes in /*QUAKED comments, and QuakeGo by what its code
// reads. To learn each one's size and model, it is spawned in a sandbox.
package fgd

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

type class struct {
	golang.Class
	box   geom.Box
	color geom.Vec3 // from 0 to 1; zero to choose one
	model string
	skin  int
}

// Definitions returns the FGD file of some game logic, and the number of its classes. data, which may be nil, gives models their sizes.
func Definitions(source build.Source, data fs.FS) (text []byte, count int, err error) {
	programs, _, err := source.Programs(build.Options{})
	if err != nil {
		return nil, 0, err
	}
	var classes []class
	if source.File == "" {
		for _, c := range golang.Classes(source.Dir, new(diag.List)) { // it has just compiled
			classes = append(classes, class{Class: c})
		}
	} else {
		for _, file := range programs[0].Sources {
			text, _ := inputfile.Read(file) // likewise
			classes = append(classes, quakedComments(string(text))...)
		}
	}
	if classes == nil {
		return nil, 0, fmt.Errorf("%s: describes no classes, with quake.Class or in /*QUAKED comments", source.Dir)
	}
	slices.SortStableFunc(classes, func(a, b class) int { return strings.Compare(a.Name, b.Name) })
	classes = slices.CompactFunc(classes, func(a, b class) bool { return a.Name == b.Name })
	if err := measure(classes, programs[0].Data, data); err != nil {
		return nil, 0, err
	}
	text = []byte("// Written by \"qcmod fgd\".\n")
	for _, c := range classes {
		text = c.append(text)
	}
	return text, len(classes), nil
}

// measure spawns each point class. One that fails, for want of a key, tells what it has set by then.
func measure(classes []class, progs []byte, data fs.FS) error {
	var c *class
	box, err := sandbox.New(sandbox.Config{Progs: progs, Data: data, Prepare: func(w *world.World) {
		const setModel, setSize = 3, 4
		for _, number := range []int{setModel, setSize} {
			b := sandbox.Builtin(w.VM, number)
			run := b.Func
			b.Func = func(m *vm.Machine) {
				run(m)
				if v := w.Arg(0).V; c != nil && m.Lookup(v.ClassName) == c.Name {
					c.model, c.skin = cmp.Or(m.Keep(v.Model), c.model), int(v.Skin)
					if number == setSize {
						c.box = v.Box
					}
				}
			}
			w.VM.Bind(b)
		}
	}})
	if err != nil {
		return err
	}
	defer box.Close()
	if box.Begin() != nil {
		return nil //nolint:nilerr // a game that needs more than a bare room can do without sizes and models
	}
	for i := range classes {
		if c = &classes[i]; !c.IsBrush && c.Name != "worldspawn" {
			described := c.box
			_, _ = box.Spawn(c.Name, "origin", "0 0 400")
			c.box = cmp.Or(described, c.box)
		}
	}
	c = nil
	return nil
}
