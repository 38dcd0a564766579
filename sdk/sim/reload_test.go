package sim_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/sandbox"
)

const kennel = `package main

import "github.com/temblor-engine/temblor/sdk/quake"

type breed struct{ bite float32 }

type Dog struct {
	*quake.Entity
	breed *breed
}

var hound = breed{bite: 7}
var bonus, barks float32 = 100, 1000

func init() {
	quake.Class("worldspawn", func(*quake.Entity) { quake.PrecacheModel("progs/dog.mdl") })
	quake.Class("dog", func(d *Dog) { d.breed = &hound; d.SetModel("progs/dog.mdl"); barks++ })
	quake.Class("bite", func(d *Dog) { d.Health = d.breed.bite + bonus + barks })
	quake.Export("cheat", func() { bonus++ })
}
`

// The edit renumbers both the breeds and the models.
func TestReloadKeepsWhatPointersAndModelIndicesMean(t *testing.T) {
	sdk, err := golang.LoadSDK(".")
	if err != nil {
		t.Fatal(err)
	}
	data := fstest.MapFS{}
	compile := func(source string) {
		var messages diag.List
		program := sdk.Compile("kennel.go", []byte(source), &messages)
		if program == nil {
			t.Fatal(messages.Err())
		}
		out, err := emit.Emit(program, emit.Options{})
		if err != nil {
			t.Fatal(err)
		}
		data["progs.dat"], data["progs.dat.map"] = &fstest.MapFile{Data: out.Data}, &fstest.MapFile{Data: out.Map.Encode()}
	}
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	compile(kennel)
	box, err := sandbox.New(sandbox.Config{Data: data})
	must(err)
	must(box.Begin())
	dog, err := box.Spawn("dog")
	must(err)

	compile(strings.NewReplacer("var hound = breed{bite: 7}", "var pug, hound = breed{bite: 1}, breed{bite: 8}", "100, 1000", "200, 2000",
		`{ quake.PrecacheModel(`, `{ quake.PrecacheModel("progs/cat.mdl"); quake.PrecacheModel(`).Replace(kennel))
	must(box.Server.Reload(false))
	must(box.Call("bite", int(dog.Number), 0))
	w := box.World()
	v := w.Edicts[dog.Number].V
	want(t, "the new bite and bonus, and the old barks", v.Health, 8+200+1001)
	want(t, "the model", w.Models.Names[int(v.ModelIndex)], "progs/dog.mdl")
}
