package host

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"
)

// All inputs go to one page, as opening one takes thousands of times longer than a request.
// Those that write files or run commands are left out, and keys, which could type commands.
func FuzzThePagesRequests(f *testing.F) {
	p := openPage(f)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(p.requests)), func(name string) bool {
		return slices.Contains([]string{"command", "export", "stage", "key", "follow"}, name)
	})
	for _, seed := range [][2]string{
		{"logic", `{"Frame":-1,"Watches":["time","self.origin[2] + 1"]}`}, {"break", `{"File":"player/move.go","Line":20}`}, {"clear", "1"},
		{"files", `"maps/../progs.dat"`}, {"source", `"main.go"`}, {"go", `"pause"`}, {"step", "null"}, {"go", `"into"`}, {"release", "null"},
		{"useSource", `"{\"Map\":{\"version\":1,\"runs\":[[0,9,-1]]},\"Files\":{\"a\":\"b\"}}"`},
	} {
		f.Add(uint8(slices.Index(names, seed[0])), []byte(seed[1]))
	}
	f.Fuzz(func(t *testing.T, which uint8, argument []byte) {
		name := names[int(which)%len(names)]
		if result, err := p.answer(name, argument); err == nil && !json.Valid(result) || p.quit {
			t.Errorf("%s gave %q, and the engine has quit: %t", name, result, p.quit)
		}
	})
}
