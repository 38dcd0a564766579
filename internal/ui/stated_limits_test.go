package ui_test

import (
	"fmt"
	"strings"
	"testing"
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
