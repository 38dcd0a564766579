//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

const engine = "temblor -builtin -basedir . -game m -userdir user -headless -renderer none -noudp +host_framerate 0.0138889 "

func ticks(n int) string { return strings.Repeat(" +wait", n) }

// tool is a program given one file.
func tool(command, name, text string) job {
	return job{files: map[string]string{name: text}, commands: []string{command + " " + name}}
}

// mod is the engine given one file of a mod.
func mod(name, text, commands string) job {
	return job{files: map[string]string{"m/" + name: text}, commands: []string{engine + commands + ticks(8) + " +quit"}}
}

func script(text string) job { return mod("a.cfg", text, "+exec a.cfg") }

func quakeC(text string) job {
	return job{files: map[string]string{"progs.src": "progs.dat\na.qc\n", "a.qc": text}, commands: []string{"qcmod build -q"}}
}

// gameLogic is the declarations that every progs.dat starts with.
type gameLogic string

// spawning is the engine on a game that does nothing but spawn its world with these statements.
func (system gameLogic) spawning(declarations, statements string) job {
	text := string(system)
	for name := range strings.FieldsSeq("main StartFrame PlayerPreThink PlayerPostThink ClientKill ClientConnect PutClientInServer ClientDisconnect SetNewParms SetChangeParms") {
		text += "void() " + name + " = {};\n"
	}
	j := quakeC(text + declarations + "\nvoid() worldspawn = { local float i; local entity e; " + statements + " };\n")
	j.files["m/maps/dm1.ent"] = `{ "classname" "worldspawn" }`
	j.commands = []string{"qcmod build -q -o m/progs.dat", engine + "+map dm1" + ticks(8) + " +quit"}
	return j
}

// loading has such a game ask for one model.
func (system gameLogic) loading(name, text string) job {
	j := system.spawning("", `precache_model("`+name+`");`)
	j.files["m/"+name] = text
	return j
}

// rewritten changes some words of a job's last command.
func rewritten(j job, words, with string) job {
	last := &j.commands[len(j.commands)-1]
	*last = strings.Replace(*last, words, with, 1)
	return j
}

// numbered joins n copies of a text, each with its number for every #.
func numbered(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)))
	}
	return b.String()
}

func nested(n int, open, middle, end string) string {
	return strings.Repeat(open, n) + middle + strings.Repeat(end, n)
}

// words returns numbers as the formats store them.
func words(numbers ...int32) string { return string(raw.Bytes(numbers)) }

// zipped returns an archive of n files, whose name is numbered.
func zipped(n int, name, text string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := range n {
		f, _ := w.Create(strings.ReplaceAll(name, "#", fmt.Sprint(i))) // memory takes every write
		_, _ = f.Write([]byte(text))
	}
	_ = w.Close()
	return b.String()
}

// grown makes one of a job's files that long, with a hole that takes no disk.
func grown(j job, name string, size int64) job {
	j.prepare = func(dir string) error { return os.Truncate(filepath.Join(dir, name), size) }
	return j
}

func emptyFiles(names string) map[string]string {
	files := map[string]string{}
	for name := range strings.FieldsSeq(names) {
		files[name] = ""
	}
	return files
}

// must is for making a job from what is built in, which cannot fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
