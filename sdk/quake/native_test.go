package quake

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

type mover struct {
	*Entity
	Speed float32
}

type Lock struct{ Key int }

type door struct {
	*mover
	Lock
	Light  float32 `quake:"light_lev"`
	linked *door
	Path   [2]struct{ At Vec3 }
	note   any `quake:"-"`
}

// mapKeys is a back end whose entities all come from a map with these keys.
type mapKeys struct {
	Backend
	keys map[string]float32
}

func (m mapKeys) LoadField(_ *Entity, name string, pointer any) {
	if value, ok := m.keys[name]; ok {
		*pointer.(*float32) = value
	}
}

func spawned() *Entity {
	e := new(Entity)
	e.Reset()
	return e
}

func TestEntityTypesShareWhatTheyEmbed(t *testing.T) {
	Attach(mapKeys{keys: map[string]float32{"speed": 100}})
	e := spawned()
	As[door](e).Speed += 5
	if m := As[mover](e); m.Speed != 105 || m.Entity != e || As[Entity](e) != e {
		t.Errorf("the mover has speed %v and entity %p, want 105 and %p", m.Speed, m.Entity, e)
	}
}

func TestAnEntityFieldStartsAsWorldAndReturnsToItOnReset(t *testing.T) {
	Attach(mapKeys{})
	d := As[door](spawned())
	d.Enemy, d.linked, d.Speed, d.note = d.Entity, d, 3, "x"
	d.Reset()
	if d.Speed != 0 || d.note != nil || d.linked.linked.Entity != World || d != As[door](d.Entity) {
		t.Errorf("after Reset: %+v", d)
	}
	for name, pointer := range Fields(d.Entity) {
		if e, ok := pointer.(**Entity); ok && *e != World {
			t.Errorf("%s is not World", name)
		}
	}
}

func TestFieldsHaveTheNamesInTheManual(t *testing.T) {
	e := spawned()
	engine := maps.Collect(Fields(e))
	As[door](e)
	var own []string
	for name := range Fields(e) {
		if engine[name] == nil {
			own = append(own, name)
		}
	}
	want := []string{"key", "light_lev", "door.linked", "path.0.at", "path.1.at", "speed"}
	if !slices.Equal(own, want) || engine["v_angle"] != &e.ViewAngles {
		t.Errorf("got %v, want %v", own, want)
	}
}

func TestEachLevelStartsFromTheFirstState(t *testing.T) {
	level := struct {
		lives int
		boss  *mover
	}{lives: 3}
	State(&level)
	Attach(mapKeys{})
	level.lives, level.boss, Time, World.Message = 0, As[mover](spawned()), 9, "old"
	Attach(mapKeys{})
	if level.lives != 3 || level.boss.Entity != World || Time != 0 || World.Message != "" {
		t.Errorf("the second level starts with %+v at %v", level, Time)
	}
}

func TestASpawnFunctionGetsSelfAsItsOwnType(t *testing.T) {
	Class("func_door", func(d *door) { d.Health = d.Light })
	program := Attach(mapKeys{keys: map[string]float32{"light_lev": 200}})
	Self = spawned()
	if program.Functions["func_door"](); Self.Health != 200 {
		t.Errorf("health is %v, want 200", Self.Health)
	}
}

func ExampleEntity_Play() {
	pain := &Animation{First: 7, Count: 3, Then: func(*Entity) { fmt.Println("recovered") }}
	Self = spawned()
	Self.Play(pain)
	for range pain.Count {
		fmt.Println("frame", Self.Frame)
		Self.Think() // the engine does this ten times a second
	}
	// Output:
	// frame 7
	// frame 8
	// frame 9
	// recovered
}
