package menu

import (
	"slices"
	"testing"
)

func TestLabelsRewordAndRemoveEntries(t *testing.T) {
	m := &Menu{Options: Options{Labels: map[string]string{"New Game": "Begin", "save": ""}}}
	var got []string
	for _, e := range m.relabel([]entry{{text: "NEW GAME", pic: "p"}, {text: "LOAD", pic: "p"}, {text: "SAVE", pic: "p"}}) {
		got = append(got, e.text+e.pic)
	}
	if want := []string{"Begin", "LOAD"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if untouched := m.relabel([]entry{{text: "QUIT", pic: "p"}}); untouched[0].pic != "p" {
		t.Error("a page with no new label has lost its picture")
	}
}
