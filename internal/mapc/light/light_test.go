package light

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
	"github.com/temblor-engine/temblor/internal/mapc/vis"
)

// Each value is worked out from ericw-tools' manual. At x = 96 the light is 160 away, and the cosine is 0.8.
func TestLightFollowsItsKeys(t *testing.T) {
	for _, c := range []struct {
		light, world string
		x            float32
		want         [3]float64
	}{
		{"", "", 0, white((300 - 128) / 2)},
		{"", "", 96, white((300 - 160) * 0.9 / 2)},
		{"_anglescale=1", "", 96, white((300 - 160) * 0.8 / 2)},
		{"wait=2", "", 0, white((300 - 256) / 2)},
		{"_falloff=256", "", 0, white(150 / 2)},
		{"delay=1", "", 96, white(300 * 0.8 * 0.9 / 2)},
		{"delay=2", "", 96, white(300 * 0.64 * 0.9 / 2)},
		{"delay=3", "", 96, white(300 * 0.9 / 2)},
		{"delay=4,light=100", "", 96, white(100 / 2)},
		{"delay=5", "", 0, white(300.0 / 4 / 2)},
		{"delay=3,_deviance=0.5,_samples=7", "", 0, white(300 / 2)},
		{"_color=1 0.5 0", "", 0, [3]float64{86, 43, 0}},
		{"_color=0 51 255", "", 0, [3]float64{0, 17.2, 86}},
		{"light=255 0 0 228", "", 0, [3]float64{50, 0, 0}},
		{"light=1128,_color=1 0.5 0", "", 0, [3]float64{255, 127.5, 0}},
		{"mangle=0 -90 0", "", 0, white(86)},
		{"mangle=0 -90 0", "", 96, white(0)},
		{"mangle=0 -90 0,angle=120,_softangle=0.01", "", 96, white(63 * (0.8 - 0.5) / 0.5)},
		{"target=Spot", "", 96, white(63)},
		{"target=Spot", "", 0, white(0)},
		{"target=spot", "_spotlightautofalloff=1", 96, white(300 * (1 - 1/(1+math.Tan(math.Pi/9))) * 0.9 / 2)},
		{"_light_channel_mask=2", "", 0, white(0)},
		{"", "_range=1", 0, white(172)},
		{"", "_dist=0.5", 0, white((300 - 64) / 2)},
		{"", "_gamma=2", 0, white(255 * math.Sqrt(86.0/255))},
		{"", "_maxlight=40", 0, white(40)},
		{"", "_minlight=200,_minlight_color=1 0 0", 0, [3]float64{100, 86, 86}},
		{"", "light=20,_addmin=1", 0, white(96)},
		{"light=-168", "_minlight=100", 0, white((100 - 40) / 2)},
		{"", "_nolights=1", 0, white(0)},
	} {
		t.Run(c.light+";"+c.world, func(t *testing.T) {
			b := bakeMap(t, "", room("red", c.world, overhead(c.light), entity("info_null", "targetname=spot,origin=96 0 1")))
			b.expect(t, geom.Vec3{c.x, 0, 0}, 0, c.want)
		})
	}
}

func TestWhatCastsAShadow(t *testing.T) {
	for _, c := range []struct {
		class, keys, texture string
		x                    float32
		want                 [3]float64
	}{
		{"func_detail", "", "red", 16, white(0)},
		{"func_detail", "_shadow=-1", "red", 16, white(150)},
		{"func_detail_illusionary", "", "red", 16, white(150)},
		{"func_detail", "", "*water", 16, white(150)},
		{"func_wall", "", "red", 16, white(150)},
		{"func_wall", "_shadow=1", "red", 16, white(0)},
		{"func_wall", "_shadow=1", "skip", 16, white(0)},
		{"func_wall", "_shadowself=1", "red", 16, white(150)},
		{"func_wall", "_shadowworldonly=1", "red", 16, white(0)},
		{"func_wall", "_shadow=1,_object_channel_mask=2", "red", 16, white(150)},
		{"func_wall", "_shadow=1,alpha=0.5", "red", 16, [3]float64{150, 75, 75}},
		{"func_detail_fence", "", "{bars", 16, white(150)},
		{"func_detail_fence", "", "{bars", -16, white(0)},
	} {
		t.Run(c.class+" "+c.keys+" "+c.texture, func(t *testing.T) {
			b := bakeMap(t, "", room("red", "_anglescale=0", overhead("delay=3"), entity(c.class, c.keys, shelf(c.texture))))
			b.expect(t, geom.Vec3{c.x, 0, 0}, 0, c.want)
			b.expect(t, geom.Vec3{96, 0, 0}, 0, white(150))
		})
	}
}

func TestTheSunComesThroughSkyOnly(t *testing.T) {
	cover := entity("func_detail", "", shelf("red"))
	for _, c := range []struct {
		name, flags string
		entities    []qmap.Entity
		x           float32
		want        [3]float64
	}{
		{"overhead", "", room("sky1", "_sunlight=200,_sunlight_color=0 1 0"), 0, [3]float64{0, 100, 0}},
		{"roofed", "", room("red", "_sunlight=200"), 0, white(0)},
		{"shaded", "", room("sky1", "_sunlight=200", cover), 0, white(0)},
		{"slanting under", "", room("sky1", "_sunlight=200,_sunlight_mangle=0 -60 0", cover), 0, white(100 * (0.5 + math.Sqrt(3)/4))},
		{"slanting shadow", "", room("sky1", "_sunlight=200,_sun_mangle=0 -60", cover), 32, white(0)},
		{"penumbra", "", room("sky1", "_sunlight=200,_sunlight_penumbra=3"), 0, white(100)},
		{"flag beats key", "-sun 100", room("sky1", "_sunlight=200"), 0, white(50)},
		{"entity", "", room("sky1", "", overhead("_sun=1,mangle=0 -90 0,_suntexture=sky1")), 96, white(150)},
		{"another sky", "", room("sky1", "", overhead("_sun=1,mangle=0 -90 0,_suntexture=red")), 96, white(0)},
		// Of 65 suns, one is overhead and 16 are 63 degrees up; the walls hide the rest.
		{"dome", "-anglescale 0", room("sky1", "_sunlight2=650"), 0, white(17 * 10 / 2)},
	} {
		t.Run(c.name, func(t *testing.T) { bakeMap(t, c.flags, c.entities).expect(t, geom.Vec3{c.x, 0, 0}, 0, c.want) })
	}
}

func TestSwitchableLightsAndShadowsGetStyles(t *testing.T) {
	b := bakeMap(t, "", room("red", "message=\\bhi\\b!,wad=gfx\\base.wad", overhead(""), overhead("style=5,light=148"),
		overhead("targetname=a,light=168"), overhead("targetname=a,light=188"),
		entity("func_door", "targetname=b,_switchableshadow=1", mapgen.Box(xyz{40, -24, 60}, xyz{64, 24, 68}, "red"))))
	for style, want := range map[byte]float64{0: 86, 5: 10, 32: 20 + 30} {
		b.expect(t, geom.Vec3{}, style, white(want))
	}
	b.expect(t, geom.Vec3{96, 0, 0}, 0, white(0))
	b.expect(t, geom.Vec3{96, 0, 0}, 33, white(63))
	for text, count := range map[string]int{`"style" "32"`: 2, `"switchshadstyle" "33"`: 1, "\"\xe8\xe9!\"": 1, `gfx\base.wad`: 1} {
		if got := strings.Count(b.EntityText(), text); got != count {
			t.Errorf("the entities have %q %d times, want %d", text, got, count)
		}
	}
}

func TestAFaceKeepsItsFourBrightestStyles(t *testing.T) {
	b := bakeMap(t, "", room("red", "", overhead("style=1,light=200"), overhead("style=2,light=600"),
		overhead("style=3,light=500"), overhead("style=4,light=400"), overhead("light=300")))
	if got := b.Faces[b.faceAt(geom.Vec3{})].Styles; got != [4]byte{2, 3, 4, 0} || !strings.Contains(b.log, "more than 4 styles") {
		t.Errorf("styles %v, log %q", got, b.log)
	}
}

func TestASurfaceLightHangsInFrontOfItsTexture(t *testing.T) {
	// The panel's underside gives one light, 2 units below its middle. Its top gives another, in the shadow.
	panel := entity("func_detail", "", mapgen.Box(xyz{-4, -4, 131}, xyz{4, 4, 132}, "lamp"))
	b := bakeMap(t, "", room("red", "", panel, entity("light", "origin=100 100 10,_surface=LAMP,_surface_spotlight=1")))
	b.expect(t, geom.Vec3{}, 0, white(86))
	b.expect(t, geom.Vec3{96, 96, 0}, 0, white(0))
}

func TestAProjectedTextureIsSeenAsFromTheLight(t *testing.T) {
	// Looking down with yaw 0, left is north.
	b := bakeMap(t, "", room("lamp", "_anglescale=0", overhead("delay=3,light=100,_project_texture=lamp,_project_mangle=0 -90 0")))
	b.expect(t, geom.Vec3{0, 64, 0}, 0, [3]float64{100, 0, 0})
	b.expect(t, geom.Vec3{0, -64, 0}, 0, white(100))
	b.expect(t, geom.Vec3{0, -160, 0}, 0, white(0))
}

func TestSupersamplingAndSofteningBlendAShadowsEdge(t *testing.T) {
	// The shadow ends at x = 4: three quarters of the way across the luxel at 0.
	entities := room("sky1", "_sunlight=400", entity("func_detail", "", mapgen.Box(xyz{-100, -100, 60}, xyz{4.5, 100, 68}, "red")))
	for flags, want := range map[string]float64{"": 0, "-extra": 0, "-extra4": 50, "-soft 1": 200.0 / 3, "-extra4 -soft": 200 * (0 + 1 + 2 + 3) / 20.0} {
		t.Run(flags, func(t *testing.T) { bakeMap(t, flags, entities).expect(t, geom.Vec3{0, 32, 0}, 0, white(want)) })
	}
}

func TestDirtDarkensCornersOnly(t *testing.T) {
	// Beside a wall, a ray is clear for 16 / (128 sin(slant) cos(turn)) of its length.
	var clear float64
	for turn := range 16 {
		for slant := range 3 {
			if toWall := 128 * math.Sin((float64(slant)+0.5)*88/3*math.Pi/180) * math.Cos(float64(turn)*math.Pi/8); toWall > 16 {
				clear += 16 / toWall / 48
			} else {
				clear += 1.0 / 48
			}
		}
	}
	for _, c := range []struct {
		flags, world, light string
		want                float64
	}{
		{"-dirt", "", "", 150 * clear},
		{"", "_dirt=1,_dirtscale=2", "", 150 * (1 - 2*(1-clear))},
		{"", "", "_dirt=1,_dirtgain=2", 150 * (1 - (1-clear)*(1-clear))},
		{"-dirt", "", "_dirt=-1", 150},
		{"-dirt", "", "_dirt_off_radius=500,_dirt_on_radius=600", 150},
		{"-dirt 0", "_dirt=1", "_dirt=1", 150},
		{"-dirt", "_minlight=300", "light=0", 150 * clear},
	} {
		t.Run(c.flags+c.world+c.light, func(t *testing.T) {
			b := bakeMap(t, c.flags, room("red", "_anglescale=0,"+c.world, overhead("delay=3,"+c.light)))
			b.expect(t, geom.Vec3{}, 0, white(150))
			b.expect(t, geom.Vec3{176, 0, 0}, 0, white(c.want))
		})
	}
	if got := bakeMap(t, "-dirt -dirtmode 1", room("red", "_minlight=300")).at(geom.Vec3{176, 0, 0}, 0)[0]; math.Abs(float64(got)-150*clear) > 8 {
		t.Errorf("random dirt gives %d, want about %.0f", got, 150*clear)
	}
}

// The levels are ericw-tools' for the same room.
func TestBouncedLightReachesShadows(t *testing.T) {
	for _, c := range []struct {
		flags string
		style byte
		want  [3]int
	}{
		{"-bounce", 0, [3]int{51, 51, 51}},
		{"-bounce 2", 0, [3]int{86, 86, 86}},
		{"-bounce -bouncescale 0.5", 0, [3]int{25, 25, 25}},
		{"-bounce -bouncecolorscale 1", 0, [3]int{103, 0, 0}},
		{"-bounce -extra4", 0, [3]int{51, 51, 51}},
		{"-bounce -emissivequality MEDIUM", 0, [3]int{38, 38, 38}},
		{"-bounce -emissivequality HIGH", 0, [3]int{48, 48, 48}},
		{"-bounce", 3, [3]int{0, 0, 0}},
		{"-bounce -bouncestyled", 3, [3]int{51, 51, 51}},
	} {
		b := bakeMap(t, c.flags, room("red", "", overhead(fmt.Sprint("delay=3,light=150,style=", c.style)), entity("func_detail", "", shelf("red"))))
		got := b.at(geom.Vec3{16, 16, 0}, c.style)
		if max(got[0]-c.want[0], c.want[0]-got[0], got[1]-c.want[1], c.want[1]-got[1]) > 1 {
			t.Errorf("%s in style %d gives %v, want %v", c.flags, c.style, got, c.want)
		}
	}
}

func TestPhongShadesACornerAsACurve(t *testing.T) {
	// The top and the side weigh the same, so the normal on their edge is at 45 degrees.
	cube := mapgen.Box(xyz{-32, -32, 64}, xyz{32, 32, 128}, "red")
	for _, c := range []struct {
		class, keys, flags string
		want               float64
	}{
		{"func_detail", "_phong=1", "", 200},
		{"func_detail", "_phong_angle=91", "", 200 / math.Sqrt(3)},
		{"func_wall", "_phong_angle=91", "", 200 / math.Sqrt(3)},
		{"func_wall", "_phong_angle=91", "-phong 0", 200},
	} {
		t.Run(c.class+c.keys+c.flags, func(t *testing.T) {
			b := bakeMap(t, c.flags, room("sky1", "_sunlight=400,_anglescale=1", entity(c.class, c.keys, cube)))
			b.expect(t, geom.Vec3{0, 0, 128}, 0, white(c.want))
		})
	}
}

func TestLightDoesNotLeakUnderAThinWall(t *testing.T) {
	wall := entity("func_group", "", mapgen.Box(xyz{4, -192, 0}, xyz{8, 192, 256}, "red"))
	b := bakeMap(t, "-extra", room("red", "_anglescale=0", wall, entity("light", "origin=-100 0 100,delay=3"), entity("info_null", "origin=100 0 100")))
	b.expect(t, geom.Vec3{3, 0, 0}, 0, white(150))
	b.expect(t, geom.Vec3{9, 0, 0}, 0, white(0))
}

func TestALightOnAWallIsMovedOffIt(t *testing.T) {
	b := bakeMap(t, "", room("red", "", entity("light", "origin=0 0 256"), entity("light", "origin=0 0 264")))
	b.expect(t, geom.Vec3{}, 0, white((300-253)/2.0))
	if want := "light at (0 0 264) is inside a wall"; !strings.Contains(b.log, want) || strings.Count(b.log, "WARNING") != 1 {
		t.Errorf("the log is %q, want only %q", b.log, want)
	}
}

func TestADoorInsideAWallIsLitAsItsMiddleIs(t *testing.T) {
	door := mapgen.Box(xyz{-32, -32, -8}, xyz{32, 32, 10}, "red")
	for keys, want := range map[string]float64{"": 300 / 2 / 2, "_autominlight=0": 0, "_autominlight=0,_minlight=40": 20} {
		t.Run(keys, func(t *testing.T) {
			bakeMap(t, "", room("red", "", overhead("delay=3"), entity("func_door", keys, door))).expect(t, geom.Vec3{0, 0, -8}, 0, white(want))
		})
	}
}

// busy is a small level with something for every path of the tracer.
func busy(t *testing.T, threads int, flags string) baked {
	r := compile(t, room("sky1", "_sunlight=150,_sunlight_mangle=30 -50 0,_dirt=1,_bounce=1", overhead("_color=1 .8 .5"),
		entity("light", "origin=-120 40 30,style=2"), entity("func_detail_fence", "", shelf("{bars")),
		entity("func_wall", "_shadow=1,alpha=.5", mapgen.Box(xyz{-80, -60, 0}, xyz{-72, 60, 100}, "red")),
		entity("func_detail", "_phong=1", mapgen.Prism([][2]float64{{100, 60}, {130, 50}, {150, 80}, {130, 110}, {100, 100}}, 0, 150, "red"))))
	if err := vis.Compute(r.BSP, r.Portals, vis.Options{Level: vis.FullLevel}, nil); err != nil {
		t.Fatal(err)
	}
	return bakeCompiled(t, r, threads, "-lightgrid -lightgrid_dist 96 96 96 "+flags)
}

func TestThreadsAndSIMDDoNotChangeAByte(t *testing.T) {
	want := busy(t, 1, "-extra -hdr")
	for _, got := range []baked{busy(t, 5, "-extra -hdr"), busy(t, 1, "-extra -hdr -nosimd")} {
		if !bytes.Equal(got.Lit, want.Lit) || !bytes.Equal(got.Extensions[0].Data, want.Extensions[0].Data) {
			t.Error("the light differs")
		}
	}
}

func TestTheGPUIsWithinTwoLevels(t *testing.T) {
	gputest.Open(t) // or skip
	want, got := busy(t, 2, ""), busy(t, 2, "-gpu")
	if !strings.Contains(got.log, "casting rays on") || strings.Contains(got.log, "WARNING") || len(got.colors) != len(want.colors) {
		t.Fatalf("%d bytes, want %d; log %q", len(got.colors), len(want.colors), got.log)
	}
	for i := range want.colors {
		if d := int(got.colors[i]) - int(want.colors[i]); d < -2 || d > 2 {
			t.Fatalf("byte %d is %d, want %d", i, got.colors[i], want.colors[i])
		}
	}
}
