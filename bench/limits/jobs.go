//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/proc"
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

// quakeGo builds a game, against this checkout's sdk, that spawns its world with these statements.
func quakeGo(declarations, statements string) job {
	return job{commands: []string{"qcmod build . -o progs.dat"}, files: map[string]string{
		"go.mod": fmt.Sprintf("module a\ngo 1.26.0\nrequire %[1]s v0.0.0\nreplace %[1]s => %[2]q\n", proc.Module, must(os.Getwd())),
		"a.go": `package a; import "` + proc.Module + `/sdk/quake"; var g float32;` + declarations +
			`func init() { quake.Register(quake.Game{}); quake.Class("worldspawn", spawn) }; func spawn(*quake.Entity) {` + statements + "}",
	}}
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

// drawing gives a job's engine a renderer.
func drawing(j job) job {
	return rewritten(j, "-renderer none", "-renderer soft -width 320 -height 200")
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

// sheet returns an OBJ of n triangles, in rows of 100 squares.
func sheet(n int) string {
	const row = 101
	var b strings.Builder
	for i := range (n/(2*(row-1)) + 2) * row {
		fmt.Fprintln(&b, "v", i%row, i/row, i%7)
	}
	for i := range n {
		corner := 1 + i/2 + i/2/(row-1)
		fmt.Fprintln(&b, "f", corner+i%2*(row+1), corner+1, corner+row)
	}
	return b.String()
}

// strip returns the triangles of an MDL that join so many vertices in turn.
func strip(vertices int32) string {
	var b strings.Builder
	for i := range vertices - 2 {
		b.WriteString(words(1, i, i+1, i+2))
	}
	return b.String()
}

// noise returns a PNG in which few pixels share a colour, so that remembering colours saves nothing.
func noise(width, height int) string {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix) // it cannot fail
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	var b strings.Builder
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, picture) // memory takes every write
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
