package asset

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"testing"
)

// Limits: asset.maxSkins, asset.maxSkinPictures, asset.maxSkinSize.
func TestAReplacementsSkinsStopAtTheirLimits(t *testing.T) {
	r := newRig(t)
	r.putMD3("id1")
	for i := range 257 {
		r.paint(fmt.Sprintf("id1/progs/legs_%d_0.png", i), 1, 0)
	}
	for i := range 5 {
		r.paint(fmt.Sprintf("id1/progs/legs_0_%d.png", i), 1, 0)
	}
	var wide bytes.Buffer
	if err := png.Encode(&wide, image.NewGray(image.Rect(0, 0, 4096, 2))); err != nil {
		t.Fatal(err)
	}
	r.put("id1/progs/legs_1_0.png", wide.Bytes())
	r.load()
	skins := r.Looks[2].Animated.Parts[1].skins
	if halved := skins[1][0].texture; len(skins) != 256 || len(skins[0]) != 4 || halved.Width != 2048 || halved.Height != 1 {
		t.Errorf("%d skins, the first of %d pictures and the second of %dx%d", len(skins), len(skins[0]), halved.Width, halved.Height)
	}
}
