package models

import (
	"bytes"
	"math"
	"testing"

	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/format/mdl"
)

func bake(t *testing.T, name string) *mdl.File {
	t.Helper()
	baked, err := Bake(name)
	if err != nil {
		t.Fatal(err)
	}
	f, err := mdl.Decode(name, baked.Encode())
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func heights(f *mdl.File, frame int) (low, high float32) {
	low, high = math.MaxFloat32, -math.MaxFloat32
	for _, v := range f.Poses[frame].Vertices {
		low, high = min(low, f.Position(v)[2]), max(high, f.Position(v)[2])
	}
	return low, high
}

// The numbers are those of the $frame lists in Quake's game logic.
func TestFiguresHaveStockFramesAndEndOnTheFloor(t *testing.T) {
	for name, want := range map[string]struct {
		frames  int
		starts  map[int]string
		corpses []int
	}{
		"player":  {143, map[int]string{6: "rockrun1", 12: "stand1", 29: "axpain1", 41: "axdeth1", 103: "nailatt1", 113: "shotatt1", 137: "axattd1"}, []int{49, 60, 69, 84, 93, 102}},
		"soldier": {114, map[int]string{8: "death1", 40: "pain1", 73: "run1", 81: "shoot1", 90: "prowl_1"}, []int{17, 28}},
		"dog":     {86, map[int]string{8: "death1", 26: "pain1", 48: "run1", 60: "leap1", 69: "stand1", 78: "walk1"}, []int{16, 25}},
		"knight":  {97, map[int]string{9: "runb1", 28: "pain1", 42: "attackb1", 53: "walk1", 76: "death1", 86: "deathb1"}, []int{85, 96}},
		"ogre":    {147, map[int]string{25: "run1", 33: "swing1", 61: "shoot1", 81: "paind1", 112: "death1", 126: "bdeath1"}, []int{125, 135}},
	} {
		f := bake(t, name)
		if len(f.Frames) != want.frames {
			t.Fatalf("%s has %d frames, want %d", name, len(f.Frames), want.frames)
		}
		for frame, start := range want.starts {
			if got := f.Poses[frame].Name; got != start {
				t.Errorf("%s: frame %d is %s, want %s", name, frame, got, start)
			}
		}
		for _, frame := range want.corpses {
			if low, high := heights(f, frame); low > rig.Floor+1 || high > 4 {
				t.Errorf("%s: the corpse in frame %d reaches from %v to %v", name, frame, low, high)
			}
		}
	}
}

func TestViewWeaponsHaveEveryFrameThatFiringShows(t *testing.T) {
	for name, frames := range map[string]int{"v_axe": 9, "v_shot": 7, "v_shot2": 7, "v_nail": 9, "v_nail2": 9, "v_rock": 7, "v_rock2": 7, "v_light": 5} {
		if got := len(bake(t, name).Frames); got != frames {
			t.Errorf("%s has %d frames, want %d", name, got, frames)
		}
	}
}

func TestPlayerWearsBothColourRows(t *testing.T) {
	f := bake(t, "player")
	var texels [16]int
	for _, index := range f.Skins[0][0] {
		texels[index>>4]++
	}
	if least := f.SkinWidth * f.SkinHeight / 25; texels[palette.Shirt] < least || texels[palette.Pants] < least {
		t.Errorf("%d texels are shirt and %d trousers, want %d of each", texels[palette.Shirt], texels[palette.Pants], least)
	}
}

func TestArmourHasThreeDifferentSkins(t *testing.T) {
	s := bake(t, "armor").Skins
	if len(s) != 3 || bytes.Equal(s[0][0], s[1][0]) || bytes.Equal(s[1][0], s[2][0]) {
		t.Errorf("%d skins, or two alike", len(s))
	}
}
