package ui_test

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/platform"
)

func TestButtonsCarryTheirKeyAndDoNotRepeat(t *testing.T) {
	r := newRig(t, nil).play()
	r.down("w")
	r.Handle(platform.Event{Kind: platform.EventKeyDown, Key: 'w', Repeat: true})
	r.down("mouse1")
	r.up("w")
	r.up("w")
	r.expect("+forward|119", "+attack|200", "-forward|119")
}

func TestAButtonIsReleasedWhateverHappenedMeanwhile(t *testing.T) {
	for _, meanwhile := range []string{"togglemenu", "toggleconsole", "messagemode", "unbindall", "bind w +attack"} {
		r := newRig(t, nil).play()
		r.down("w")
		r.run(meanwhile)
		r.up("w")
		r.expect("+forward|119", "-forward|119")
	}
}

func TestOnlyKeysThatCannotBeTextReachBindsFromMenuAndConsole(t *testing.T) {
	for _, open := range []string{"menu_options", "toggleconsole"} {
		r := newRig(t, nil).play()
		r.run(open)
		if r.GameHasInput() {
			t.Errorf("the game has the input after %s", open)
		}
		r.press("w mouse1 f12")
		r.expect("screenshot")
	}
}

func TestEscapeWorksWithNothingBound(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.run("unbindall")
	r.press("escape")
	r.find("MULTIPLAYER")
	r.press("shift+escape")
	r.wait(1)
	r.find("Temblor 1.0")
	if r.press("escape"); !r.GameHasInput() {
		t.Error("Escape did not close the console")
	}
}

func TestWithNoGameTheConsoleAndTheMenuTakeTurns(t *testing.T) {
	r := newRig(t, legibleGame())
	r.press("escape")
	r.find("MULTIPLAYER")
	r.press("escape")
	r.write("impulse 3")
	r.press("enter")
	r.expect("impulse|3")
	if r.status.Phase = client.Joining; !r.GameHasInput() {
		t.Error("a game that is starting would be paused")
	}
}

func TestAKeyDuringADemoOpensTheMenu(t *testing.T) {
	for key, opens := range map[string]bool{"w": true, "mouse1": true, "enter": true, "mouse2": true, "f12": false, "`": false} {
		r := newRig(t, legibleGame()).play()
		r.status.Demo = true
		r.press(key)
		if got := strings.Contains(r.text(), "MULTIPLAYER"); got != opens {
			t.Errorf("%s opened the menu: %v", key, got)
		}
	}
}

func TestChatStaysText(t *testing.T) {
	r := newRig(t, legibleGame()).play()
	r.press("t")
	r.write(`hi"; quit; say "//x`)
	r.find(`say: hi"; quit`)
	r.press("enter")
	r.expect(`say|hi'; quit; say '//x`)

	r.press("y g o kp_enter t n o escape t enter")
	r.expect("say_team|go")
}

func TestTheKeyThatOpensALineIsNotTypedIntoIt(t *testing.T) {
	r := newRig(t, nil).play()
	r.down("t")
	r.tick()
	r.write("t") // a slow window system, or the key repeating
	r.up("t")
	r.press("a enter")
	r.expect("say|a")
}

func TestTheConfigRestoresEveryBind(t *testing.T) {
	r := newRig(t, nil)
	r.run("unbindall\r\nbind SEMICOLON \"impulse 1; +attack\"\r\nBIND Mouse2 impulse 7\r\nbind \"'\" +forward\nbind \\ x\nunbind \\")
	const want = "unbindall\nbind \"'\" \"+forward\"\nbind \";\" \"impulse 1; +attack\"\nbind \"MOUSE2\" \"impulse 7\"\n"
	if got := string(r.AppendConfig(nil)); got != want {
		t.Fatalf("the config is\n%s", got)
	}
	next := newRig(t, nil)
	if next.run(want); string(next.AppendConfig(nil)) != want {
		t.Errorf("it came back as\n%s", next.AppendConfig(nil))
	}
	if r.run("bind nosuchkey x"); !strings.Contains(r.printed.String(), `"nosuchkey" isn't a valid key`) {
		t.Errorf("printed %q", r.printed.String())
	}
}

func TestTheConsoleOpensOverALevelThatNeverArrives(t *testing.T) {
	r := newRig(t, legibleGame())
	r.status.Phase = client.Joining
	r.SetLoading(true)
	r.tick()
	r.find("LOADING")
	r.press("`")
	r.SetLoading(true)
	r.write("disconnect")
	r.find("]disconnect")
}
