//go:build linux

package main

import (
	"slices"
	"strings"
	"time"
)

// A refusal is a job that is past a limit, and words of the line that must say so.
// Its name starts with the limit's constant, as docs/limits.md has it, if there is one.
type refusal struct {
	name, message string
	job           func() job
}

const (
	many    = 1_000_000
	install = "temblor install -userdir user"
)

func repeat(text string, n int) string { return strings.Repeat(text, n) }

func refusals(system gameLogic) []refusal {
	return slices.Concat(consoleRefusals(), fileRefusals(system), archiveRefusals(), logicRefusals(system), clientLogicRefusals(system),
		compilerRefusals(), debuggerRefusals(system), shaderRefusals(), mapRefusals())
}

func consoleRefusals() []refusal {
	endlessScript := func(text string) job {
		j := script(text)
		j.stopAfter = 5 * time.Second
		return j
	}
	return []refusal{
		{"vfs.MaxFileSize", "1073741824", func() job { return grown(script(""), "m/a.cfg", 3<<30) }},
		{"console.MaxBuffered", "16777216 bytes", func() job { return endlessScript(repeat("echo a\n", 3*many)) }},
		{"console.MaxNesting", "1024 deep", func() job { return endlessScript("alias a \"a;echo\"\na\n") }},
		{"console.MaxCommandsPerFrame", "1000000", func() job { return endlessScript("alias a a\na\n") }},
		{"console.MaxBytesPerFrame", "16777216 bytes of commands have run", func() job { return endlessScript("alias a \"a" + repeat(" b", 2000) + "\"\na\n") }},
		{"platform.MaxWidth", "8192", func() job { return job{commands: []string{"temblor -width 100000"}} }},
		{"protocol.MaxClients", "1 to 16", func() job { return job{commands: []string{"temblor -dedicated 17"}} }},
		{"dem.MaxMessage", "65535", func() job { return mod("a.dem", "-1\n"+words(1<<30, 0, 0, 0), "+playdemo a") }},
	}
}
