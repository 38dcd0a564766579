package hud

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

// C engines stop if one of these is missing, and lay out the bar by their sizes. C: Sbar_Init and Draw_Init.
func TestArchiveHasThePicturesOfQuakesStatusBar(t *testing.T) {
	files, err := Files()
	if err != nil {
		t.Fatal(err)
	}
	archive, err := wad.Decode("gfx.wad", files["gfx.wad"])
	if err != nil {
		t.Fatal(err)
	}
	check := func(width, height int, prefixes, names string) {
		for prefix := range strings.SplitSeq(prefixes, " ") {
			for name := range strings.FieldsSeq(names) {
				lump, _ := archive.Find(prefix + name)
				if p, err := picture.DecodeLMP(prefix+name, lump.Data); err != nil || p.Width != width || p.Height != height {
					t.Errorf("%s%s is %d by %d (%v), want %d by %d", prefix, name, p.Width, p.Height, err, width, height)
				}
			}
		}
	}
	check(320, 24, "", "sbar ibar scorebar")
	check(64, 64, "", "backtile")
	check(32, 32, "", "net turtle ram")
	check(24, 24, "num_ anum_", "0 1 2 3 4 5 6 7 8 9 minus")
	check(16, 24, "num_", "colon slash")
	check(24, 24, "face face_p", "1 2 3 4 5")
	check(24, 24, "", "disc face_quad face_invis face_invul2 face_inv2")
	check(24, 24, "sb_", "shells nails rocket cells armor1 armor2 armor3")
	check(16, 16, "sb_", "key1 key2 invis invuln suit quad")
	check(8, 16, "sb_sigil", "1 2 3 4")
	check(24, 16, "inv_ inv2_ inva1_ inva2_ inva3_ inva4_ inva5_", "shotgun sshotgun nailgun snailgun rlaunch srlaunch lightng")
	if font, _ := archive.Find("conchars"); len(font.Data) != 128*128 {
		t.Errorf("the font has %d bytes", len(font.Data))
	}
}

func TestEveryPrintableCharacterHasItsOwnShape(t *testing.T) {
	f, err := newFont()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]rune{}
	for char := '!'; char <= '~'; char++ {
		if other, taken := seen[string(f[char])]; taken || len(f[char]) != cell {
			t.Errorf("%c has %d rows, or looks like %q", char, len(f[char]), other)
		}
		seen[string(f[char])] = char
	}
}
