package material

import (
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// wants is what frames have shown a need for. Nothing else is translated or
// loaded, so a game with no materials, and an effect that is off, cost nothing.
type wants struct {
	resources  *stream.Resources // nil for no materials
	sprites    int
	projectors bool            // there has been one on this level
	effects    map[string]bool // those that have been on, and so may be again
}

// update reports whether a frame needs something else than those before it.
func (w *wants) update(f *stream.Frame, set *mtr.Set, materials bool) (changed bool) {
	context := mtr.Context{Time: f.Scene.Time, Parms: f.Scene.Parms(stream.Entity{}, 1), Cvars: f.Cvars}
	for _, e := range set.Effects {
		if !w.effects[e.Name] && e.Condition.Holds(&context) {
			if w.effects == nil {
				w.effects = map[string]bool{}
			}
			w.effects[e.Name], changed = true, true
		}
	}
	switch old, res := w.resources, f.Resources; {
	case !materials:
		w.resources, w.projectors = nil, false
		return changed || old != nil
	case res == nil:
	case res != old: // usually for a picture on the status bar, which no material cares about
		sprites := 0
		for _, t := range res.Textures {
			if t != nil && t.Usage == stream.UsageSprite {
				sprites++
			}
		}
		sameLevel := old != nil && slices.Equal(old.Worlds, res.Worlds)
		changed = changed || !sameLevel || !slices.Equal(old.Meshes, res.Meshes) || sprites != w.sprites
		w.resources, w.sprites, w.projectors = res, sprites, w.projectors && sameLevel
	}
	if len(f.Scene.Projectors) > 0 && !w.projectors {
		w.projectors, changed = true, true
	}
	return changed
}

// A wearer is something in the level that has a material.
type wearer struct {
	stream.Subject
	material *mtr.Material
	holes    bool
}

// wearers lists the walls, meshes and sprites that have materials. One may come several times.
func (w *wants) wearers(set *mtr.Set) iter.Seq[wearer] {
	// "progs/armor.mdl_1" is for skin 1 alone.
	numbered := map[string][]int{}
	for name := range set.Materials {
		if at := strings.LastIndexByte(name, '_'); at >= 0 {
			if n, err := strconv.Atoi(name[at+1:]); err == nil && n >= 0 {
				numbered[name[:at]] = append(numbered[name[:at]], n)
			}
		}
	}
	return func(yield func(wearer) bool) {
		more := w.resources != nil
		offer := func(s stream.Subject, name string, holes bool) {
			if m := set.Materials[name]; m != nil && more {
				more = yield(wearer{s, m, holes})
			}
		}
		// A part of a replacement model is "FILE:PART". Failing a material of its own it takes the file's, or the MDL's.
		offerModel := func(on stream.Geometry, name string) {
			const holes = true // only a frame says which skin it has
			keys := []string{mtr.Canonical(name)}
			if file, _, isPart := strings.Cut(keys[0], ":"); isPart {
				keys = append(keys, file, strings.TrimSuffix(file, path.Ext(file))+".mdl")
			}
			for _, key := range keys {
				offer(stream.Subject{Geometry: on, Name: name, Number: stream.AnyNumber}, key, holes)
				for _, n := range numbered[key] {
					offer(stream.Subject{Geometry: on, Name: name, Number: n}, key+"_"+strconv.Itoa(n), holes)
				}
			}
		}
		if !more {
			return
		}
		for _, world := range w.resources.Worlds {
			for i := 0; world != nil && i < len(world.BSP.Textures); i++ {
				name := world.BSP.Textures[i].Name
				subject := stream.Subject{Geometry: stream.OnWall, Name: name, Number: stream.AnyNumber}
				offer(subject, "textures/"+mtr.Canonical(name), world.Materials[i].Kind == stream.KindCutout)
			}
		}
		for _, mesh := range w.resources.Meshes {
			if mesh != nil && mesh.Name != "" {
				offerModel(stream.OnMesh, mesh.Name)
			}
		}
		for _, t := range w.resources.Textures {
			if t != nil && t.Usage == stream.UsageSprite && t.Name != "" {
				offerModel(stream.OnSprite, t.Name)
			}
		}
	}
}
