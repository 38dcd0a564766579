package save

import (
	"reflect"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

// sample is laid out as Ironwail writes a save.
var sample = "5\nthe_Slipgate_Complex__kills:__1/_23____\n4353.000000\n" + strings.Repeat("0.000000\n", 15) +
	"2.0\ne1m1\n12.500000\nmmnmm\n" + strings.Repeat("m\n", 63) +
	"{\n\"serverflags\" \"3.000000\"\n}\n{ // #0\n\"classname\" \"worldspawn\"\n}\n{ // #1\n\"netname\" \"player\"\n}\n{ // #2\n}\n// 3 edicts\n"

func check(t *testing.T, name, text string) *File {
	t.Helper()
	f, err := Decode(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if f.Skill != 2 || f.Map != "e1m1" || f.Time != 12.5 || f.SpawnParms[0] != 4353 || f.LightStyles[0] != "mmnmm" || f.LightStyles[63] != "m" ||
		f.Globals.Get("serverflags") != "3.000000" || len(f.Entities) != 3 || f.Entities[1].Get("netname") != "player" || f.Entities[2].Pairs != nil {
		t.Errorf("%s: read as %+v", name, f)
	}
	return f
}

func TestSavesAreReadAsEnginesAndEditorsWriteThem(t *testing.T) {
	for name, text := range map[string]string{
		"plain":       sample,
		"CRLF, BOM":   "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"blank lines": "\n" + strings.ReplaceAll(sample, "\n", " \n\n"),
		"empty style": strings.Replace(sample, "mmnmm\nm\n", "mmnmm\n\n", 1),
		"re-release":  "6\nid1" + sample[1:],
		"vkQuake":     sample + "/*\nsv.lightstyles 64 \"a\"\nsv.model_precache 1 \"{\"\n*/\n",
	} {
		check(t, name, text)
	}
}

func TestEncodeKeepsEverythingAndNotes(t *testing.T) {
	f := check(t, "first", sample)
	f.Notes.Set("lookout", "1 2.5 7")
	if again := check(t, "second", string(f.Encode())); !reflect.DeepEqual(again.Notes, f.Notes) || again.Header != f.Header {
		t.Errorf("got %+v", again)
	}
}

func TestCommentIsThirtyNineCharactersWithNoSpace(t *testing.T) {
	if got, want := Comment("the Slipgate\nComplex", 1, 23), strings.Split(sample, "\n")[1]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	for want, text := range map[string]string{
		"s.sav:1: the file ends before the version": "",
		"s.sav:1: the saved game is version 7":      "7" + sample[1:],
		"s.sav:3: expected a spawn parm":            strings.Replace(sample, "4353", "x", 1),
		"s.sav:21: the time is NaN":                 strings.Replace(sample, "12.500000", "nan", 1),
		"expected 64 light styles, found 63":        strings.Replace(sample, "mmnmm\n", "", 1),
		"s.sav:92: the entity has no closing":       sample[:strings.Index(sample, `"netname"`)],
		"s.sav: is cut short":                       sample[:strings.Index(sample, "{ // #1")],
	} {
		_, err := Decode("s.sav", []byte(text))
		testenv.WantError(t, err, want)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		if game, err := Decode("fuzz", data); err == nil && len(game.Entities) < 2 {
			t.Errorf("accepted %d entities", len(game.Entities))
		}
	})
}
