package ui_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheConsoleWrapsWholeWordsAndReflows(t *testing.T) {
	r := newRig(t, legibleGame())
	r.size = image.Pt(320, 200) // 38 characters
	r.con.Print("the quick brown fox jumps over the lazy dog\n" + strings.Repeat("x", 40) + "\n")
	r.tick()
	want := "the quick brown fox jumps over the\nlazy dog\n" + strings.Repeat("x", 38) + "\nxx\n]\nTemblor 1.0"
	if r.text() != want {
		t.Errorf("the console reads\n%s", r.text())
	}
	r.size = image.Pt(640, 200)
	r.tick()
	r.find("over the lazy dog")
}

func TestAScrolledConsoleHoldsStillAndStopsAtTheOldestLine(t *testing.T) {
	r := newRig(t, legibleGame())
	for i := range 200 {
		r.con.Printf("line %d.\n", i)
	}
	r.press("pgup pgup")
	r.lacks("line 199.")
	at := r.find("line 180.")
	r.run("echo one; echo two")
	if now := r.find("line 180."); now != at {
		t.Errorf("the line moved from %v to %v", at, now)
	}
	r.press("ctrl+home")
	r.tick()
	if at := r.find("line 0."); at.Y != 0 {
		t.Errorf("the oldest line is at %v", at)
	}
	r.press("ctrl+end")
	r.find("two")
}

func TestLineEditing(t *testing.T) {
	for keys, want := range map[string]string{
		"backspace":                         "say|one|tw",
		"ctrl+backspace":                    "say|one",
		"leftarrow leftarrow x":             "say|one|txwo",
		"ctrl+leftarrow ctrl+leftarrow del": "say|ne|two",
		"home ctrl+rightarrow ctrl+del":     "say|two",
		"ctrl+leftarrow ctrl+k end x":       "say|one|x",
		"space ctrl+v":                      "say|one|two|a b|c",
		"home backspace end del rightarrow": "say|one|two",
		"ctrl+c q u i t":                    "quit",
		"ctrl+leftarrow ctrl+u s a y space": "say|two",
	} {
		r := newRig(t, nil)
		r.clipboard = "\r\n\ufeff“a b”\tc\r\nquit\r\n"
		r.write("say one two")
		r.press(keys + " enter")
		r.expect(want)
	}
}

func TestTabCompletesAndThenCycles(t *testing.T) {
	r := newRig(t, legibleGame())
	r.write("sensi")
	r.find("]sensitivity") // the hint
	r.find(`"3" Help for sensitivity.`)
	r.press("tab 5 enter")
	r.expectVar("sensitivity", "5")

	r.write("vid_")
	r.press("tab")
	r.find(`vid_height "480"`)
	r.press("tab tab tab shift+tab space 7 enter") // fullscreen, height, restart, height
	r.expectVar("vid_height", "7")
}

func TestHistoryOutlivesTheProgram(t *testing.T) {
	r := newRig(t, nil)
	for _, line := range []string{"impulse 1", "impulse 2", "impulse 2", " "} {
		r.write(line)
		r.press("enter")
	}
	next := newRigIn(t, r.userDir, nil)
	next.write("impulse 9")
	next.press("uparrow downarrow enter uparrow uparrow uparrow uparrow uparrow enter")
	next.expect("impulse|9", "impulse|1")
}

func TestHistorySavedByAnEditorReadsTheSame(t *testing.T) {
	r := newRig(t, nil)
	r.must(r.library.Files.Write("history.txt", []byte("\ufeffimpulse 1\r\n\r\nimpulse 2")))
	r.press("uparrow uparrow enter")
	r.expect("impulse|1")
}

func TestNotifyShowsTheLastFourLinesForThreeSeconds(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.run("echo n1; echo n2; echo n3; echo n4; echo n5")
	r.wait(2.9)
	r.lacks("n1")
	if first, last := r.find("n2"), r.find("n5"); first != image.Pt(8, 0) || last != image.Pt(8, 24) {
		t.Errorf("the lines run from %v to %v", first, last)
	}
	r.wait(0.2)
	r.lacks("n5")
}

func TestADemoThatFollowsAnotherBeginsWithAClearView(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.run("echo banner")
	r.wait(0.1)
	r.find("banner")
	r.status.LevelCount++
	r.wait(0.1)
	r.lacks("banner")
}

func TestTheConsoleSlidesHalfWayInItsTime(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.run("scr_conspeed 600; toggleconsole") // the window's height in a second
	r.wait(15.0 / 64)
	if y := r.find("Temblor").Y; y != 480/4-8 {
		t.Errorf("after a quarter of a second the last row is at %d", y)
	}
	r.wait(1)
	if y := r.find("Temblor").Y; y != 480/2-8 {
		t.Errorf("at rest the last row is at %d", y)
	}
}

func TestCondumpWritesOnlyTextFilesInTheGamesFolder(t *testing.T) {
	r := newRig(t, nil)
	r.con.Print("\x02gold\nplain\n")
	r.run("condump config.cfg; condump ../../escape")
	data, err := os.ReadFile(filepath.Join(r.userDir, "id1", "config.cfg.txt"))
	if string(data) != "gold\nplain\n" {
		t.Errorf("read %q, %v", data, err)
	}
	if want := fmt.Sprintf("%q: is not a path inside", "../../escape.txt"); !strings.Contains(r.printed.String(), want) {
		t.Errorf("printed %q", r.printed.String())
	}
}
