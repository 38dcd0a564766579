package qmap

import (
	"bytes"
	"reflect"
	"strings"
	"testing"
)

const mixed = `// Game: Quake
{
"classname" "worldspawn"
"wad" "c:\quake\"
"message" "say \"hi\" // twice"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) {fence 1 2 30 0.5 -4
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) *lava1 [ 0 1 0 8 ] [ 0 0 -1 1e1 ] 90 2 3
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) e1u1/floor 0 0 0 1 1 1 2 3
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) "two words" 0 0 0 1 1 //TX2
}
{
brushDef
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) ( ( 0.25 0 1 ) ( 0 0.5 2 ) ) brick 0 0 0
}
}
}
`

func mustParse(t *testing.T, text string) []Entity {
	t.Helper()
	all, err := Parse("a.map", text)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestEachFaceHasItsOwnStyle(t *testing.T) {
	world := mustParse(t, mixed)[0]
	points := [3][3]float64{{0, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	one := [2]float64{1, 1}
	want := []Brush{{6, []Face{
		{7, points, "{fence", Projection{Shift: [2]float64{1, 2}, Rotation: 30, Scale: [2]float64{0.5, -4}}, nil},
		{8, points, "*lava1", Projection{Valve, [2][3]float64{{0, 1, 0}, {0, 0, -1}}, [2]float64{8, 10}, [2]float64{2, 3}, 90}, nil},
		{9, points, "e1u1/floor", Projection{Scale: one}, []int{1, 2, 3}},
		{10, points, "two words", Projection{Style: QuArK2, Scale: one}, nil},
	}}, {12, []Face{
		{15, points, "brick", Projection{Style: Primitive, Axes: [2][3]float64{{0.25, 0, 1}, {0, 0.5, 2}}}, []int{0, 0, 0}},
	}}}
	if !reflect.DeepEqual(world.Brushes, want) {
		t.Errorf("got  %v\nwant %v", world.Brushes, want)
	}
	if wad, message := world.Get("wad"), world.Get("message"); wad != `c:\quake\` || message != `say \"hi\" // twice` {
		t.Errorf("wad is %s and message is %s", wad, message)
	}
}

func TestHowAFileWasSavedChangesNothing(t *testing.T) {
	want := mustParse(t, mixed)
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(mixed, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(mixed, "\n", "\r"),
		"BOM":              "\ufeff" + mixed,
		"trailing blanks":  strings.ReplaceAll(mixed, "\n", " \t\n"),
		"tight brackets":   strings.NewReplacer("( ", "(", " )", ")", "[ ", "[", " ]", "]").Replace(mixed),
		"no final newline": strings.TrimSpace(mixed),
		"DOS end mark":     mixed + "\x1a",
		"Encode":           "\n" + string(Encode(want)),
	} {
		if got := mustParse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %v\nwant %v", name, got, want)
		}
	}
}

func TestErrorsGiveFileLineAndCause(t *testing.T) {
	const plane = "{\n{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )"
	for text, want := range map[string]string{
		"{\n\"a\" \"b\"\n":           "a.map:1: the entity has no closing }",
		"{\n\"a\"\n\"b\" \"c\"\n}":   `a.map:2: key "a" has no value`,
		"{\n\"a\" \"b\n}":            "a.map:2: the quote is never closed",
		"{\n{\npatchDef2\n":          "a.map:3: curved patches belong to Quake III, and Quake has none",
		"{\n{\n( 0 0,5 0 )":          `a.map:3: expected a number, found "0,5"`,
		plane + "\n}\n}":             "a.map:3: the face has no texture",
		plane + " a 0 0 0 1\n}\n}":   "a.map:3: expected a number, but the line ends",
		plane + " a 0 0 0 1 1\n":     "a.map:2: the brush has no closing }",
		plane + " a [ 1 0 0 0 0 ]\n": `a.map:3: expected ] to end a texture axis, found "0"`,
		"\xff\xfe{\x00":              "a.map: is UTF-16 text; save it as UTF-8",
	} {
		if _, err := Parse("a.map", text); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(mixed)
	f.Fuzz(func(t *testing.T, text string) {
		all, err := Parse("a.map", text)
		if err != nil && !strings.HasPrefix(err.Error(), "a.map:") {
			t.Errorf("the error does not name the file: %v", err)
		}
		if got := bytes.Count(Encode(all), []byte("{")); got < len(all) {
			t.Errorf("%d entities were written as %d", len(all), got)
		}
	})
}

func TestAMissingQuoteIsReportedOnItsOwnLine(t *testing.T) {
	_, err := Parse("a.map", "{\n\"wad\" \"a.wad\n}\n{\n\"classname\" \"light\"\n}\n")
	if err == nil || err.Error() != "a.map:2: the quote is never closed" {
		t.Errorf("got %v", err)
	}
	if got := mustParse(t, "{\"message\" \"two\nlines\"}")[0].Get("message"); got != "two\nlines" {
		t.Errorf("a value of two lines is %q", got)
	}
}
