package console

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// Limits: console.MaxLines, console.MaxLineLength.
func TestScrollbackKeepsTheNewestLinesAndBreaksLongOnes(t *testing.T) {
	c, _ := run("")
	for i := range 10000 {
		c.Printf("%d\n", i)
	}
	c.Printf("%s\n", strings.Repeat("x", 4097))
	lines := slices.Collect(c.Backward)
	if oldest := string(lines[len(lines)-1].Text); len(lines) != 8192 || len(lines[0].Text) != 1 || len(lines[1].Text) != 4096 || oldest != "1810" {
		t.Errorf("%d lines, from %q to two of %d and %d bytes", len(lines), oldest, len(lines[1].Text), len(lines[0].Text))
	}
}

// Limits: console.MaxGuestBytesPerFrame.
func TestAGuestsLongCommandsCountByTheirLength(t *testing.T) {
	c, out := run("")
	c.AppendAsGuest(`alias again "echo round; again ` + strings.Repeat("x", 4000) + "\"; again\n")
	c.Execute()
	// The definition is 4,032 bytes and its call 6. A round is 4,017, so the 261st passes the limit.
	if said := out.String(); strings.Count(said, "round") != 261 || !strings.Contains(said, "more than 1048576 bytes") {
		t.Errorf("printed %.400q", said)
	}
}

// Limits: console.MaxGuestCommandsPerFrame, console.maxGuestAliases.
func TestAGuestGetsOnlySoManyCommandsAndAliases(t *testing.T) {
	c, out := run("")
	for i := range 1025 {
		c.AppendAsGuest(fmt.Sprintf("alias a%d echo said%[1]d\n", i))
	}
	c.AppendAsGuest("a1023; a1024\n")
	c.Execute()
	if said := out.String(); !strings.Contains(said, "said1023") || strings.Contains(said, "said1024") {
		t.Errorf("printed %q", said)
	}
	c.DismissGuest()
	c.AppendAsGuest("alias again again; again\n")
	if c.Execute(); !strings.Contains(out.String(), " 10000 commands have run") {
		t.Errorf("printed %q", out)
	}
}
