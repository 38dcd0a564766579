//go:build linux

package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
)

// A growth is a job that comes in any size, its usual size, and a pattern for what is said once it is done.
// The pattern's group, if it has one, is printed to show how much was done.
type growth struct {
	name  string
	usual int
	done  string
	job   func(n int) job
}

func growths(system gameLogic) []growth {
	const roomy = engine + "+max_edicts 32000 "
	// crowd is a level with n entities that think and fall, after which some commands run.
	crowd := func(n int, earlier, commands string) job {
		j := system.spawning(`void() again = { self.velocity_z = 100; self.flags = 0; self.nextthink = time + 0.1; };`, fmt.Sprintf(`
			for (i = 0; i < %d; i++) { e = spawn(); e.movetype = 6; e.think = again; e.nextthink = 1; setorigin(e, '1 0 0' * (i & 127) + '0 0 64'); }`, n))
		j.files["a.qc"] = strings.Replace(j.files["a.qc"], "PutClientInServer = {}", "PutClientInServer = { self.health = 1; }", 1)
		j.commands = []string{j.commands[0], roomy + "+map dm1" + ticks(8) + earlier + " +quit", roomy + commands + " +quit"}
		return j
	}
	rooms := func(commands ...string) func(int) job {
		return func(n int) job {
			return job{commands: commands, prepare: func(dir string) error {
				side := max(int(math.Round(math.Sqrt(float64(n)))), 2)
				_, err := mapgen.Generate(mapgen.Spec{Seed: 1, Side: side, Models: 1 + n/2, Textures: 8}).Write(dir, "a")
				return err
			}}
		}
	}
	// match is a server and its clients in one process, in a crowd that they all see.
	match := func(players, entities, seconds int) job {
		j := crowd(entities, "", "")
		j.files["a.qc"] = strings.NewReplacer(
			"void() again", "void(entity e, string s) dress = #3; void() again",
			"for (i = 0;", `precache_model("progs/eyes.mdl"); for (i = 0;`,
			"e = spawn();", `e = spawn(); dress(e, "progs/eyes.mdl"); e.avelocity_y = 200;`,
		).Replace(j.files["a.qc"])
		j.commands = []string{j.commands[0], fmt.Sprintf("netplay -basedir . -map dm1 -minutes %g play %d -builtin -game m", float64(seconds)/60, players)}
		return j
	}
	return []growth{
		{"lines of a script", 20_000, "finished", func(n int) job { return script(numbered(n, "alias a# b; set c# 1\n") + "echo finished") }},
		{"loose files", 2000, `\b0\n`, func(n int) job {
			return job{files: emptyFiles(numbered(n, "m/maps/#.bsp ")), commands: []string{engine + "+map dm1" + ticks(8) + " +maps +quit"}}
		}},
		{"files in a PK3", 5000, `\b0\n`, func(n int) job { return mod("a.pk3", zipped(n, "maps/#.bsp", ""), "+map dm1 +maps") }},
		{"files to install", 300, "(?i)installed", func(n int) job { return tool(install, "a.zip", zipped(n, "m/maps/#.bsp", "a")) }},
		{"materials", 1000, `a\.mtr:\d+`, func(n int) job {
			return mod("materials/a.mtr", numbered(n, "textures/a# {\n{\nmap a\n}\n}\n")+"unfinished {", "+map dm1")
		}},
		{"entities that move", 1500, "num_edicts", func(n int) job { return crowd(n, "", "+map dm1"+ticks(144)+" +edictcount") }},
		{"entities in a save", 3000, "Saved b", func(n int) job { return crowd(n, " +save a", "+load a"+ticks(8)+" +save b") }},
		{"frames of a demo", 2000, "fps", func(n int) job {
			j := crowd(20, " +host_maxfps 0 +record a +exec a.cfg", "-benchmark +timedemo a +exec a.cfg +exec a.cfg")
			j.files["m/a.cfg"] = strings.Repeat("wait\n", n+20)
			return j
		}},
		{"QuakeC functions", 2000, "progs.dat", func(n int) job {
			j := quakeC("float g;\n" + numbered(n, "float(float a) f# = { local float b; for (b = 0; b < a; b++) g += b * a; return g; };\n"))
			j.commands[0] = "qcmod build"
			return j
		}},
		{"statements of a function", 3000, "progs.dat", func(n int) job {
			j := quakeC("float g; void(float a) f = {\n" + strings.Repeat("if (g > a) g = g * a; else a = a + g;\n", n) + "};")
			j.commands[0] = "qcmod build"
			return j
		}},
		{"statements of a shader", 1000, "GLSL", func(n int) job {
			return tool("qcmod shader", "a.frag", "void main() { vec4 c = gl_Color;\n"+strings.Repeat("c = sin(c) * c;\n", n)+"gl_FragColor = c; }")
		}},
		// The smallest level has four rooms, which must be few beside the usual number.
		{"rooms for qbsp", 25, "a.bsp", rooms("qbsp a.map")},
		{"rooms for vis", 10, "vis: done", rooms("qbsp a.map", "vis a.bsp")},
		{"rooms for light", 10, "light: done", rooms("qbsp a.map", "vis -fast a.bsp", "light a.bsp")},
		{"triangles of a model to convert", 5000, `a.mdl: (\d+ triangles)`, func(n int) job { return tool("qcmod model -o a.mdl", "a.obj", sheet(n)) }},
		{"frames of a model to load", 250, `a.mdl: .* (\d+ poses)`, func(n int) job {
			const vertices = 2000
			frame := repeat("\x00", 28) + repeat("\x01\x02\x03\x00\x09\x05\x01\x00", vertices/2)
			j := system.loading("a.mdl", "IDPO"+words(6)+repeat("\x00", 40)+words(1, 8, 8, vertices, vertices-2, int32(n), 0, 0, 0)+
				repeat("\x00", 4+8*8+12*vertices)+strip(vertices)+repeat(frame, n))
			return drawing(rewritten(j, " +quit", " +mcache +quit"))
		}},
		{"rows of a picture to convert", 128, `a.lmp: (\d+x\d+)`, func(n int) job { return tool("qcmod model -o a.lmp", "a.png", noise(1024, n)) }},
		// The first 15 MB fit in memory that starting the level has freed, so a much smaller picture would seem to take none.
		{"rows of a picture to load", 512, `(8192 x *\d+) .*planks`, func(n int) job {
			return drawing(mod("textures/planks.png", noise(8192, n), "+map dm1"+ticks(8)+" +imagelist planks"))
		}},
		{"QuakeGo functions", 1000, `progs.dat: .* (\d+ statements)`, func(n int) job {
			return quakeGo(numbered(n, "func f#(a float32) {\n for b := float32(0); b < a; b++ { g += b * a }\n}\n"), numbered(n, "f#(g)\n"))
		}},
		{"statements of a QuakeGo function", 1000, `progs.dat: .* (\d+ statements)`, func(n int) job {
			return quakeGo("", "a := g\n"+repeat("if g > a { g *= a } else { a += g }\n", n))
		}},
		{"players in a match", 1, `(\d+ bytes) sent`, func(n int) job { return match(n, 100, 20) }},
		{"entities sent to four players", 100, `(\d+ bytes) sent`, func(n int) job { return match(4, n, 5) }},
		{"seconds of a match of four", 10, `(\d+ bytes) sent`, func(n int) job { return match(4, 100, n) }},
	}
}
