//go:build linux

package main

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A refusal is a job that is past a limit, and words of the line that must say so.
type refusal struct {
	name, message string
	job           func() job
}

const (
	many    = 1_000_000
	face    = "( 0 0 # ) ( 0 1 # ) ( 1 0 # ) t 0 0 0 1 1\n"
	install = "temblor install -userdir user"
)

func refusals(system gameLogic) []refusal {
	repeat := strings.Repeat
	endlessScript := func(text string) job {
		j := script(text)
		j.stopAfter = 5 * time.Second
		return j
	}
	glsl := func(text string) job { return tool("qcmod shader", "a.frag", text) }
	material := func(text string) job { return mod("materials/a.mtr", text, "+map dm1") }
	spawning := func(declarations, statements string) func() job {
		return func() job { return system.spawning(declarations, statements) }
	}
	model := func(skin, vertices int32) job {
		return system.loading("a.mdl", "IDPO"+words(6)+repeat("\x00", 40)+words(1, skin, skin, vertices, 1, 1, 0, 0, 0))
	}
	const (
		ftos    = "string(float n) number = #26; string(string s) zone = #118; string(string a, string b) join = #115;"
		endless = "for (i = 0; i < 1000000; i++) "
	)
	return []refusal{
		{"file size", "1073741824", func() job { return grown(script(""), "m/a.cfg", 3<<30) }},
		{"script size", "16777216 bytes", func() job { return endlessScript(repeat("echo a\n", 3*many)) }},
		{"script nesting", "1024 deep", func() job { return endlessScript("alias a \"a;echo\"\na\n") }},
		{"script with no wait", "1000000", func() job { return endlessScript("alias a a\na\n") }},
		{"window size", "8192", func() job { return job{commands: []string{"temblor -width 100000"}} }},
		{"players", "1 to 16", func() job { return job{commands: []string{"temblor -dedicated 17"}} }},
		{"demo message", "65535", func() job { return mod("a.dem", "-1\n"+words(1<<30, 0, 0, 0), "+playdemo a") }},
		{"install files", "100000", func() job { return tool(install, "a.zip", zipped(100_001, "maps/#.bsp", "")) }},
		{"install expansion", "would expand", func() job { return tool(install, "a.zip", zipped(4, "maps/#.bsp", repeat("\x00", 16<<20))) }},

		{"model vertices", "32767", func() job { return model(8, 1<<30) }},
		{"model skin", "8192", func() job { return model(1<<16, 3) }},
		{"sprite side", "8192", func() job {
			return system.loading("a.spr", "IDSP"+words(1, 0, 0, 8, 8, 1, 0, 0, 0, 0, 0, 1<<16, 1<<16))
		}},
		{"picture side", "8192", func() job {
			return tool("qcmod model -o a.lmp", "a.tga", "\x00\x00\x0a"+repeat("\x00", 9)+"\xff\xff\xff\xff\x20\x00")
		}},
		{"material file", "1048576", func() job { return material(repeat("a { }\n", many)) }},
		{"material stages", "64 stages", func() job { return material("a {" + repeat("{ map a\n}\n", 1000) + "}") }},
		{"material nesting", "32 deep", func() job { return material("postProcess a {\nif " + nested(100_000, "(", "1", ")") + "\n}") }},

		{"entities", "max_edicts", spawning("", endless+"spawn();")},
		{"models", "most is 4095", func() job {
			j := system.spawning(ftos, endless+`precache_model(zone(join(number(i), ".spr")));`)
			for name := range strings.FieldsSeq(numbered(4100, "m/#.spr ")) {
				j.files[name] = "IDSP" + words(1, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1) + "\x00"
			}
			return j
		}},
		{"sounds", "most is 2047", spawning(ftos, endless+"precache_sound(zone(number(i)));")},
		{"call depth", "1024", spawning("void() down = { down(); spawn(); };", "down();")},
		{"runaway loop", "16777216", spawning("", "while (1) i++;")},
		{"zoned strings", "64 MB", spawning(ftos, endless+`zone("`+repeat("x", 1000)+`");`)},
		{"messages in a tick", "64000", spawning("void(float to, float n) put = #52;", endless+"put(2, 1);")},
		{"signon", "signon", spawning("void(float to, float n) put = #55;", "while (1) { put(3, 1); put(3, 1); put(3, 1); }")},

		{"QuakeC source", "limit of 64", func() job { return grown(quakeC(""), "a.qc", 2<<30) }},
		{"QuakeC nesting", "1000", func() job { return quakeC("float a = " + nested(many, "(", "1", ")") + ";") }},
		{"QuakeC includes", "include cycle", func() job { return quakeC(`#include "a.qc"`) }},
		{"QuakeC macros", "2097152", func() job {
			return quakeC("#define A(x) x x x x x x x x x x\n" + nested(12, "A(", ";", ")"))
		}},
		{"QuakeC array", "32768", func() job { return quakeC("float a[1000000000];") }},
		{"QuakeC globals", "65536 words", func() job { return quakeC(numbered(70_000, "float a#;\n")) }},
		{"QuakeC locals", "2048", func() job {
			return quakeC("float() f = #7; void(float x) g = { local float a[4000]; a[x] = f(); g(a[f()]); };")
		}},
		{"QuakeC jump", "32767", func() job {
			return quakeC("void() f = #7; float a; void() g = { if (a) {" + repeat("f();", 40_000) + "} };")
		}},

		{"shader source", "limit is 1048576", func() job { return grown(glsl(""), "a.frag", 2<<30) }},
		{"shader nesting", "64 deep", func() job { return glsl("void main() " + nested(50_000, "{", "", "}")) }},
		{"shader macros", "262144", func() job { return glsl("#define A(x) x x x x x x x x x x\n" + nested(12, "A(", ";", ")")) }},
		{"shader array", "4096", func() job { return glsl("void main() { float a[1000000000]; }") }},
		{"ARB instructions", "4096", func() job {
			return tool("qcmod shader", "a.fp", "!!ARBfp1.0\nTEMP a;\n"+repeat("MOV a, a;\n", 5000)+"END\n")
		}},

		{"brush faces", "2048", func() job { return tool("qbsp", "a.map", "{\n{\n"+numbered(100_000, face)+"}\n}\n") }},
		{"brush reach", "262144", func() job { return tool("qbsp", "a.map", cube("1000000")) }},
		{"portal leaves", "4194304", func() job {
			files := map[string]string{"a.map": cube("64"), "b.prt": "PRT1\n2000000000\n1\n"}
			return job{files: files, commands: []string{"qbsp a.map", "vis a.bsp"}, meanwhile: func(dir string) error {
				return os.Rename(filepath.Join(dir, "b.prt"), filepath.Join(dir, "a.prt"))
			}}
		}},
		{"OBJ triangles", "131072", func() job {
			return tool("qcmod model -o a.mdl", "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n"+repeat("f 1 2 3\n", many))
		}},
		{"PAK name", "most is 55", func() job {
			return job{files: map[string]string{"d/" + repeat("a", 56): ""}, commands: []string{"qcmod pak create a.pak d"}}
		}},
		{"PAK files", "2048", func() job {
			return job{files: emptyFiles(numbered(2049, "d/# ")), commands: []string{"qcmod pak create a.pak d"}}
		}},
	}
}

func emptyFiles(names string) map[string]string {
	files := map[string]string{}
	for name := range strings.FieldsSeq(names) {
		files[name] = ""
	}
	return files
}

// cube is a map of one brush, from the origin to a corner.
func cube(side string) string {
	return strings.ReplaceAll(`{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) t 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) t 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) t 0 0 0 1 1
( # 0 0 ) ( # 0 1 ) ( # 1 0 ) t 0 0 0 1 1
( 0 # 0 ) ( 1 # 0 ) ( 0 # 1 ) t 0 0 0 1 1
( 0 0 # ) ( 0 1 # ) ( 1 0 # ) t 0 0 0 1 1
}
}
`, "#", side)
}
