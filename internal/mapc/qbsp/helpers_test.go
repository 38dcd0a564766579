package qbsp

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/diag"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

type xyz = [3]float64

var box = mapgen.Box

// entity takes keys and values as "key=value".
func entity(class string, brushes []qmap.Brush, pairs ...string) qmap.Entity {
	e := qmap.Entity{Brushes: brushes}
	for _, pair := range append([]string{"classname=" + class}, pairs...) {
		key, value, _ := strings.Cut(pair, "=")
		e.Pairs = append(e.Pairs, ent.Pair{Key: key, Value: value})
	}
	return e
}

// room returns a map whose air is -100..100 across and 0..200 high. The ceiling is the world's last brush.
func room(inside ...qmap.Brush) []qmap.Entity {
	walls := []qmap.Brush{
		box(xyz{-116, -116, -16}, xyz{116, 116, 0}, "floor"),
		box(xyz{-116, -116, 0}, xyz{-100, 116, 200}, "wall"), box(xyz{100, -116, 0}, xyz{116, 116, 200}, "wall"),
		box(xyz{-116, -116, 0}, xyz{116, -100, 200}, "wall"), box(xyz{-116, 100, 0}, xyz{116, 116, 200}, "wall"),
	}
	walls = append(append(walls, inside...), box(xyz{-116, -116, 200}, xyz{116, 116, 216}, "roof"))
	return []qmap.Entity{entity("worldspawn", walls), entity("info_player_start", nil, "origin=-60 -60 130")}
}

// block is a cube of 40 that stands on the middle of the room's floor.
func block(texture string) []qmap.Brush {
	return []qmap.Brush{box(xyz{-20, -20, 0}, xyz{20, 20, 40}, texture)}
}

// built is a compiled level as an engine would read it.
type built struct {
	*Result
	*diag.Level
	log string
}

func compile(t *testing.T, entities []qmap.Entity, adjust ...func(*Options)) built {
	t.Helper()
	var log strings.Builder
	opt := Defaults()
	opt.Log = tool.NewLog(&log)
	for _, f := range adjust {
		f(&opt)
	}
	r, err := Compile("a.map", entities, opt)
	if err != nil {
		t.Fatal(err)
	}
	data, err := r.BSP.Encode()
	if err != nil {
		t.Fatal(err)
	}
	f, err := bsp.Decode("a.bsp", data)
	if err != nil {
		t.Fatal(err)
	}
	b := built{r, &diag.Level{File: f}, log.String()}
	if problems := b.Check(); problems.HasErrors() {
		t.Errorf("%+v", problems)
	}
	return b
}

func (b built) at(hull int, p xyz) bsp.Contents { return b.ContentsAt(0, hull, vec(p)) }

func (b built) polygon(face *bsp.Face) (w winding.Winding) {
	for i := range int(face.NumEdges) {
		w = append(w, winding.FromVec3(b.Corner(face, i)))
	}
	return w
}

// area returns the area that a texture covers.
func (b built) area(texture string) (sum float64) {
	for i := range b.Faces {
		if b.TextureName(&b.Faces[i]) == texture {
			sum += b.polygon(&b.Faces[i]).Area()
		}
	}
	return sum
}

func (b built) entities(t *testing.T) []ent.Entity {
	t.Helper()
	all, err := ent.Parse("a.bsp", b.EntityText(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func expectText(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q is missing from:\n%s", want, text)
	}
}
