package host

import (
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/platform"
)

func TestTheMapperIsToldWhatAMapLacksAndWhatAnEntityHolds(t *testing.T) {
	e, base := room(t)
	put(t, base, "id1/maps/room.ent", `{"classname" "worldspawn" "message" "A Room" "sounds" "1"}
		{"classname" "info_player_start" "origin" "-10 -90 46" "targetname" "here" "spawnflags" "1024"}
		{"classname" "info_player_coop"} {"classname" "trigger_changelevel"} {"classname" "trigger_changelevel" "map" "next"}`)
	e.play("map_checks 1; map room")
	e.wantSaid("[ ] lightmap data", "[ ] vis data", "[-] trigger_changelevel (1 of 2", "[ ] info_intermission", "[x] skill",
		"[-] info_player_coop (1/3+)", "[ ] info_player_deathmatch (0/5+)", "[ ] music track", `[x] map title (worldspawn's "message" is "A Room")`, "[x] at most one sky")

	e.play("skill 0; map room")
	e.run("", 72)
	plain := e.look("")
	if e.look("r_showfields 1"); !slices.Contains(e.player.overlay.Fields(), [2]string{"targetname", "here"}) {
		t.Errorf("the fields are %q", e.player.overlay.Fields())
	}
	for filter, shown := range map[string]bool{"player": true, "=player": false, "light #2": true, "#3": false} {
		if e.look("r_showbboxes_filter " + filter); len(e.player.overlay.Fields()) > 0 != shown {
			t.Errorf("with the filter %s the fields are %q", filter, e.player.overlay.Fields())
		}
	}
	wantChange(t, "only the living", plain, e.look("r_showbboxes_filter_clear; r_showbboxes 1; r_showbboxes_health 1"), image.Rectangle{})
	e.run("tracepos", 1)
	e.wantSaid("Tracepos: (229 -89 46)")
}

func TestASaveHasAPictureOfTheViewWithoutTheMenu(t *testing.T) {
	base := install(t)
	e := launch(t, base, "-renderer", "soft")
	e.play("map cf_yard")
	e.run("pause", 5)
	e.run("save plain; menu_main", 2)
	e.run("save menu; togglemenu; pause; +left", 20)
	e.run("save turned", 1)
	picture := func(name string) string { return get(t, base, "user/id1/"+name+".sav.png") }
	if size, err := png.DecodeConfig(strings.NewReader(picture("plain"))); err != nil || size.Width != 256 || size.Height != 160 {
		t.Fatalf("%+v, %v", size, err)
	}
	if picture("menu") != picture("plain") || picture("plain") == picture("turned") {
		t.Error("the picture shows the menu, or does not show the view")
	}
}

func TestAVideoTestIsUndoneUnlessThePlayerAgrees(t *testing.T) {
	e := launch(t, install(t))
	e.run("vid_width 400; vid_test", 2)
	if width, _ := e.player.video.size(); width != 400 {
		t.Errorf("on trial the width is %d", width)
	}
	e.run("", 11*72)
	e.want("left alone", "vid_width=320")
	e.run("vid_width 480; vid_test", 2)
	e.Inject(platform.Event{Kind: platform.EventChar, Char: 'y'})
	e.run("", 11*72)
	e.want("agreed to", "vid_width=480")
}

func TestTheRendererIsChangedInTheMiddleOfALevel(t *testing.T) {
	base := install(t)
	e := launch(t, base, "-renderer", "soft")
	e.play("map cf_cell")
	e.run("pause; con_notifytime 0; cl_screenshotname shots/%map%", 3)
	e.run("screenshot; vid_adapter 2; vid_restart; screenshot", 1)
	e.stop()
	if strings.Count(e.out.String(), "Renderer: ") != 2 || get(t, base, "user/id1/shots/cf_cell.png") != get(t, base, "user/id1/shots/cf_cell0001.png") {
		t.Errorf("the picture changed, or the renderer did not:\n%s", &e.out)
	}
}
