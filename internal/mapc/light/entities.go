package light

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// entities is a level's entity list, and the reading of their keys.
type entities struct {
	list   []ent.Entity
	log    *tool.Log
	named  map[string]*ent.Entity // the first with each targetname, in lower case
	warned map[string]bool        // unsupported keys are named once
}

func parseEntities(text string, log *tool.Log) (*entities, error) {
	list, err := ent.Parse("entities", text, 1)
	if err != nil {
		return nil, err
	}
	if len(list) == 0 || list[0].Get("classname") != "worldspawn" {
		return nil, errors.New("the first entity is not worldspawn")
	}
	es := &entities{list: list, log: log, named: map[string]*ent.Entity{}, warned: map[string]bool{}}
	for i := len(list) - 1; i >= 0; i-- {
		if name := list[i].Get("targetname"); name != "" {
			es.named[strings.ToLower(name)] = &list[i]
		}
	}
	return es, nil
}

func isLight(e *ent.Entity) bool { return strings.HasPrefix(e.Get("classname"), "light") }

// describe names an entity so that a mapper can find it.
func describe(e *ent.Entity) string {
	if origin := e.Get("origin"); origin != "" {
		return fmt.Sprintf("%s at (%s)", e.Get("classname"), origin)
	}
	return strings.TrimSpace(e.Get("classname") + " " + e.Get("model"))
}

// apply sets flags from an entity's keys. A bad value gets a warning and is skipped.
func (es *entities) apply(flags *tool.Flags, e *ent.Entity) {
	for _, pair := range e.Pairs {
		switch err := flags.Set(pair.Key, pair.Value); {
		case err == nil:
		case !errors.Is(err, tool.ErrIgnored):
			es.log.Warnf("%s: %s %v; %q is ignored", describe(e), pair.Key, err, pair.Value)
		case !es.warned[pair.Key]:
			es.warned[pair.Key] = true
			es.log.Warnf("%s: %s is %v", describe(e), pair.Key, err)
		}
	}
}

// vectorKey returns a key's three numbers, with 0 for any that are missing.
func vectorKey(e *ent.Entity, key string) (v vec) {
	_, _ = fmt.Sscan(e.Get(key), &v.X, &v.Y, &v.Z)
	return v
}

// originOf returns the place of the entity with a targetname.
func (es *entities) originOf(name string) (origin vec, ok bool) {
	if e := es.named[strings.ToLower(name)]; e != nil {
		return vectorKey(e, "origin"), true
	}
	return origin, false
}

// assignStyles gives a light style to each name that switches lights or shadows. The game turns a style on and off.
func (es *entities) assignStyles(first, limit int) error {
	styles, next := map[string]int{}, first
	assign := func(e *ent.Entity, key string) {
		name := e.Get("targetname")
		style, ok := styles[name]
		if !ok || name == "" {
			style, styles[name] = next, next
			next++
		}
		e.Set(key, strconv.Itoa(style))
	}
	for i := range es.list {
		e := &es.list[i]
		if isLight(e) && e.Get("targetname") != "" {
			assign(e, "style")
		}
		if vectorKey(e, "_switchableshadow").X == 1 {
			assign(e, "switchshadstyle")
		}
		if next > max(limit, first) {
			return fmt.Errorf("%s: more than %d names switch lights; lights that switch together can share a targetname", describe(e), limit-first)
		}
	}
	return nil
}

// encode returns the entity lump. In a value, \b starts and ends the game's red lettering.
func (es *entities) encode() (lump []byte) {
	for _, e := range es.list {
		out := ent.Entity{Pairs: make([]ent.Pair, len(e.Pairs))}
		for i, pair := range e.Pairs {
			if out.Pairs[i] = pair; !isPath(pair.Key) {
				out.Pairs[i].Value = redLetters(pair.Value)
			}
		}
		lump = out.Append(lump)
	}
	return append(lump, 0)
}

// isPath reports whether a key's value may hold a Windows path such as gfx\base.wad.
func isPath(key string) bool {
	return key == "wad" || key == "_wad" || key == "model" || key == "mdl" || strings.HasPrefix(key, "noise") || strings.HasPrefix(key, "_tb_")
}

func redLetters(value string) string {
	var out []byte
	for i, part := range strings.Split(value, `\b`) {
		for _, c := range []byte(part) {
			out = append(out, c|byte(i%2)<<7)
		}
	}
	return string(out)
}
