package qbsp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A level is a map made ready for building.
type level struct {
	entities []byte   // the lump
	models   []*model // the world first
	textures *library
}

// A model is brushes that move as one.
type model struct {
	brushes   []brush
	bounds    winding.Box
	pivot     winding.Vec // the point of the map that is the model's origin
	hulls     int         // a bit for each that is wanted
	isWorld   bool
	occupants []occupant
}

// A part is brushes as one entity of one file lists them.
type part struct {
	file    string
	keys    keys
	brushes []qmap.Brush
	placement
}

// A loader turns entities into models.
type loader struct {
	*Options
	path     string
	entities []qmap.Entity
	world    keys
	textures *library
	shaper   shaper
	skins    map[skin]*skin
	flags    map[texinfo.Flags]*texinfo.Flags
	prefabs  map[string][]qmap.Entity
	crop     crop
}

// readMap parses the map file at path.
func readMap(path string) ([]qmap.Entity, error) {
	text, err := inputfile.Read(path)
	if err != nil {
		return nil, err
	}
	return qmap.Parse(path, string(text))
}

func load(path string, entities []qmap.Entity, opt *Options) (*level, error) {
	first := slices.IndexFunc(entities, func(e qmap.Entity) bool { return keys(e.Entity).is("worldspawn") })
	if first < 0 {
		return nil, fmt.Errorf("%s: has no worldspawn entity", path)
	}
	l := &loader{
		Options: opt, path: path, world: keys(entities[first].Entity), textures: newLibrary(opt), shaper: shaper{epsilon: opt.Epsilon},
		entities: slices.Concat(entities[first:first+1], entities[:first], entities[first+1:]),
		skins:    map[skin]*skin{}, flags: map[texinfo.Flags]*texinfo.Flags{}, prefabs: map[string][]qmap.Entity{},
	}
	if err := l.findCrop(); err != nil {
		return nil, err
	}
	l.textures.openWads(path, l.world)
	lv := &level{models: []*model{newModel(l.world)}, textures: l.textures}
	lv.models[0].isWorld = true
	for i, e := range l.entities {
		if err := l.add(lv, e, i == 0); err != nil {
			return nil, err
		}
	}
	lv.entities = append(lv.entities, 0)
	for _, m := range lv.models {
		slices.SortStableFunc(m.brushes, func(a, b brush) int { return cmp.Compare(a.order, b.order) })
		if m.bounds.IsEmpty() {
			m.bounds = winding.Box{}
		}
	}
	return lv, nil
}

func newModel(k keys) *model {
	return &model{bounds: winding.EmptyBox(), hulls: cmp.Or(k.integer("_hulls"), -1)}
}

// meltsIntoWorld reports whether an entity is only a way to mark some of the world's brushes.
func meltsIntoWorld(class string) bool {
	switch class {
	case "worldspawn", "func_group", "func_detail", "func_detail_wall", "func_detail_fence", "func_detail_illusionary", "func_illusionary_visblocker":
		return true
	}
	return false
}

func (l *loader) warn(file string, line int, format string, args ...any) {
	l.Log.Warnf("%s:%d: %s", file, line, fmt.Sprintf(format, args...))
}

// add puts one entity into the level.
func (l *loader) add(lv *level, source qmap.Entity, isWorld bool) error {
	e := ent.Entity{Line: source.Line, Pairs: slices.Clone(source.Pairs)}
	if isWorld {
		e.Set("classname", "worldspawn") // in any other case, no game would know it
	}
	place, _ := keys(e).vector("origin")
	parts := []part{{l.path, keys(e), source.Brushes, unmoved()}}
	if keys(e).is("misc_external_map") {
		var err error
		if parts, err = l.prefab(&e); err != nil {
			return fmt.Errorf("%s:%d: misc_external_map: %w", l.path, e.Line, err)
		}
	}
	if keys(e).flag("_tb_layer_omit_from_export", false) {
		l.warn(l.path, e.Line, "layer %q is marked to be omitted, but is compiled: TrenchBroom omits it when it exports the map", e.Get("_tb_name"))
	}
	parts = slices.DeleteFunc(parts, func(p part) bool { return len(p.brushes) == 0 || p.keys.flag("_omitbrushes", false) })

	world, melts := lv.models[0], meltsIntoWorld(keys(e).class())
	if !isWorld && len(parts) == 0 && keys(e).has("origin") && !l.crop.keepsPoint(place) {
		return nil
	}
	m, swings := world, false
	if !melts && len(parts) > 0 {
		m = newModel(keys(e))
		e.Set("model", fmt.Sprintf("*%d", len(lv.models)))
		lv.models = append(lv.models, m)
		if center, kind := l.findPivot(&e, parts); kind != noPivot {
			place, swings = center, kind == targetPivot
			e.Set("origin", formatVector(center))
			m.pivot = center
		}
	}
	for _, p := range parts {
		if err := l.addBrushes(m, p, keys(e).class()); err != nil {
			return err
		}
	}
	if swings && m.pivot != (winding.Vec{}) && !m.bounds.IsEmpty() {
		// The game does not turn a model's box, so it has to be large enough to be seen at any angle.
		lo, hi := m.bounds.Min.Abs(), m.bounds.Max.Abs()
		m.bounds = winding.Box{}.Grow(max(lo.X, lo.Y, lo.Z, hi.X, hi.Y, hi.Z))
	}
	if !isWorld && place != (winding.Vec{}) && l.crop.keepsPoint(place) && !keys(e).flag("_nofill", false) && !keys(e).flag("_lightgrid_hint", false) {
		name := fmt.Sprintf("%s:%d: %s at (%s)", l.path, e.Line, e.Get("classname"), formatVector(place))
		world.occupants = append(world.occupants, occupant{place, name})
	}
	stored, faults := storedEntity(e)
	for _, fault := range faults {
		l.warn(l.path, e.Line, "%s", fault)
	}
	if len(stored.Pairs) > 0 && (isWorld || !melts) {
		lv.entities = stored.Append(lv.entities)
	}
	return nil
}

// prefab reads the brushes that a misc_external_map stands for, and gives e its real class.
func (l *loader) prefab(e *ent.Entity) (parts []part, err error) {
	k := keys(*e)
	for _, key := range []string{"_external_map", "_external_map_classname"} {
		if !k.has(key) {
			return nil, fmt.Errorf("has no %s key", key)
		}
	}
	path, _ := findFile(k.get("_external_map"), []string{".", filepath.Dir(l.path)})
	if path == "" {
		return nil, fmt.Errorf("cannot find %s", k.get("_external_map"))
	}
	if l.prefabs[path] == nil {
		if l.prefabs[path], err = readMap(path); err != nil {
			return nil, err
		}
	}
	offset, _ := k.vector("origin")
	angles, _ := k.vector("_external_map_angles")
	if angles == (winding.Vec{}) {
		angles.Y = k.number("_external_map_angle")
	}
	scale, count := k.vector("_external_map_scale")
	if all := cmp.Or(scale.X, 1); count < 3 {
		scale = winding.Vec{X: all, Y: all, Z: all}
	}
	e.Set("classname", k.get("_external_map_classname"))
	e.Set("origin", "0 0 0")
	for _, inner := range l.prefabs[path] {
		if len(inner.Brushes) > 0 {
			// The prefab's own keys, such as _phong, override those of the place where it is used.
			merged := keys{Pairs: slices.Concat(e.Pairs, keys(inner.Entity).without("classname"))}
			parts = append(parts, part{path, merged, inner.Brushes, newPlacement(scale, angles, offset)})
		}
	}
	if len(parts) == 0 {
		return nil, fmt.Errorf("%s has no brushes", path)
	}
	return parts, nil
}

// pivotKind is how a mapper marked the point that a model turns about.
type pivotKind int

const (
	noPivot     pivotKind = iota
	brushPivot            // with an origin brush
	targetPivot           // with a target, as Hipnotic's rotate_ entities do
)

func (l *loader) findPivot(e *ent.Entity, parts []part) (center winding.Vec, kind pivotKind) {
	k := keys(*e)
	for _, p := range parts {
		for _, b := range p.brushes {
			if len(b.Faces) == 0 || textureContents(textureKey(b.Faces[0].Texture)) != pivot {
				continue
			}
			if kind != noPivot {
				l.warn(p.file, b.Line, "the entity has another origin brush already")
			} else if center, _ = k.vector("origin"); center != (winding.Vec{}) {
				l.warn(p.file, b.Line, "the entity's origin key is used instead of this origin brush")
				kind = brushPivot
			} else if shaped, ok := l.shapeBrush(&p, b, nil); ok {
				center, kind = shaped.bounds.Center(), brushPivot
			}
		}
	}
	if kind != noPivot || !strings.HasPrefix(k.class(), "rotate_") {
		return center, kind
	}
	for _, other := range l.entities {
		if k.has("target") && strings.EqualFold(keys(other.Entity).get("targetname"), k.get("target")) {
			center, _ = keys(other.Entity).vector("origin")
			return center, targetPivot
		}
	}
	l.warn(l.path, e.Line, "%s has no target to turn about", e.Get("classname"))
	return winding.Vec{}, targetPivot
}
