package ent

import (
	"reflect"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

const sample = "// a map\n{\n\"//key\" \"// {not} a comment\"\n\"wad\" \"c:\\gfx\\\"\nbare word\n}\n/* {\n} */ { \"a\" \"1\" \"a\" \"\" }\n"

func TestBlocksAsPeopleSaveThem(t *testing.T) {
	want := []Entity{
		{2, []Pair{{"//key", "// {not} a comment"}, {"wad", `c:\gfx\`}, {"bare", "word"}}},
		{8, []Pair{{"a", "1"}, {"a", ""}}},
	}
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), sample + "\x00"} {
		if got, err := Parse("m.ent", text, 1); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	if value, ok := want[1].Lookup("a"); value != "" || !ok {
		t.Errorf("the last of two keys must count; got %q", value)
	}
}

func TestErrorsGiveTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"\n{ a b":      "m.ent:2: the entity has no closing }",
		"{\n\na }":     `m.ent:3: key "a" has no value`,
		"{}\nx":        "m.ent:2: expected {",
		"{\n\"a\n\n b": "m.ent:2: the quote is never closed",
	} {
		_, err := Parse("m.ent", text, 1)
		testenv.WantError(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		if all, err := Parse("f.ent", text, 1); len(all) > strings.Count(text, "{") {
			t.Errorf("%d entities, %v", len(all), err)
		}
	})
}
