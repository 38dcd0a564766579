package server_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/server/servertest"
)

// The format's own target stops at keys and values. Here those set any field, and the level is played, saved and loaded.
func FuzzAnyEntitiesEndAtMostTheirLevel(f *testing.F) {
	const start = `{ "classname" "worldspawn" "message" "a\nb" "fog" "1" "_sun" "9" } { "classname" "info_player_start" "origin" "0 0 32" "angle" "90" }`
	seeds := []string{
		start + `{ "classname" "thing" "model" "progs/player.mdl" "origin" "40 0 60" "movetype" "10" "solid" "2" "velocity" "-300 0 -900" "avelocity" "0 90 0"
			"gravity" "2" "touch" "ring" "owner" "1" "alpha" "0.5" "scale" "2" "frame" "300" "effects" "4" "skin" "1" "colormap" "1" }`,
		start + `{ "classname" "thing" "model" "maps/cf_crate.bsp" "origin" "60 0 0" "movetype" "7" "solid" "4" "velocity" "-200 0 9"
			"ltime" "0" "nextthink" "9" "think" "expire" "blocked" "ring" }
			{ "classname" "thing" "mins" "-9 -9 0" "maxs" "9 9 50" "solid" "1" "touch" "expire" "modelindex" "0" }`,
		start + `{ "classname" "monster" "mins" "-16 -16 -24" "maxs" "16 16 40" "origin" "-90 0 30" "movetype" "4" "solid" "3" "flags" "32"
			"think" "walk" "nextthink" "1" "speed" "8" "yaw_speed" "20" "goalentity" "1" "enemy" "1" "groundentity" "0" }`,
		start + `{ "classname" "light" "model" "progs/player.mdl" "style" "32" "message" "az" "light" "1" "speed" "3" "angles" "0 10 0" }
			{ "classname" "thing" "spawnflags" "1792" } { "classname" "unknown" } { "origin" "1 2 3" }`,
		start + `{ "classname" "thing" "owner" "200" "enemy" "255" }`, // which are never spawned
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	base := compiled(f, "testdata/spawns.qc")
	base.Files["maps/cf_crate.bsp"], base.Commands = read(f, probes+"game/maps/cf_crate.bsp"), "max_edicts 256"
	f.Fuzz(func(t *testing.T, text string) {
		c := base
		c.Files = maps.Clone(base.Files)
		c.Files["maps/cf_cell.ent"] = []byte(text)
		g, err := servertest.Start(c, "cf_cell")
		if err == nil {
			err = g.Run(3, nil)
		}
		var saved []byte
		if err == nil {
			saved, err = g.Server.Save()
		}
		if err == nil {
			must(t, g.Server.Load("s.sav", saved))
		} else if err.Error() == "" || slices.Contains(seeds, text) {
			t.Errorf("good entities were refused, or bad ones with no reason: %q", err)
		}
	})
}
