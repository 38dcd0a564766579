package golang_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func TestASavedGameKeepsMethodValuesPointersAndSlices(t *testing.T) {
	var console strings.Builder
	config := servertest.Config{
		Base:     os.DirFS(testenv.LibreQuake(t)),
		Files:    map[string][]byte{"progs.dat": build(t, string(must(os.ReadFile("testdata/level.go"))(t))).Data},
		Commands: "developer 1",
		Output:   &console,
	}
	game := must(servertest.Start(config, "start"))(t)
	defer game.Close()
	for round := 0; !game.Quit && round < 100; round++ {
		game.World().Edicts[1].V.Health = 100 // the dead cannot save
		if err := game.Load("quick.sav", must(game.Server.Save())(t)); err != nil {
			t.Fatal(err)
		}
		if err := game.Run(15, nil); err != nil && !game.Quit {
			t.Fatal(err)
		}
	}
	got := strings.Join(regexp.MustCompile(`@@ .*`).FindAllString(console.String(), -1), " ")
	const want = "@@ sing one @@ sing two @@ sing three @@ sing four @@ sing five @@ bow 0 @@ bow 1 @@ bow 2 @@ end 1032"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
