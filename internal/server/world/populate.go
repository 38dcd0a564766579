package world

import (
	"errors"
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// The spawnflags that keep an entity out of a game.
const (
	notEasy         = 256 // the next two bits are for normal, and for hard and nightmare
	notInDeathmatch = 2048
)

// Populate spawns the map's entities and lets them settle. serverFlags is what
// game logic carries from level to level. C: ED_LoadFromFile.
func (w *World) Populate(serverFlags float32) error {
	name, text := w.Library.Entities(w.level)
	entities, err := ent.Parse(name, text, 1)
	if err != nil {
		return err
	}
	if len(entities) == 0 {
		return fmt.Errorf("%s: has no entities, not even worldspawn", name)
	}
	g := w.VM.G
	g.ServerFlags, g.Time = serverFlags, float32(w.Time())
	if w.Settings.Coop.Bool() {
		g.Coop = w.Settings.Coop.Float()
	} else {
		g.Deathmatch = w.Settings.Deathmatch.Float()
	}
	for i := range entities {
		e := w.Edicts[0]
		if i > 0 {
			e = w.Spawn()
		}
		if err := w.assign(e, entities[i].Pairs); err != nil {
			return fmt.Errorf("%s:%d: %w", name, entities[i].Line, err)
		}
		if problem := w.awaken(e); problem != "" {
			w.Console.Printf("%s:%d: %s\n", name, entities[i].Line, problem)
		}
	}
	w.loading, w.VM.WorldLocked = false, true
	w.Step(0.1)
	w.Step(0.1)
	return nil
}

// Place spawns one more entity as if the map had it, so its spawn function may precache.
// Clients that are in the level are not told of that.
func (w *World) Place(pairs []ent.Pair) (*Edict, error) {
	w.loading = true
	defer func() { w.loading = false }()
	e := w.Spawn()
	if err := w.assign(e, pairs); err != nil {
		return nil, err
	}
	w.VM.G.Time = float32(w.Time())
	if problem := w.awaken(e); problem != "" {
		return nil, errors.New(problem)
	}
	return e, nil
}

// awaken runs the function that an entity's classname names, or removes the entity.
func (w *World) awaken(e *Edict) (problem string) {
	class := w.VM.Keep(e.V.ClassName)
	fn := w.VM.Function(class)
	switch {
	case class == "":
		problem = "the entity has no classname"
	case w.excluded(e, class):
	case fn == 0 || w.VM.File().Functions[fn].FirstStatement <= 0:
		problem = "no spawn function for " + w.describe(e)
	default:
		w.VM.G.Self = e.Entity
		w.Logic.Call(fn)
		return ""
	}
	w.Remove(e)
	return problem
}

func (w *World) excluded(e *Edict, class string) bool {
	flag := int32(notEasy << min(w.Skill, 2))
	if w.Settings.Deathmatch.Bool() {
		flag = notInDeathmatch
	}
	return geom.ToInt(e.V.SpawnFlags)&flag != 0 || w.Settings.NoMonsters.Bool() && strings.HasPrefix(class, "monster_")
}

// assign sets fields from a map's or a saved game's text. C: ED_ParseEdict.
func (w *World) assign(e *Edict, pairs []ent.Pair) error {
	for _, p := range pairs {
		switch p.Key {
		case "angle": // what editors write for a yaw alone
			p.Key, p.Value = "angles", "0 "+p.Value+" 0"
		case "light": // the name of a function already
			p.Key = "light_lev"
		}
		key := strings.TrimRight(p.Key, " ")
		if strings.HasPrefix(key, "_") { // for the map's compilers
			continue
		}
		if key == "alpha" {
			e.Alpha = protocol.EncodeAlpha(console.ParseFloat(p.Value))
		}
		if field, ok := w.VM.Field(key); ok {
			if err := w.parse(field, w.Words(e), p.Value); err != nil {
				return err
			}
		} else if w.OnKey != nil {
			w.OnKey(e, key, unescape(p.Value))
		} else if key != "fog" && !strings.HasPrefix(key, "sky") { // clients read those
			w.Console.Debugf("%q is not a field\n", key)
		}
	}
	return nil
}

func (w *World) parse(v vm.Var, in vm.Words, text string) error {
	if v.Type == progs.String {
		text = unescape(text)
	}
	return w.VM.Parse(v, in, text)
}

// unescape makes \n a line break. Any other character after a backslash is lost, as in C.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' {
			if i++; i < len(text) && text[i] == 'n' {
				c = '\n'
			}
		}
		out = append(out, c)
	}
	return string(out)
}
