//go:build linux

package main

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
)

const (
	ftos    = "string(float n) number = #26; string(string s) zone = #118; string(string a, string b) join = #115;"
	endless = "for (i = 0; i < 1000000; i++) "
)

func logicRefusals(system gameLogic) []refusal {
	spawning := func(declarations, statements string) func() job {
		return func() job { return system.spawning(declarations, statements) }
	}
	// counted is for a limit that gives way: logic prints how much it was given.
	counted := func(declarations, count string) func() job {
		return spawning(ftos+"void(string s) say = #339; "+declarations, `say(join(join("got ", number(`+count+`)), ".\n"));`)
	}
	crowded := func(declarations string) func() job {
		return func() job {
			return rewritten(system.spawning(declarations, endless+"spawn();"), "+map", "+max_edicts 1000000 +map")
		}
	}
	return []refusal{
		{"max_edicts", "max_edicts", spawning("", endless+"spawn();")},
		{"protocol.MaxModels", "most is 4095", func() job {
			j := system.spawning(ftos, endless+`precache_model(zone(join(number(i), ".spr")));`)
			for name := range strings.FieldsSeq(numbered(4100, "m/#.spr ")) {
				j.files[name] = "IDSP" + words(1, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1) + "\x00"
			}
			return j
		}},
		{"protocol.MaxSounds", "most is 2047", spawning(ftos, endless+"precache_sound(zone(number(i)));")},
		{"vm.MaxDepth", "1024", spawning("void() down = { down(); spawn(); };", "down();")},
		{"vm.MaxStatements", "16777216", spawning("", "while (1) i++;")},
		{"vm.MaxZoneBytes", "64 MB", spawning(ftos, endless+`zone("`+repeat("x", 1000)+`");`)},
		{"protocol.MaxMessage", "64000", spawning("void(float to, float n) put = #52;", endless+"put(2, 1);")},
		{"the signon's size", "signon", spawning("void(float to, float n) put = #55;", "while (1) { put(3, 1); put(3, 1); put(3, 1); }")},
		{"vm.MaxEntities", "32000", crowded("")},
		{"vm.MaxMemory", "1024 MB", crowded(numbered(3000, ".vector v#;"))},
		{"vm.MaxLocals", "16384", spawning("void(float x) down = { local float a[2000]; a[x] = x; down(x); down(a[x + 1]); };", "down(0);")},
		{"vm.maxGlobals", "65536", func() job {
			f := progs.File{HeaderCRC: progs.HeaderCRC, Statements: make([]progs.Statement, 1), Functions: make([]progs.Function, 1), Strings: []byte{0}, Globals: make([]uint32, 65537)}
			return mod("progs.dat", string(f.Encode()), "+map dm1")
		}},
		{"vm.MaxTemp", "got 1023.", counted("float(string s) length = #114;", fmt.Sprintf("length(join(%q, %[1]q))", repeat("x", 1000)))},
		{"builtin.maxTokens", "got 64.", counted("float(string s) split = #441;", fmt.Sprintf("split(%q)", repeat("x ", 100)))},
		{"protocol.MaxLightStyles", "no style 64", func() job {
			j := system.spawning("void(float n, string s) style = #35;", `style(63, "a"); style(64, "a");`)
			return rewritten(j, "+map", "+developer 1 +map")
		}},
		{"client.MaxStatics", "32768 static", func() job {
			j := system.spawning("void(entity e) fix = #69; void(entity e, string s) dress = #3;",
				`precache_model("progs/eyes.mdl"); for (i = 0; i < 32769; i++) { e = spawn(); dress(e, "progs/eyes.mdl"); fix(e); }`)
			return rewritten(j, " +quit", ticks(64)+" +quit") // the signon comes in many pieces
		}},
	}
}

func clientLogicRefusals(system gameLogic) []refusal {
	// both is a game with client-side logic.
	both := func(server, spawning, client string) func() job {
		return func() job {
			j := system.spawning(server, spawning)
			j.files["c/progs.src"], j.files["c/a.qc"] = "csprogs.dat\na.qc\n", string(system)+ftos+"float i;"+client
			j.commands = append([]string{"qcmod build -q -o m/csprogs.dat c"}, j.commands...)
			return rewritten(j, " +quit", ticks(8)+" +quit")
		}
	}
	starting := func(builtin string) func() job {
		return both("", "", "void(string s) add = "+builtin+"; void() CSQC_Init = {"+endless+"add(number(i)); };")
	}
	return []refusal{
		{"csqc.maxPictures", "most is 4096", starting("#317")},
		{"protocol.MaxModels, of client-side logic", "no room for the model 4096", starting("#20")},
		{"csqc.maxCommands", "most is 1024", starting("#352")},
		{"csqc.maxQuads", "262144", func() job {
			j := both("", "", "void(vector at, vector size, vector color, float alpha) fill = #323; void() CSQC_UpdateView = {"+endless+"fill('0 0 0', '1 1 0', '1 1 1', 1); };")()
			return drawing(j)
		}},
		{"protocol.MaxLogicEntity", "most is 512", both(
			`.float SendFlags; .float(entity to, float flags) SendEntity; void(float to, float n) put = #52;
			float(entity to, float flags) send = { local float i; for (i = 0; i < 513; i++) put(5, 1); return 1; };`,
			"e = spawn(); e.SendEntity = send; e.SendFlags = 1;", "void(float isNew) CSQC_Ent_Update = {}; void() CSQC_UpdateView = {};")},
	}
}
