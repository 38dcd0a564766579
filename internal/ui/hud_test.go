package ui_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// The places are worked out by hand from sbar.c, for 640 by 480. The classic bar's corner is at 160,432.
func TestStatusBarPlaces(t *testing.T) {
	const laser, proximity, wetsuit, lavaNailgun, rogueArmor1, lavaNails, shield = 1 << 23, 1 << 16, 1 << 24, 1 << 12, 1 << 23, 1 << 26, 1 << 29
	const stock = protocol.ItemShotgun | protocol.ItemShells | protocol.ItemArmor1 | protocol.ItemKey1 | protocol.ItemQuad
	for _, c := range []struct {
		name, game, settings string
		items                uint32
		inHand               int32
		want, absent         string
	}{
		{"classic", "", "hudstyle 0", stock | protocol.ItemSigil1<<1, 1, `ibar@160,432 sbar@160,456 inv2_shotgun@160,440 sb_key1@352,440
			sb_quad@432,440 sb_sigil2@456,440 sb_armor1@160,456 num_5@208,456 face_quad@272,456 num_1@296,456 sb_shells@384,456 num_2@432,456`, ""},
		{"classic doubled", "", "hudstyle 0; scr_sbarscale 9", stock, 1, "ibar@0,384 sbar@0,432 face_quad@224,432", ""},
		{"modern", "", "", stock, 1, `face_quad@16,446 num_1@48,446 sb_armor1@16,422 num_5@72,422 sb_quad@20,404 sb_shells@600,446
			num_2@544,446 ibar@520,434 ibar@520,424 sb_key1@608,406 inv2_shotgun@617,246`, "sbar"},
		{"centred ammunition", "", "hudstyle 1", stock, 0, "ibar@224,471 sb_key1@604,426 inv_shotgun@623,246", ""},
		{"minimal", "", "viewsize 110", stock, 1, "sb_key1@604,426", "ibar shotgun sb_quad"},
		{"none", "", "viewsize 120", stock, 1, "", "@"},
		{"QuakeWorld", "", "hudstyle 3", stock, 1, "inv2_shotgun@616,275 ibar@598,387 ibar@598,420 sb_key1@352,440", "sbar"},
		{"invulnerable", "", "hudstyle 0", protocol.ItemInvulnerability | protocol.ItemInvisibility, 0, "disc@160,456 anum_6@184,456 face_inv2@272,456", ""},
		{"laser", "hipnotic", "hudstyle 0", laser | proximity | wetsuit | protocol.ItemKey1, laser,
			"inv2_laser@336,440 inv_prox@256,440 sb_wsuit@448,440 sb_key1@369,459", ""},
		{"proximity gun in hand", "hipnotic", "hudstyle 0", proximity | protocol.ItemGrenadeLauncher, proximity, "inv2_prox_gren@256,440", ""},
		{"launcher in hand", "quoth", "hudstyle 0", proximity | protocol.ItemGrenadeLauncher, protocol.ItemGrenadeLauncher, "inv2_gren_prox@256,440", ""},
		{"lava nails", "rogue", "hudstyle 0", protocol.ItemNailgun | rogueArmor1 | lavaNails | shield, lavaNailgun,
			"r_invbar1@160,432 r_lava@208,440 sb_armor1@160,456 r_ammolava@384,456 r_shield1@448,440", "sigil"},
		{"Rogue's plain nails", "rogue", "hudstyle 0", 1 << 8, 1, "r_invbar2@160,432 sb_nails@384,456", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(t, legibleGame(), strings.Fields(c.game)...).play()
			r.status.Items, r.status.Stats[protocol.StatActiveWeapon], r.status.Stats[protocol.StatArmor] = c.items, c.inHand, 50
			r.run(c.settings)
			r.expectPics(c.want)
			for name := range strings.FieldsSeq(c.absent) {
				if strings.Contains(strings.Join(r.pics(), " "), name) {
					t.Errorf("%s is among %v", name, r.pics())
				}
			}
		})
	}
}

func (r *rig) expectPics(list string) {
	r.t.Helper()
	r.tick()
	for want := range strings.FieldsSeq(list) {
		if !slices.Contains(r.pics(), want) {
			r.t.Errorf("%s is not among %v", want, r.pics())
		}
	}
}

func TestTheFaceAndANewWeaponFollowGameTime(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.status.Items |= protocol.ItemNailgun
	r.status.ItemTimes[2], r.status.PainUntil, r.status.Stats[protocol.StatHealth] = 9.25, 10.1, 59
	r.run("hudstyle 0")
	r.expectPics("inva3_nailgun@208,440 face_p3@272,456") // the eighth flash is the third picture
	r.status.Time = 10.3
	r.expectPics("inv_nailgun@208,440 face3@272,456")
}

func TestOnlyAnOpaqueClassicBarTakesRoomFromTheView(t *testing.T) {
	const opaque = "hudstyle 0; scr_sbaralpha 1; "
	for settings, want := range map[string]image.Rectangle{
		"hudstyle 0":                     image.Rect(0, 0, 640, 480),
		"scr_sbaralpha 1":                image.Rect(0, 0, 640, 480),
		opaque:                           image.Rect(0, 0, 640, 432),
		opaque + "scr_sbarscale 2":       image.Rect(0, 0, 640, 384),
		opaque + "sizeup":                image.Rect(0, 0, 640, 456),
		opaque + "viewsize 50":           image.Rect(160, 96, 480, 336),
		opaque + "viewsize 500;sizedown": image.Rect(0, 0, 640, 480),
	} {
		r := newRig(t, legibleGame()).play()
		r.run(settings)
		if got := r.Viewport(640, 480); got != want {
			t.Errorf("%s: the view is %v, want %v", settings, got, want)
		}
		picture := r.picture()
		for _, p := range []image.Point{want.Min.Sub(image.Pt(1, 0)), want.Min.Sub(image.Pt(0, 1)), want.Min, {0, 479}, {639, 479}} {
			if tiled := picture.RGBAAt(p.X, p.Y).G == legibleGreen; p.In(picture.Rect) && tiled == p.In(want) {
				t.Errorf("%s: %v is tiled: %v", settings, p, tiled)
			}
		}
	}
}

func TestAutoscaleFollowsTheWindowUntilThePlayerChooses(t *testing.T) {
	r := newRig(t, nil)
	r.size = image.Pt(1920, 1080)
	r.tick()
	r.run("scr_autoscale")
	r.expectVar("scr_sbarscale", "2.25")
	r.Viewport(1280, 720)
	r.expectVar("scr_menuscale", "1.5")
	r.con.Run("scr_conscale 1")
	r.Viewport(3840, 2160)
	r.expectVar("scr_menuscale", "1.5")
}

func TestScoresAreRankedAndTiesKeepTheirSlots(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.status.Deathmatch = true
	r.status.Players = []client.Player{{Name: "ann", Frags: 2}, {}, {Name: "bob", Frags: -1}, {Name: "cy", Frags: 12}, {Name: "di", Frags: 2}}
	r.status.Stats[protocol.StatMonsters], r.status.Stats[protocol.StatTotalMonsters] = 3, 40
	r.run("+showscores")
	if !strings.Contains(r.text(), "12 cy\n2 ann\n2 di\n-1 bob\nthe Slipgate Complex (e1m1)\nKills: 3/40 skill 1 Secrets: 0/0") {
		t.Errorf("the screen reads\n%s", r.text())
	}
}

func TestACentredMessageLastsTwoSecondsAndIsLoggedOnce(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	for range 2 {
		r.status.CenterText, r.status.CenterTime = "You need\nthe key", r.status.Time
		r.status.CenterCount++
		r.tick()
	}
	if at := r.find("You need"); at != image.Pt(320-32, 140+70) {
		t.Errorf("it is at %v, or at the top of the view too", at)
	}
	if n := strings.Count(r.printed.String(), "You need"); n != 1 {
		t.Errorf("it was logged %d times", n)
	}
	r.status.Time += 2
	r.tick()
	r.lacks("You need")
}

func TestAFinaleIsTypedAtEightCharactersASecond(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.status.Intermission, r.status.CenterText, r.status.CenterTime = client.Finale, "abcde\nfghijklm", r.status.Time-1
	if r.tick(); !strings.HasSuffix(r.text(), "abcde\nfghi") {
		t.Errorf("the screen reads\n%s", r.text())
	}
}

func TestTheFrameRateIsMeasured(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.run("scr_showfps 1")
	r.wait(1)
	r.find("64 fps")
}

func TestTheReReleasesLongMessagesAreWrappedAtFortyColumns(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.status.CenterText, r.status.CenterTime = "This door opens elsewhere, when the rune of earth magic is found", r.status.Time
	r.run("scr_usekfont 1")
	if first, second := r.find("This door opens elsewhere, when the rune"), r.find("of earth magic is found"); second.Y != first.Y+8 {
		t.Errorf("the lines are at %v and %v", first, second)
	}
}
