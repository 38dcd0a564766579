package asset

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/lightgrid"
	"github.com/temblor-engine/temblor/internal/format/lit"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Level is a BSP file with its textures and light: a map, or an item's box.
type Level struct {
	*stream.World
	ID   stream.WorldID
	grid *lightgrid.Grid // light in the open air, if the compiler measured it
}

// MaxLightmapSize is the most luxels along a side of one face's lightmap.
const MaxLightmapSize = 2048

func (s *Set) dressLevel(m *Model) *Level {
	world := &stream.World{Name: m.Name, BSP: m.BSP, Materials: s.materials(m)}
	world.Light, world.Colored = s.library.coloredLight(m)
	linkAnimations(m.BSP.Textures, world.Materials)

	world.Surfaces = make([]stream.Surface, len(m.BSP.Faces))
	lightmaps, styles, err := m.BSP.CustomLightmaps()
	if err != nil {
		s.library.console.Warnf("%s: %v\n", m.Name, err)
	}
	broken := 0
	for i, face := range m.BSP.Faces {
		var custom *bsp.Lightmap
		if lightmaps != nil {
			custom = &lightmaps[i]
			face.LightOffset, face.Styles, world.Decoupled = custom.Offset, styles[i], append(world.Decoupled, custom.Vecs)
		}
		var ok bool
		if world.Surfaces[i], ok = surface(world, &face, custom); !ok {
			broken++
		}
	}
	if broken > 0 {
		s.library.console.Warnf("%s: %d faces have a lightmap that is outside the lighting or over %d luxels wide\n", m.Name, broken, MaxLightmapSize)
	}

	registry := &s.library.Registry
	level := &Level{World: world, ID: registry.AddWorld(world)}
	s.onRelease(func() { registry.RemoveWorld(level.ID) })
	if lump := m.BSP.Extension(lightgrid.Lump); lump != nil {
		if level.grid, err = lightgrid.Decode(m.Name, lump); err != nil {
			s.library.console.Warnf("%v\n", err)
		}
	}
	return level
}

// coloredLight returns three bytes a luxel from the best source there is: a
// .lit file, a BSPX lump, or the map's own white light.
func (l *Library) coloredLight(m *Model) (rgb []byte, colored bool) {
	luxels := len(m.BSP.Lighting)
	if luxels == 0 { // a compiler may leave the grey out
		luxels = max(len(m.BSP.Extension(lit.LumpHDR))/4, len(m.BSP.Extension(lit.LumpRGB))/3)
	}
	if file, ok := l.companion(m, ".lit"); ok {
		colored, err := lit.Decode(file.Name, file.Data, luxels)
		if err == nil {
			return colored.Bytes(), true
		}
		l.console.Warnf("%v\n", err)
	}
	for _, name := range []string{lit.LumpHDR, lit.LumpRGB} {
		if lump := m.BSP.Extension(name); lump != nil {
			colored, err := lit.DecodeLump(m.Name, name, lump, luxels)
			if err == nil {
				return colored.Bytes(), true
			}
			l.console.Warnf("%v\n", err)
		}
	}
	rgb = make([]byte, 3*len(m.BSP.Lighting))
	for i, v := range m.BSP.Lighting {
		rgb[3*i], rgb[3*i+1], rgb[3*i+2] = v, v, v
	}
	return rgb, false
}

func kindOf(texture string) stream.Kind {
	for _, rule := range [...]struct {
		prefix string
		kind   stream.Kind
	}{
		{"*lava", stream.KindLava}, {"*slime", stream.KindSlime}, {"*tele", stream.KindTele},
		{"*", stream.KindWater}, {"{", stream.KindCutout},
	} {
		if strings.HasPrefix(texture, rule.prefix) {
			return rule.kind
		}
	}
	if strings.HasPrefix(strings.ToLower(texture), "sky") {
		return stream.KindSky
	}
	return stream.KindSolid
}

// materials has one for each of a map's textures, and a last for faces that name none.
func (s *Set) materials(level *Model) []stream.Material {
	textures, stems := level.BSP.Textures, s.library.wallPictures(level)
	replaced := make([]*stream.Texture, len(textures))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, stem := range stems {
		if stem != "" {
			group.Go(func() error {
				replaced[i] = s.loadTexture(stem, stream.UsageWall, kindOf(textures[i].Name) == stream.KindCutout)
				return nil
			})
		}
	}
	_ = group.Wait() // a picture that fails is reported and done without
	materials := make([]stream.Material, len(textures))
	for i, t := range textures {
		m := &materials[i]
		if *m = s.material(level, t, replaced[i]); level.BSP.Stretches != nil {
			m.Width, m.Height = m.Width*level.BSP.Stretches[i], m.Height*level.BSP.Stretches[i]
		}
	}
	return append(materials, s.material(level, wad.MipTex{}, nil))
}

func (s *Set) material(level *Model, t wad.MipTex, replacement *stream.Texture) stream.Material {
	p := picture.Picture{Width: t.Width, Height: t.Height, Indexed: t.Levels[0]}
	m := stream.Material{Kind: kindOf(t.Name), Width: t.Width, Height: t.Height}
	if replacement != nil && t.Width*t.Height > 0 {
		m.Texture = s.register(replacement)
		return m
	}
	if short := t.Width*t.Height - len(p.Indexed); len(p.Indexed) == 0 || short > len(p.Indexed) {
		p = checkerboard()
		if t.Width*t.Height == 0 {
			m = stream.Material{Width: 32, Height: 32}
		}
	} else if short > 0 {
		p.Indexed = append(bytes.Clone(p.Indexed), make([]byte, short)...)
	}
	usage := stream.UsageWall
	if m.Kind == stream.KindSky {
		if usage = stream.UsageSky; level.BSP.Format == bsp.Quake64 && p.Height > 1 {
			p = s.clouds64(p)
		}
	}
	m.Texture = s.addTexture(fmt.Sprintf("%s:%s", level.Name, t.Name), usage, p, m.Kind == stream.KindCutout)
	return m
}

// checkerboard stands in for a missing texture, in black and the palette's tan.
func checkerboard() picture.Picture {
	const side, tan = 16, 30
	p := picture.Picture{Width: side, Height: side, Indexed: make([]byte, side*side)}
	for i := range p.Indexed {
		if (i%side < side/2) == (i/side < side/2) {
			p.Indexed[i] = tan
		}
	}
	return p
}

// linkAnimations finds the textures that cycle: +0name to +9name, with +aname to +jname as their alternates.
func linkAnimations(textures []wad.MipTex, materials []stream.Material) {
	families := map[string]*[2][10]int32{} // 1 + the material of each frame
	for i, t := range textures {
		if len(t.Name) < 2 || t.Name[0] != '+' {
			continue
		}
		step := strings.IndexByte("0123456789abcdefghij", strings.ToLower(t.Name[1:2])[0])
		if step < 0 {
			continue
		}
		if families[t.Name[2:]] == nil {
			families[t.Name[2:]] = new([2][10]int32)
		}
		families[t.Name[2:]][step/10][step%10] = int32(i) + 1
	}
	for _, family := range families {
		var sets [2][]int32
		for set, frames := range family {
			for _, frame := range frames {
				if frame != 0 {
					sets[set] = append(sets[set], frame-1)
				}
			}
		}
		for set, own := range sets {
			other := sets[1-set]
			if other == nil {
				other = own
			}
			for _, i := range own {
				materials[i].Cycles = [2][]int32{own, other}
			}
		}
	}
}

// surface works out how a face is drawn, and reports whether its lightmap was usable.
func surface(w *stream.World, face *bsp.Face, custom *bsp.Lightmap) (s stream.Surface, ok bool) {
	info := &w.BSP.TexInfos[face.TexInfo]
	s.Material = int32(len(w.BSP.Textures))
	if info.Texture >= 0 && info.Texture < s.Material {
		s.Material = info.Texture
	}
	kind, special := w.Materials[s.Material].Kind, info.Flags&bsp.TexSpecial != 0
	missing := w.BSP.TextureName(face) == ""
	if s.Unlit = kind == stream.KindSky || kind.IsLiquid() && special || missing && face.LightOffset < 0 || len(w.Light) == 0; s.Unlit {
		return s, true
	}
	var origin, size [2]int
	if custom == nil {
		origin, size = w.BSP.LightmapExtent(face)
	} else if size = [2]int{int(custom.Size[0]), int(custom.Size[1])}; face.LightOffset < 0 {
		size = [2]int{max(size[0], 1), max(size[1], 1)} // it is dark, which is not unlit
	}
	if min(size[0], size[1]) < 1 || max(size[0], size[1]) > MaxLightmapSize {
		s.Unlit = true
		return s, face.LightOffset < 0
	}
	s.LightOrigin, s.LightSize = [2]int32{int32(origin[0]), int32(origin[1])}, [2]int32{int32(size[0]), int32(size[1])}
	if face.LightOffset < 0 {
		return s, true
	}
	s.LightOffset = face.LightOffset
	for _, style := range face.Styles {
		if style == bsp.NoStyle {
			break
		}
		if int(s.LightOffset)+int(s.NumStyles+1)*size[0]*size[1] > len(w.Light)/3 {
			return s, false
		}
		s.Styles[s.NumStyles] = style % stream.MaxStyles
		s.NumStyles++
	}
	return s, true
}

// ClearLiquids reports for each kind of liquid whether the map was compiled to
// be seen through it. If not, making it translucent would show the void.
func (l *Level) ClearLiquids() (clear [stream.NumLiquids]bool) {
	f := l.BSP
	var present [stream.NumLiquids]bool
	row := make([]byte, f.VisRowSize())
	for i := 1; i <= int(f.Models[0].VisLeaves); i++ {
		if liquid, ok := l.liquidIn(&f.Leaves[i]); ok && !clear[liquid] {
			f.VisibleLeaves(i, row)
			present[liquid], clear[liquid] = true, seesOtherContents(f, f.Leaves[i].Contents, row)
		}
	}
	for liquid := range clear {
		clear[liquid] = clear[liquid] || !present[liquid]
	}
	return clear
}

func (l *Level) liquidIn(leaf *bsp.Leaf) (liquid stream.Kind, ok bool) {
	switch leaf.Contents {
	case bsp.Slime:
		return stream.KindSlime - stream.KindWater, true
	case bsp.Lava:
		return stream.KindLava - stream.KindWater, true
	case bsp.Water: // teleporters are water too, and only their texture tells
		for _, face := range l.BSP.MarkSurfaces[leaf.FirstMark:][:leaf.NumMarks] {
			if kind := l.Materials[l.Surfaces[face].Material].Kind; kind == stream.KindWater || kind == stream.KindTele {
				return kind - stream.KindWater, true
			}
		}
	}
	return 0, false
}

func seesOtherContents(f *bsp.File, own bsp.Contents, visible []byte) bool {
	for i := range int(f.Models[0].VisLeaves) {
		if visible[i/8]>>(i%8)&1 != 0 && f.Leaves[i+1].Contents != own {
			return true
		}
	}
	return false
}
