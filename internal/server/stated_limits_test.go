package server_test

import (
	"fmt"
	"strings"
	"testing"
)

// Limits: server.maxStrokes, server.maxChoices, protocol.MaxStats.
func TestLinesChoicesAndStatsPastTheirLimitsAreDropped(t *testing.T) {
	var source strings.Builder
	for name := range strings.FieldsSeq("main StartFrame PlayerPreThink ClientKill ClientConnect ClientDisconnect SetNewParms SetChangeParms info_station info_player_start func_shape") {
		fmt.Fprintf(&source, "void() %s = {};\n", name)
	}
	g, p := start(t, fromSource(t, source.String()+`
		void(float index, float type, string name) globalstat = #233;
		void(entity e, string text, float count) prompt = #0:ex_prompt;
		void(entity e, string text, float impulse) promptchoice = #0:ex_promptchoice;
		void(vector low, vector high, float color, float seconds, float hidden) draw_bounds = #0:ex_draw_bounds;
		var float seven = 7, nine = 9;
		void() worldspawn = { globalstat(255, 2, "seven"); globalstat(256, 2, "nine"); };
		void() PutClientInServer = { self.health = 1; };
		void() PlayerPostThink = {
			local float i;
			if (!self.impulse) return;
			self.impulse = 0;
			for (i = 0; i < 6000; i++) draw_bounds('0 0 0', '1 1 1', 0, 10, 0);
			prompt(self, "Which?", 10);
			for (i = 0; i < 10; i++) promptchoice(self, "this", i);
		};`))
	must(t, act(g, 1))
	must(t, g.Tick())
	heard := strings.Join(p.Heard, "")
	if lines := len(g.Server.Strokes()); lines != 65536 || strings.Count(heard, " this") != 9 || !strings.Contains(heard, "//st 255 7") || strings.Contains(heard, "//st 256") {
		t.Errorf("%d lines, and the player heard %q", lines, heard)
	}
}
