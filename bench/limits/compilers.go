//go:build linux

package main

import "fmt"

func compilerRefusals() []refusal {
	return []refusal{
		{"parser.MaxSourceBytes", "limit of 64", func() job { return grown(quakeC(""), "a.qc", 2<<30) }},
		{"parser.MaxNesting", "1000", func() job { return quakeC("float a = " + nested(many, "(", "1", ")") + ";") }},
		{"an include of itself", "include cycle", func() job { return quakeC(`#include "a.qc"`) }},
		{"parser.MaxMacroTokens", "2097152", func() job {
			return quakeC("#define A(x) x x x x x x x x x x\n" + nested(12, "A(", ";", ")"))
		}},
		{"check.MaxScalars", "32768", func() job { return quakeC("float a[1000000000];") }},
		{"emit.MaxGlobalWords", "65536 words", func() job { return quakeC(numbered(70_000, "float a#;\n")) }},
		{"emit.MaxFrameWords", "2048", func() job {
			return quakeC("float() f = #7; void(float x) g = { local float a[4000]; a[x] = f(); g(a[f()]); };")
		}},
		{"emit.MaxJump", "32767", func() job {
			return quakeC("void() f = #7; float a; void() g = { if (a) {" + repeat("f();", 40_000) + "} };")
		}},
		{"parser.MaxIncludeDepth", "64 deep", func() job {
			j := quakeC(`#include "0.qc"`)
			for i := range 100 {
				j.files[fmt.Sprint(i, ".qc")] = fmt.Sprintf(`#include "%d.qc"`, i+1)
			}
			return j
		}},
		{"emit.MaxFieldWords", "65536 words", func() job { return quakeC(numbered(22_000, ".vector a#;\n")) }},
		{"emit.MaxIndexedLen", "8192", func() job { return quakeC("float a[8193]; float(float i) f = { return a[i]; };") }},
		{"progs.MaxParms", "only 8 arguments", func() job { return quakeC("void(...) f = #1; void() g = { f(" + repeat("1, ", 8) + "1); };") }},
		{"quakec.maxInstructions", "2097152", func() job { return quakeC("float a[32768]; void() f = {" + repeat("a = ", 900) + "a; };") }},
		{"emit.MaxFrameWords, of parameters", "2048", func() job {
			return quakeC("typedef float big[32768]; void(" + repeat("big, ", 2000) + "big) f = {};")
		}},
	}
}

func debuggerRefusals(system gameLogic) []refusal {
	shell := func(commands string) func() job {
		return func() job {
			j := system.spawning("", "i = 1;")
			j.commands, j.input = []string{"qcmod sim"}, commands
			return j
		}
	}
	return []refusal{
		{"debug.MaxBreakpoints", "4096 breakpoints", shell(numbered(4097, "break worldspawn if time == #\n"))},
		{"debug.MaxExpression", "4096 bytes", shell("print " + nested(2048, "(", "1", ")") + "\n")},
		{"sim.MaxLine", "65536 bytes", shell(repeat("x", many))},
		{"sim.MaxRun", "86400", shell("run 86401\n")},
		{"lsp.MaxMessage", "67108864", func() job { return job{commands: []string{"qcmod lsp"}, input: "Content-Length: 2000000000\r\n\r\n{"} }},
	}
}

func shaderRefusals() []refusal {
	glsl := func(text string) job { return tool("qcmod shader", "a.frag", text) }
	return []refusal{
		{"shader.MaxSource", "limit is 1048576", func() job { return grown(glsl(""), "a.frag", 2<<30) }},
		{"tree.MaxNesting", "64 deep", func() job { return glsl("void main() " + nested(50_000, "{", "", "}")) }},
		{"scan.MaxTokens", "262144", func() job { return glsl("#define A(x) x x x x x x x x x x\n" + nested(12, "A(", ";", ")")) }},
		{"tree.MaxScalars", "4096", func() job { return glsl("void main() { float a[1000000000]; }") }},
		{"arb.MaxInstructions", "4096", func() job {
			return tool("qcmod shader", "a.fp", "!!ARBfp1.0\nTEMP a;\n"+repeat("MOV a, a;\n", 5000)+"END\n")
		}},
		{"tree.MaxParams", "255 parameters", func() job { return glsl("void f(" + numbered(255, "float a#, ") + "float b) {}") }},
		{"glsl.maxOverloads", "256 overloads", func() job { return glsl(numbered(257, "struct S# { int a; }; void f(S# s) {}\n")) }},
		{"shader.MaxAttributes", "16 attributes", func() job {
			return tool("qcmod shader", "a.vert", numbered(17, "attribute vec4 a#;\n")+"void main() { gl_Position = "+numbered(17, "a# + ")+"a0; }")
		}},
	}
}
