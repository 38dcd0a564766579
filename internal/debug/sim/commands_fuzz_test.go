package sim

import (
	"io"
	"strings"
	"testing"
)

// The commands that take a file's name are left out.
func FuzzTheOperandsOfRunSpawnAndPlayer(f *testing.F) {
	f.Add("0.05s", `monster_flea origin '8 0 24' message "it's"`, "forward=200 yaw 90 jump 1 impulse 9")
	f.Add("add(1, factorial(3))", "item_arrow angle -1", "attack 0")
	f.Fuzz(func(t *testing.T, run, spawn, player string) {
		if ticks, _ := parseSeconds(strings.TrimSpace(run)); ticks > 9 {
			run = "0.1" // it has been parsed, and the rest would only be waiting
		}
		sh, err := Open(Options{Program: "../testdata/qc", Data: "../../../conformance/testdata/game", Map: "cf_cell"}, io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		defer sh.End()
		for _, line := range []string{"player " + player, "spawn " + spawn, "run " + run, "run 0.03"} {
			if strings.Contains(line, "forever") { // it takes seconds to reach the limit on statements
				continue
			}
			if err := sh.Execute(line); err != nil && strings.TrimSpace(err.Error()) == "" {
				t.Errorf("%q failed with no reason given", line)
			}
		}
	})
}
