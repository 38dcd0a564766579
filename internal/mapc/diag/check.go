package diag

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A Problem is one kind of thing that is wrong with a level.
type Problem struct {
	IsError bool   `json:"error"` // an engine would refuse the level or show it broken; otherwise a warning
	What    string `json:"what"`
	Count   int    `json:"count"`
	First   string `json:"first,omitempty"` // where it first happens
}

// Problems is what Check finds.
type Problems []Problem

func (all *Problems) add(isError bool, what, where string) {
	i := slices.IndexFunc(*all, func(p Problem) bool { return p.What == what })
	if i < 0 {
		i, *all = len(*all), append(*all, Problem{isError, what, 0, where})
	}
	(*all)[i].Count++
}

// HasErrors reports whether any problem is more than a warning.
func (all Problems) HasErrors() bool {
	return slices.ContainsFunc(all, func(p Problem) bool { return p.IsError })
}

// Check looks for what decoding does not catch.
func (l *Level) Check() Problems {
	all := Problems{}
	l.checkFaces(&all)
	l.checkEntities(&all)
	for i, leaf := range l.Leaves[1 : 1+l.Models[0].VisLeaves] {
		if len(l.Visibility) > 0 && int(leaf.VisOffset) >= len(l.Visibility) {
			all.add(true, "a leaf's visible set is outside the lump", fmt.Sprint("leaf ", i+1))
		}
	}
	for i, m := range l.Models {
		if !isFinite(m.Bounds) {
			all.add(true, "a model's bounds are not numbers", fmt.Sprint("model ", i))
		}
	}
	if l.litFault != nil {
		all.add(true, "the coloured light will be ignored", l.litFault.Error())
	}
	if box := l.Models[0].Bounds; l.ContentsAt(0, 0, winding.FromVec3(box.Min).Sub(winding.Vec{X: 8, Y: 8, Z: 8})) != bsp.Solid {
		all.add(false, "the outside is not solid: the map leaked, or was not filled", "")
	}
	if len(l.Visibility) == 0 {
		all.add(false, "the level has not been through vis", "")
	}
	if len(l.Lighting) == 0 {
		all.add(false, "the level has not been through light", "")
	}
	return all
}

func isFinite(b geom.Box) bool {
	return winding.FromVec3(b.Min).Length()+winding.FromVec3(b.Max).Length() < math.Inf(1)
}

func (l *Level) checkFaces(all *Problems) {
	isListed := make([]bool, len(l.Faces))
	for _, face := range l.MarkSurfaces {
		isListed[face] = true
	}
	// These lumps size lightmaps in their own way.
	isPlain := l.Extension(bsp.LumpShifts) == nil && l.Extension(bsp.LumpDecoupled) == nil
	for i := range l.Faces {
		face := &l.Faces[i]
		w, plane := l.polygon(face), winding.FromPlane(l.FacePlane(face))
		report := func(wrong, isError bool, what string) {
			if wrong {
				c := w.Center()
				all.add(isError, what, fmt.Sprintf("face %d, %q, at (%.0f %.0f %.0f)", i, l.TextureName(face), c.X, c.Y, c.Z))
			}
		}
		if report(len(w) < 3, true, "a face has fewer than three corners"); len(w) < 3 {
			continue
		}
		report(len(w) > 64, false, "a face has over 64 corners, which old engines refuse")
		report(w.Classify(plane, 0.25) != winding.On, true, "a face is off its plane")
		report(w.Area() > 1 && w.Plane().Normal.Dot(plane.Normal) < 0, true, "a face is wound backwards")
		report(l.TextureName(face) == "", false, "a face's texture is missing")
		report(i < int(l.Models[0].NumFaces) && !isListed[i], false, "no leaf lists a face, so it is never drawn")
		if _, size := l.LightmapExtent(face); l.TexInfos[face.TexInfo].Flags&bsp.TexSpecial == 0 {
			report(max(size[0], size[1]) > 17, false, "a lightmap spans over 256 texels, which software renderers refuse")
		}
		_, fits := l.lightmaps(face)
		report(!fits && isPlain && len(l.Lighting) > 0, true, "a lightmap runs past the end of the lump")
	}
}

func (l *Level) checkEntities(all *Problems) {
	entities, err := l.entities()
	if err != nil {
		all.add(true, "the entities cannot be read", err.Error())
		return
	}
	if len(entities) == 0 || entities[0].Get("classname") != "worldspawn" {
		all.add(true, "the first entity is not worldspawn", "")
	}
	hasStart := false
	for i, e := range entities {
		class := e.Get("classname")
		where := fmt.Sprintf("entity %d, %q, at (%s)", i, class, e.Get("origin"))
		if number, ok := strings.CutPrefix(e.Get("model"), "*"); ok {
			if n, err := strconv.Atoi(number); err != nil || n < 1 || n >= len(l.Models) {
				all.add(true, "an entity names a brush model that is not there", where)
			}
		}
		if class == "" {
			all.add(false, "an entity has no classname", where)
		}
		var p winding.Vec
		if _, err := fmt.Sscan(e.Get("origin"), &p.X, &p.Y, &p.Z); err == nil && strings.HasPrefix(class, "info_player_") && !math.IsNaN(p.Length()) {
			// The game lifts a player by one unit when it spawns.
			if hasStart = true; l.ContentsAt(0, 1, p.Add(winding.Vec{Z: 1})) == bsp.Solid {
				all.add(false, "a player would start inside a wall", where)
			}
		}
	}
	if !hasStart {
		all.add(false, "there is no place for a player to start", "")
	}
}

func (all Problems) print(w io.Writer) {
	for _, p := range all {
		kind := "warning"
		if p.IsError {
			kind = "error"
		}
		if fmt.Fprintf(w, "%s: %s", kind, p.What); p.Count > 1 {
			fmt.Fprintf(w, " (%d times)", p.Count)
		}
		if p.First != "" {
			fmt.Fprintf(w, ": %s", p.First)
		}
		fmt.Fprintln(w)
	}
	if len(all) == 0 {
		fmt.Fprintln(w, "no problems")
	}
}
