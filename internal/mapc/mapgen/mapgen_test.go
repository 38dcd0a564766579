package mapgen

import (
	"bytes"
	"os"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/qmap"
)

func TestTheHugeMapHasWhatItsSpecAsks(t *testing.T) {
	m := Generate(Huge(1))
	entities, models, textures := 0, 0, map[string]bool{}
	for _, e := range m.Entities {
		if e.Get("classname") != "func_detail" {
			entities, models = entities+1, models+min(len(e.Brushes), 1)
		}
		for _, b := range e.Brushes {
			textures[b.Faces[0].Texture] = true
		}
	}
	if entities != 2000 || models != 750 || len(textures) != 400 || len(m.Textures) != 400 {
		t.Errorf("%d entities, %d models, %d of %d textures used", entities, models, len(textures), len(m.Textures))
	}
}

func TestTheSeedDecidesTheMap(t *testing.T) {
	text := func(seed uint64) []byte {
		path, err := Generate(Spec{Seed: seed, Side: 2, Models: 3, Textures: 5, Entities: 20}).Write(t.TempDir(), "a")
		if err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(path)
		if _, err := qmap.Parse(path, string(data)); err != nil {
			t.Fatal(err)
		}
		return data[bytes.Index(data, []byte("\n{\n(")):] // past the title, which names the seed
	}
	if a, b, c := text(1), text(1), text(2); !bytes.Equal(a, b) || bytes.Equal(a, c) {
		t.Errorf("equal seeds agree: %t; others agree: %t", bytes.Equal(a, b), bytes.Equal(a, c))
	}
}
