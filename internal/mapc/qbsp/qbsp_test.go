package qbsp

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
)

func TestASealedRoomIsOneLeafWithSixFaces(t *testing.T) {
	b := compile(t, room())
	expect(t, "leak", b.Leak, nil)
	expect(t, "faces", len(b.Faces), 6)
	expect(t, "leaves", b.Models[0].VisLeaves, 1)
	expect(t, "edges", len(b.Edges), 1+12)
	expect(t, "outside", b.at(0, xyz{500, 0, 0}), bsp.Solid)
	expect(t, "bounds", b.Models[0].Bounds, geom.Box{Min: geom.Vec3{-115, -115, -15}, Max: geom.Vec3{115, 115, 215}})
}

func TestHullsKeepTheirBoxesOutOfWalls(t *testing.T) {
	b := compile(t, room())
	for hull, limits := range [3]struct{ side, floor, roof float64 }{{100, 0, 200}, {84, 24, 168}, {68, 24, 136}} {
		for _, c := range []struct {
			in, out xyz
		}{
			{xyz{limits.side - 0.1, 0, 50}, xyz{limits.side + 0.1, 0, 50}},
			{xyz{0, 0, limits.floor + 0.1}, xyz{0, 0, limits.floor - 0.1}},
			{xyz{0, 0, limits.roof - 0.1}, xyz{0, 0, limits.roof + 0.1}},
		} {
			if b.at(hull, c.in) != bsp.Empty || b.at(hull, c.out) != bsp.Solid {
				t.Errorf("hull %d has no wall between %v and %v", hull, c.in, c.out)
			}
		}
	}
}

// The areas are by hand: the block has five visible sides of 1600, and covers 1600 of the floor's 40000.
func TestWhatEachKindOfBrushDoes(t *testing.T) {
	for _, c := range []struct {
		class, texture, key string
		point, player       bsp.Contents
		drawn, floor        float64
		clusters            int // 0 for several
	}{
		{"func_group", "stone", "", bsp.Solid, bsp.Solid, 8000, 38400, 0},
		{"func_group", "skip", "", bsp.Solid, bsp.Solid, 0, 38400, 0},
		{"func_group", "CLIP", "", bsp.Empty, bsp.Solid, 0, 40000, 1},
		{"func_group", "sky1", "", bsp.Sky, bsp.Solid, 8000, 38400, 0},
		{"func_group", "*water", "", bsp.Water, bsp.Empty, 16000, 40000, 1},
		{"func_group", "*slime", "_mirrorinside=0", bsp.Slime, bsp.Empty, 8000, 40000, 1},
		{"func_group", "*lavaskip", "", bsp.Lava, bsp.Empty, 0, 40000, 1},
		{"func_group", "hint", "", bsp.Empty, bsp.Empty, 0, 40000, 0},
		{"func_group", "hintskip", "", bsp.Empty, bsp.Empty, 0, 40000, 1},
		{"func_group", "stone", "_omitbrushes=1", bsp.Empty, bsp.Empty, 0, 40000, 1},
		{"func_detail", "stone", "", bsp.Solid, bsp.Solid, 8000, 38400, 1},
		{"func_detail_wall", "stone", "", bsp.Solid, bsp.Solid, 8000, 40000, 1},
		{"func_detail_fence", "{bars", "", bsp.Solid, bsp.Solid, 8000, 40000, 1},
		{"func_detail_fence", "{bars", "_mirrorinside=1", bsp.Solid, bsp.Solid, 16000, 40000, 1},
		{"func_detail_illusionary", "vine", "", bsp.Empty, bsp.Empty, 8000, 40000, 1},
		{"func_detail_illusionary", "vine", "_mirrorinside=1", bsp.Empty, bsp.Empty, 16000, 40000, 1},
		{"func_illusionary_visblocker", "*tele", "", bsp.Empty, bsp.Empty, 16000, 40000, 0},
	} {
		t.Run(c.class+" "+c.texture+" "+c.key, func(t *testing.T) {
			b := compile(t, append(room(), entity(c.class, block(c.texture), c.key)))
			expect(t, "for a point", b.at(0, xyz{0, 0, 30}), c.point)
			expect(t, "for a player", b.at(1, xyz{0, 0, 30}), c.player)
			expect(t, "drawn", b.area(c.texture), c.drawn)
			expect(t, "floor", b.area("floor"), c.floor)
			expect(t, "one cluster", b.Portals.Clusters == 1, c.clusters == 1)
			expect(t, "leaves in the portal file", len(b.Portals.LeafCluster), int(b.Models[0].VisLeaves))
			expect(t, "entities", len(b.entities(t)), 2)
			for i := range uint32(len(b.Faces)) {
				expect(t, "an open leaf lists the face", slices.Contains(b.MarkSurfaces, i), true)
			}
		})
	}
}

func TestABevelSideIsNotMovedOut(t *testing.T) {
	expect(t, "beside plain sides", compile(t, room(block("skip")...)).at(1, xyz{25, 0, 30}), bsp.Solid)
	expect(t, "beside bevel sides", compile(t, room(block("bevel")...)).at(1, xyz{25, 0, 30}), bsp.Empty)
}

func TestMarginIsTheSpaceAroundAnUnfilledMap(t *testing.T) {
	b := compile(t, room(), func(o *Options) { o.NoFill, o.Margin = true, 100 })
	expect(t, "the top node's reach", b.Nodes[0].Bounds.Max, geom.Vec3{216, 216, 316})
}

func TestDetailFlags(t *testing.T) {
	entities := append(room(), entity("func_detail_wall", block("stone")))
	expect(t, "-omitdetail", compile(t, entities, func(o *Options) { o.OmitDetail = true }).area("stone"), 0)
	expect(t, "-omitdetailwall", compile(t, entities, func(o *Options) { o.OmitWall = true }).area("stone"), 0)
	expect(t, "-omitdetailfence", compile(t, entities, func(o *Options) { o.OmitFence = true }).area("stone"), 8000)
	expect(t, "-nodetail", compile(t, entities, func(o *Options) { o.NoDetail = true }).Portals.Clusters > 1, true)
}

func TestLiquidFlags(t *testing.T) {
	pool := room(box(xyz{-100, -100, 0}, xyz{100, 100, 50}, "*water"))
	special := func(b built) bool {
		return slices.ContainsFunc(b.File.TexInfos, func(i bsp.TexInfo) bool { return i.Flags == bsp.TexSpecial })
	}
	b := compile(t, pool, func(o *Options) { o.OpaqueWater, o.UnlitWater = true, true })
	expect(t, "clusters and portals of opaque water", [2]int{b.Portals.Clusters, len(b.Portals.Portals)}, [2]int{2, 0})
	expect(t, "unlit", special(b), true)
	expect(t, "unlit by default", special(compile(t, pool)), false)
}

func TestAPortalFacesItsFirstCluster(t *testing.T) {
	divider := box(xyz{-100, -100, 0}, xyz{100, 100, 50}, "hint")
	b := compile(t, room(divider))
	if len(b.Portals.Portals) != 1 {
		t.Fatalf("got %+v, want one portal", b.Portals)
	}
	p := b.Portals.Portals[0]
	a, c, d := vec(p.Points[0]), vec(p.Points[1]), vec(p.Points[2])
	inFront := a.Add(d).Scale(0.5).Add(a.Sub(c).Cross(d.Sub(c)).Scale(1.0 / 4000))
	expect(t, "the cluster in front", b.Portals.LeafCluster[b.LeafAt(inFront.Vec3())-1], p.Clusters[0])
}

func TestTheLaterOfTwoFlushFacesIsDrawn(t *testing.T) {
	rug := []qmap.Brush{box(xyz{-20, -20, -8}, xyz{20, 20, 0}, "rug")}
	expect(t, "later", compile(t, append(room(), entity("func_group", rug))).area("rug"), 1600)
	expect(t, "_chop_order", compile(t, append(room(), entity("func_group", rug, "_chop_order=-1"))).area("rug"), 0)
}

func TestNoClipFacesKeepsTheSeam(t *testing.T) {
	pair := []qmap.Brush{box(xyz{0, 0, 50}, xyz{10, 10, 60}, "vine"), box(xyz{10, 0, 50}, xyz{20, 10, 60}, "vine")}
	for _, class := range []string{"func_detail_illusionary", "func_wall"} {
		expect(t, class, compile(t, append(room(), entity(class, pair))).area("vine"), 1000)
		expect(t, class+" with _noclipfaces", compile(t, append(room(), entity(class, pair, "_noclipfaces=1"))).area("vine"), 1200)
	}
}

// openRoom has a slot of that width in its ceiling, along x = 50.
func openRoom(slot float64) []qmap.Entity {
	entities := room()
	walls := entities[0].Brushes
	entities[0].Brushes = append(walls[:len(walls)-1], box(xyz{-116, -116, 200}, xyz{50, 116, 216}, "roof"), box(xyz{50 + slot, -116, 200}, xyz{116, 116, 216}, "roof"))
	return entities
}

func TestALeakLeadsFromTheNearestEntityThroughTheGap(t *testing.T) {
	light := entity("light", nil, "origin=40 0 190")
	light.Line = 77
	b := compile(t, append(openRoom(2), light))
	if b.Leak == nil {
		t.Fatal("no leak")
	}
	expect(t, "entity", b.Leak.Entity, "a.map:77: light at (40 0 190)")
	expect(t, "start", b.Leak.Trail[0], vec(xyz{40, 0, 190}))
	for i, to := range b.Leak.Trail[1:] {
		from := b.Leak.Trail[i]
		expect(t, "the trail is clear", b.Trace(0, 0, from.AddScaled(0.01, to.Sub(from)), from.AddScaled(0.99, to.Sub(from))), 1)
	}
	expect(t, "ends outside", b.Leak.Trail[len(b.Leak.Trail)-1].Z > 216, true)
	expect(t, "hull 1 is still filled", b.at(1, xyz{500, 0, 0}), bsp.Solid)
}

func TestWhatSealsAMap(t *testing.T) {
	expect(t, "a hairline crack leaks", compile(t, openRoom(0.15)).Leak != nil, false)
	for class, leaks := range map[string]bool{"func_group": false, "func_detail": true, "func_wall": true} {
		patch := entity(class, []qmap.Brush{box(xyz{40, -116, 200}, xyz{60, 116, 216}, "sky1")})
		if class == "func_detail" {
			patch.Brushes[0] = box(xyz{40, -116, 200}, xyz{60, 116, 216}, "roof")
		}
		expect(t, class+" leaks", compile(t, append(openRoom(2), patch)).Leak != nil, leaks)
	}
	for pairs, leaks := range map[[2]string]bool{{"origin=0 0 300"}: true, {"origin=0 0 300", "_nofill=1"}: false, {"origin=0 0 208"}: false} {
		expect(t, pairs[0]+pairs[1], compile(t, append(room(), entity("light", nil, pairs[:]...))).Leak != nil, leaks)
	}
}

func TestAHollowThatNoEntityReachesIsFilled(t *testing.T) {
	lid := []qmap.Brush{box(xyz{-100, -100, 20}, xyz{100, 100, 30}, "lid")}
	under := xyz{0, 0, 10}
	expect(t, "under structure", compile(t, room(lid...)).at(0, under), bsp.Solid)
	expect(t, "-filltype outside", compile(t, room(lid...), func(o *Options) { o.KeepPockets = true }).at(0, under), bsp.Empty)
	expect(t, "-nofill", compile(t, room(), func(o *Options) { o.NoFill = true }).at(0, xyz{500, 0, 0}), bsp.Empty)
	detailed := append(room(), entity("func_detail", lid))
	expect(t, "under detail", compile(t, detailed).at(0, under), bsp.Solid)
	expect(t, "-filldetail 0", compile(t, detailed, func(o *Options) { o.NoFillDetail = true }).at(0, under), bsp.Empty)
}

func TestBrushEntitiesBecomeModels(t *testing.T) {
	b := compile(t, append(room(),
		entity("func_door", block("*water"), "_tb_layer=2"), entity("func_wall", block("clip")), entity("func_wall", block("stone"), "_hulls=5")))
	door := b.entities(t)[2]
	expect(t, "keys", string(door.Append(nil)), "{\n\"classname\" \"func_door\"\n\"model\" \"*1\"\n}\n")
	const s, e = bsp.Solid, bsp.Empty
	for model, want := range [][3]bsp.Contents{{e, e, e}, {s, s, s}, {e, s, s}, {s, e, s}} {
		var got [3]bsp.Contents
		for hull := range got {
			got[hull] = b.ContentsAt(model, hull, vec(xyz{0, 0, 30}))
		}
		expect(t, "hulls", got, want)
	}
	expect(t, "a clip brush's bounds", b.Models[2].Bounds, b.Models[1].Bounds)
}

func TestATurningModelIsBuiltAboutItsPivot(t *testing.T) {
	marker := box(xyz{12, 12, 32}, xyz{28, 28, 48}, "origin")
	b := compile(t, append(room(), entity("func_rotate", append(block("stone"), marker)),
		entity("rotate_object", block("stone"), "target=axle"), entity("info_rotate", nil, "targetname=axle", "origin=20 20 40")))
	for model := 1; model <= 2; model++ {
		expect(t, "origin", b.entities(t)[1+model].Get("origin"), "20 20 40")
		expect(t, "moved", b.ContentsAt(model, 0, vec(xyz{-39, -39, -39})), bsp.Solid)
	}
	expect(t, "bounds", b.Models[1].Bounds.Max, geom.Vec3{-1, -1, -1})
	expect(t, "bounds for any angle", b.Models[2].Bounds.Max, geom.Vec3{39, 39, 39})
	for _, face := range b.Faces[b.Models[1].FirstFace:] {
		if b.FacePlane(&face).Normal[2] == 1 {
			expect(t, "the texel at the pivot", b.File.TexInfos[face.TexInfo].Project(geom.Vec3{}), [2]float32{20, -20})
		}
	}
}

func TestLitFacesFitASoftwareRenderersLightmap(t *testing.T) {
	for _, scale := range []float64{1, 0.8333, 0.25, 0.031} {
		entities := room()
		for i := range entities[0].Brushes[0].Faces {
			f := &entities[0].Brushes[0].Faces[i]
			f.Scale, f.Rotation = [2]float64{scale, -scale}, 360*(1-scale)
		}
		b := compile(t, entities)
		for i := range b.Faces {
			if _, size := b.LightmapExtent(&b.Faces[i]); max(size[0], size[1]) > 17 {
				t.Fatalf("scale %g: a lightmap is %v", scale, size)
			}
		}
		expect(t, "the floor is whole", math.Round(b.area("floor")), 40000)
		expect(t, "-subdivide 0", len(compile(t, entities, func(o *Options) { o.Subdivide = 0 }).Faces), 6)
	}
}

func TestAFaceWithTooManyCornersIsSplit(t *testing.T) {
	var outline [][2]float64
	for i := range 100 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 50)
		outline = append(outline, [2]float64{50 * cos, 50 * sin})
	}
	b := compile(t, append(room(), entity("func_wall", []qmap.Brush{mapgen.Prism(outline, 0, 8, "disc")})))
	for _, face := range b.Faces {
		expect(t, "at most 64 corners", face.NumEdges <= 64, true)
	}
	want := 2*100*50*50*math.Sin(math.Pi/50)/2 + 100*8*2*50*math.Sin(math.Pi/100)
	expect(t, "area", math.Round(b.area("disc")), math.Round(want))
}

func TestBadBrushesAreNamedAndLeftOut(t *testing.T) {
	open, flat, twice, pointless := block("a")[0], box(xyz{0, 0, 50}, xyz{9, 9, 50.00001}, "a"), block("b")[0], block("c")[0]
	open.Line, open.Faces = 10, open.Faces[1:]
	flat.Line = 20
	twice.Faces = append(twice.Faces, twice.Faces[0])
	twice.Faces[6].Line = 30
	pointless.Faces = append(pointless.Faces, qmap.Face{Line: 40, Texture: "c"})
	pointless.Faces[4].Line, pointless.Faces[4].Projection = 50, qmap.Projection{Style: qmap.Valve}
	b := compile(t, room(open, flat, twice, pointless))
	for _, want := range []string{"a.map:10: the brush is open", "a.map:20: the brush has no volume", "a.map:30: the brush has this plane already",
		"a.map:40: the face's three points make no plane", `a.map:50: texture "c" is projected edge on`} {
		expectText(t, b.log, want)
	}
	expect(t, "the rest is built", b.area("c"), 8000)
}

func TestTexturesComeWithTheirAnimations(t *testing.T) {
	var stock []wad.MipTex
	for _, name := range []string{"FLOOR", "+1lamp", "+2lamp", "+alamp", "unused"} {
		stock = append(stock, wad.MipTex{Name: name, Width: 16, Height: 16, Levels: [4][]byte{make([]byte, 256), make([]byte, 64), make([]byte, 16), make([]byte, 4)}})
	}
	b := compile(t, room(block("e1u1/+1LAMP")...), func(o *Options) { o.Textures = stock })
	widths := map[string]int{}
	for _, texture := range b.Textures {
		widths[texture.Name] = texture.Width
		expect(t, "pixels", len(texture.Levels[3]), texture.Width*texture.Height/64)
	}
	for name, want := range map[string]int{"FLOOR": 16, "+0lamp": 64, "+1lamp": 16, "+2lamp": 16, "+alamp": 16, "wall": 64, "unused": 0} {
		expect(t, name, widths[name], want)
	}
	expectText(t, b.log, `texture "wall" is in none of the WADs`)
}

func TestKeysOfMeltedEntitiesReachLight(t *testing.T) {
	b := compile(t, append(room(), entity("func_detail_illusionary", block("vine"), "_phong=1", "_minlight=20", "_minlight_color=1 0.5 0", "_lmscale=0.5")))
	shifts := b.Extension("LMSHIFT")
	for i := range b.Faces {
		flags, isVine := b.TexInfos[b.Faces[i].TexInfo], b.TextureName(&b.Faces[i]) == "vine"
		expect(t, "flags", flags.PhongAngle == 89 && flags.NoShadow && flags.MinLight.Value == 20 && flags.MinLightColor == [3]float32{255, 127.5, 0}, isVine)
		expect(t, "luxels of 8", shifts[i] == 3, isVine)
	}
}

func TestBrushListHoldsOnlySlopingPlanes(t *testing.T) {
	wedge := mapgen.Prism([][2]float64{{0, 0}, {20, 0}, {0, 20}}, 0, 20, "clip")
	lump := compile(t, room(wedge), func(o *Options) { o.BrushList = true }).Extension("BRUSHLIST")
	var header [4]int32
	if _, err := binary.Decode(lump, binary.LittleEndian, &header); err != nil {
		t.Fatal(err)
	}
	expect(t, "version, model, brushes and planes", header, [4]int32{1, 0, 7, 1})
	expect(t, "size", len(lump), 16+7*28+16)
	expect(t, "the wedge's contents", int16(binary.LittleEndian.Uint16(lump[16+5*28+24:])), -8)
}

func TestALevelPastTheLimitsMovesToBSP2(t *testing.T) {
	far := append(room(), entity("func_wall", []qmap.Brush{box(xyz{40000, 0, 0}, xyz{40010, 10, 10}, "far")}))
	b := compile(t, far)
	expect(t, "format", b.Format, bsp.BSP2)
	expectText(t, b.log, "past BSP29's limit of ±32767; writing BSP2")
	opt := Defaults()
	opt.NoUpgrade = true
	if _, err := Compile("a.map", far, opt); err == nil {
		t.Error("-noallowupgrade moved to BSP2")
	}
}
