package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/internal/server/servertest"
)

// play runs a workload in this process, and checks its result.
func play(tb testing.TB, w workload) {
	tb.Helper()
	var output strings.Builder
	c := servertest.Config{Files: map[string][]byte{}, Output: &output, Options: server.Options{MaxClients: 2}}
	for name, path := range map[string]string{
		"progs.dat": yardProgs, "maps/cf_yard.bsp": yardFiles + "/maps/cf_yard.bsp", "progs/player.mdl": yardFiles + "/progs/player.mdl",
	} {
		data, err := os.ReadFile("../" + path)
		if err != nil {
			tb.Fatal(err)
		}
		c.Files[name] = data
	}
	c.Commands = w.script(frames)
	g, err := servertest.New(c)
	for err == nil && !g.Quit {
		err = g.Tick()
	}
	if want := fmt.Sprintf("@@ checksum %d\n", w.checksum); err != nil || !strings.Contains(output.String(), want) {
		tb.Fatalf("want %q, got error %v and output:\n%s", want, err, &output)
	}
}

func TestWorkloadsGiveQuakeSpasmsChecksums(t *testing.T) {
	for _, w := range workloads() {
		t.Run(w.name, func(t *testing.T) { play(t, w) })
	}
}

// BenchmarkWorkloads is for taking profiles.
func BenchmarkWorkloads(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			for b.Loop() {
				play(b, w)
			}
		})
	}
}
