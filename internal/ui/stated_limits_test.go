package ui_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

// Limits: conview.MaxCommand, ui.MaxChat.
func TestTypingStopsAtTheEndOfTheLine(t *testing.T) {
	r := newRig(t, nil)
	r.write("impulse " + strings.Repeat("1", 2000))
	r.press("enter")
	r.expect("impulse|" + strings.Repeat("1", 1024-len("impulse ")))

	r = newRig(t, nil).play()
	r.press("t")
	r.write(strings.Repeat("x", 300))
	r.press("enter")
	r.expect("say|" + strings.Repeat("x", 255))
}

// Limits: conview.MaxHistory.
func TestHistoryKeepsTheNewestLines(t *testing.T) {
	r := newRig(t, nil)
	var history []byte
	for i := range 300 {
		history = fmt.Appendln(history, "impulse", i)
	}
	r.must(r.library.Files.Write("history.txt", history))
	r.press(strings.Repeat("uparrow ", 300) + "enter")
	r.expect("impulse|44")
}

func TestMenusCutWhatIsTooLongForThem(t *testing.T) {
	long := func(n int) string { return strings.Repeat("x", n) }
	game := gameWithMaps()
	game["mod/bindlist.lst"] = &fstest.MapFile{Data: []byte("- " + long(32) + "y\n+forward Onwards\n+hook Hook\n")}
	r := newRig(t, game, "mod")
	r.run("menu_multiplayer")
	r.press("enter")
	r.write(long(300))
	r.press("enter")
	r.expect("connect|" + long(261))

	r.run("menu_multiplayer")
	r.click("NEW GAME")
	r.click("Host Name")
	r.press("ctrl+u")
	r.write(long(300))
	r.click("Begin")
	r.expectVar("hostname", long(31))

	r.run("menu_mods")
	r.write(long(300))
	r.press(strings.Repeat("backspace ", 31))
	r.lacks("Type to search")
	r.press("backspace")
	r.find("Type to search")

	r.run(`alias +hook "impulse 22"; menu_keys`)
	r.find(long(32))
	r.lacks("xy")
}
