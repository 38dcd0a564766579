package host

import (
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/temblor-engine/temblor/internal/vfs"
)

func FuzzAModsTitleIsOneLineOfTheFont(f *testing.F) {
	f.Add([]byte("\ufeffCafé\r\nby someone"), []byte("{}"))
	f.Add([]byte("Saved on an old Mac\rby someone"), []byte{})
	f.Add([]byte{}, []byte(`{"episodes":[{"dir":"copper","name":"Copper"},{"dir":"MOD","name":"Two\nlines"}]}`))
	f.Fuzz(func(t *testing.T, description, database []byte) {
		base := fstest.MapFS{"id1/progs.dat": {}, "mod/descript.ion": {Data: description}, "mod/mapdb.json": {Data: database}}
		title := gameData{vfs.Options{Base: base}}.title("mod")
		if strings.ContainsFunc(title, func(r rune) bool { return r == '\n' || r == '\r' || r > unicode.MaxASCII }) {
			t.Errorf("the title is %q", title)
		}
		if len(description) > 0 && description[0] >= 'A' && description[0] <= 'Z' && !strings.HasPrefix(title, string(description[:1])) {
			t.Errorf("%q gave the title %q", description, title)
		}
	})
}
