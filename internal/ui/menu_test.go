package ui_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"
)

func mapFile(entities string) *fstest.MapFile {
	header := binary.LittleEndian.AppendUint32([]byte{29, 0, 0, 0, 12, 0, 0, 0}, uint32(len(entities)))
	return &fstest.MapFile{Data: append(header, entities...)}
}

func gameWithMaps() fstest.MapFS {
	const start = `{ "classname" "info_player_start" }`
	game := legibleGame()
	game["id1/maps/e1m1.bsp"] = mapFile(`{ "wad" "message" "message" "the  Slipgate\nComplex" }` + start)
	game["id1/maps/a;quit.bsp"] = mapFile(`{ }{ "message" "of a door" }` + start)
	game["id1/maps/b_shell0.bsp"] = mapFile(`{ "classname" "worldspawn" }`)
	game["id1/maps/broken.bsp"] = &fstest.MapFile{Data: []byte("bad")}
	return game
}

func TestNewGameByKeyboardAsksOnlyIfOneIsRunning(t *testing.T) {
	r := newRig(t, legibleGame())
	r.press("escape enter enter")
	r.expect("disconnect", "maxplayers|1", "map|start")
	r.play()
	r.press("escape enter enter n")
	r.expect()
	r.press("enter y")
	r.expect("disconnect", "maxplayers|1", "map|start")
	if !r.GameHasInput() {
		t.Error("the menu stayed open")
	}
}

func TestTheMouseReachesMenusAtAnyScale(t *testing.T) {
	for _, size := range []image.Point{{320, 200}, {853, 480}, {1920, 1080}} {
		r := newRig(t, legibleGame())
		r.size = size
		r.run("scr_menuscale 9; menu_main")
		r.point(size.X/2, 1)
		r.press("mouse1") // on nothing
		r.click("QUIT")
		r.press("mouse2")
		r.lacks("Quit the game?")
		r.click("QUIT")
		r.point(size.X/2-20, size.Y/2+10*size.Y/200)
		r.press("mouse1")
		r.expect("quit")
	}
}

func TestSaveSlotsShowTheirCommentsAndOnlyThisGames(t *testing.T) {
	game := legibleGame()
	game["id1/s0.sav"] = &fstest.MapFile{Data: []byte("5\nanother_game\n")}
	r := newRig(t, game, "copper").play()
	for name, text := range map[string]string{
		"s1": "5\r\nthe_Slipgate_Complex__kills:__3/_42____\r\n0\r\n", "s2": "6\ncopper\nCastle_kills:__0/__9\n", "s3": "", "quick": "5\nGrotto\n",
	} {
		r.must(r.library.Files.Write(name+".sav", []byte(text)))
	}
	r.run("menu_load")
	r.find("--- UNUSED SLOT ---")
	r.lacks("another game")
	r.find("Castle kills: 0/ 9")
	r.find("s3.sav")
	r.press("enter") // on an unused slot
	r.click("the Slipgate Complex kills: 3/ 42")
	r.run("menu_load")
	r.click("quick: Grotto")
	r.run("menu_save")
	r.press("home uparrow enter")
	r.expect("load|s1", "load|quick", "save|s19")

	r.slots = 4
	if r.run("menu_save"); !r.GameHasInput() {
		t.Error("a multiplayer game offers to be saved")
	}
}

func TestTheLevelListHasTitlesAndNoModels(t *testing.T) {
	r := newRig(t, gameWithMaps())
	r.run("menu_maps")
	r.find("e1m1 the Slipgate Complex")
	for _, text := range []string{"b_shell0", "broken", "of a door"} {
		r.lacks(text)
	}
	r.write("SLIPG")
	r.lacks("a;quit")
	r.press("escape")
	r.click("a;quit")
	r.click("HARD")
	r.expect("disconnect", "maxplayers|1", "map|a;quit")
	r.expectVar("skill", "2")
}

func TestASearchThatFindsNothingPicksNothing(t *testing.T) {
	r := newRig(t, legibleGame())
	r.run("menu_mods")
	r.press("z z downarrow end enter backspace backspace t w o enter")
	r.expect("game|two words")
}

func TestOptionsWhoseVariableIsMissingAreNotShown(t *testing.T) {
	r := newRig(t, legibleGame())
	r.run("menu_options")
	r.find("Sound Volume 70%")
	r.find("Brightness 0%")
	r.lacks("Music Volume")
	r.click("Key Setup")
	r.find("Forward w")
	r.lacks("Jump")
}

func TestSlidersStepAndDrag(t *testing.T) {
	r := newRig(t, legibleGame())
	r.run("menu_options")
	r.hover("Brightness")
	r.press("leftarrow rightarrow rightarrow")
	r.expectVar("gamma", "0.9")

	y := r.find("Sound Volume").Y + 4
	r.point(160+204+4+36, y) // half way along
	r.down("mouse1")
	r.expectVar("volume", "0.5")
	r.point(639, 0)
	r.up("mouse1")
	r.point(0, y)
	r.expectVar("volume", "1")

	r.click("Game")
	r.click("Invert Mouse Off")
	r.expectVar("m_pitch", "-0.022")
}

func TestDisplayChangesWaitForApply(t *testing.T) {
	r := newRig(t, legibleGame())
	r.run("menu_video")
	r.press("rightarrow downarrow enter")
	r.find("800x600")
	r.expectVar("vid_width", "640")
	r.click("Apply")
	r.expect("vid_restart")
	r.expectVar("vid_height", "600")
	r.expectVar("vid_fullscreen", "1")
}

func TestKeySetupTakesAnyKeyButEscape(t *testing.T) {
	r := newRig(t, legibleGame())
	r.run("menu_keys")
	r.press("enter escape enter f12 enter ;")
	r.find("Forward ; or w or F12")
	r.press("enter mouse2") // a fourth
	r.find("Forward MOUSE2")
	r.press("del")
	r.expect()
	if config := string(r.AppendConfig(nil)); strings.Contains(config, "+forward") {
		t.Errorf("the config is\n%s", config)
	}
}

func TestMultiplayerMenusSendTypedTextAsOneWord(t *testing.T) {
	r := newRig(t, gameWithMaps())
	r.run("menu_multiplayer")
	r.press("enter")
	r.write(`[::1]:26000";quit`)
	r.press("enter")
	r.expect("connect|[::1]:26000';quit")

	r.run("menu_setup")
	r.press("ctrl+u")
	r.write("a;b")
	r.press("enter rightarrow downarrow rightarrow downarrow enter") // 77 is shirt 4, trousers 13
	r.expect("name|a;b", "color|5|0")

	r.click("NEW GAME")
	r.click("Level")
	r.click("e1m1")
	r.click("Game Type")
	r.click("Frag Limit")
	r.expectVar("fraglimit", "0")
	r.click("Begin")
	r.expect("disconnect", "maxplayers|4", "listen|1", "map|e1m1")
	r.expectVar("coop", "1")
	r.expectVar("fraglimit", "10")
}

func TestAModsBindListAddsItsActionsHoweverItWasSaved(t *testing.T) {
	const list = "// comment\n\"-\" \"Gadgets\"\n\n\"+hook\"\t\"Grappling Hook\" \"a tip\"\n\"impulse 1\" \"Hammer\"\n+forward Onwards\n\"+voip\" \"Voice\"\n"
	for _, text := range []string{list, "\ufeff" + strings.ReplaceAll(list, "\n", "\r\n"), strings.ReplaceAll(list, "\n", "\r")} {
		game := legibleGame()
		game["mod/BindList.lst"] = &fstest.MapFile{Data: []byte(text)}
		r := newRig(t, game, "mod")
		r.run("alias +hook \"impulse 22\"; menu_keys")
		r.find("Gadgets")
		r.find("Hammer")
		for _, text := range []string{"Axe", "Onwards", "Voice", "comment"} { // renamed, ours already, and unknown to us
			r.lacks(text)
		}
		r.click("Grappling Hook")
		r.press("g escape escape escape")
		if r.run("bind g"); !strings.Contains(r.printed.String(), `"g" = "+hook"`) {
			t.Errorf("printed %q", &r.printed)
		}
	}
}

func TestAnOptionThatChangesThePictureClearsTheMenuAway(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	shade := func() uint8 { return r.picture().RGBAAt(2, 2).B }
	bare := shade()
	r.run("menu_game")
	r.hover("Field of View")
	r.press("rightarrow")
	r.wait(0.5)
	r.expectVar("fov", "95")
	r.find("Field of View")
	if r.lacks("Invert Mouse"); shade() != bare {
		t.Error("the view is still shaded")
	}
	r.wait(1.5)
	if r.find("Invert Mouse"); shade() == bare {
		t.Error("the shade has not come back")
	}
	r.run("ui_live_preview 0")
	r.press("rightarrow")
	r.find("Invert Mouse")
}

func TestTheLoadMenuListsAutosavesAndShowsTheChosenSavesPicture(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	var red bytes.Buffer
	r.must(png.Encode(&red, &image.NRGBA{Pix: []byte{255, 0, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
	r.must(r.library.Files.Write("autosave/e1m1.sav", []byte("5\nSlipgate\n")))
	r.must(r.library.Files.Write("autosave/e1m1.sav.png", red.Bytes()))
	redPixels := func() int { return bytes.Count(r.picture().Pix, []byte{255, 0, 0, 255}) }
	for _, scale := range []int{1, 2} { // beside the rows, and over them
		r.run(fmt.Sprint("scr_menuscale ", scale, "; menu_load"))
		r.press("home")
		before := redPixels()
		if r.press("end"); redPixels()-before < 120*75*scale*scale {
			t.Errorf("at scale %d, %d pixels show the picture", scale, redPixels()-before)
		}
	}
	r.click("autosave/e1m1")
	r.expect("load|autosave/e1m1")
}

// On a French keyboard the key in W's place types z, and the digits need Shift.
func TestAnotherLayoutTypesItsOwnLettersAndKeepsItsBindsInPlace(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	strike := func(name string, char rune) {
		r.down(name)
		r.write(string(char))
		r.up(name)
	}
	strike("w", 'z')
	r.expect("+forward|119", "-forward|119")
	r.run("menu_keys")
	r.find("z")
	r.lacks(" w")

	r.run("toggleconsole")
	r.write("say ")
	strike("2", 'é')
	r.down("ctrl") // as Windows reports AltGr
	r.down("alt")
	strike("0", '@')
	r.up("alt")
	r.up("ctrl")
	r.clipboard = "Straße\u00a0“Ж”\nquit"
	r.press("ctrl+v enter")
	r.expect(`say|e@Strasse|`)
}
