package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// level is a compiled map whose entities are to be changed.
type level struct {
	file     *bsp.File
	entities []ent.Entity
}

func readLevel(folder, name string) (l level, err error) {
	data, err := os.ReadFile(filepath.Join(folder, "maps", name+".bsp"))
	if err != nil {
		return l, err
	}
	if l.file, err = bsp.Decode(name, data); err == nil {
		l.entities, err = ent.Parse(name, l.file.EntityText(), 1)
	}
	return l, err
}

// entityFile returns what an engine reads in place of the map's own entities.
func (l *level) entityFile() (text []byte) {
	for _, e := range l.entities {
		text = e.Append(text)
	}
	return text
}

func newEntity(keysAndValues ...string) (e ent.Entity) {
	for pair := range slices.Chunk(keysAndValues, 2) {
		e.Set(pair[0], pair[1])
	}
	return e
}

// wake has every monster hunt the entity of that number from the level's third second, as if it had sprung a trap.
func (l *level) wake(prey int) {
	for i := range l.entities {
		if strings.HasPrefix(l.entities[i].Get("classname"), "monster_") {
			l.entities[i].Set("targetname", "awake")
		}
	}
	l.entities = append(l.entities, newEntity("classname", "info_notnull", "think", "DelayThink", "nextthink", "2", "target", "awake", "enemy", strconv.Itoa(prey)))
}

// addDecoy stands a player's stand-in at the start, ahead of the map's other entities.
// Monsters hunt only the class "player", so it returns logic in which a map can spawn one.
func (l *level) addDecoy(logic []byte) ([]byte, error) {
	p, err := progs.Decode("progs.dat", logic)
	if err != nil {
		return nil, err
	}
	start := slices.IndexFunc(l.entities, func(e ent.Entity) bool { return e.Get("classname") == "info_player_start" })
	idle := slices.IndexFunc(p.Functions, func(f progs.Function) bool { return p.String(f.Name) == "info_notnull" })
	if start < 0 || idle < 0 {
		return nil, errors.New("the level has no info_player_start, or the logic no info_notnull")
	}
	l.entities = slices.Insert(l.entities, 1, newEntity("classname", "player", "health", "100", "view_ofs", "0 0 22", "origin", l.entities[start].Get("origin")))
	spawn := p.Functions[idle]
	spawn.Name = int32(len(p.Strings))
	p.Functions, p.Strings = append(p.Functions, spawn), append(p.Strings, "player\x00"...)
	return p.Encode(), nil
}

// checkAwake reads what the command "edicts" printed, and returns how many entities hunt prey.
func checkAwake(engine, output string, prey int) (int, error) {
	hunters := len(regexp.MustCompile(fmt.Sprintf(`(?m)^\s*enemy +entity %d\b`, prey)).FindAllString(output, -1))
	if monsters := len(regexp.MustCompile(`(?m)^\s*classname +"?monster_`).FindAllString(output, -1)); hunters <= monsters/2 {
		return 0, fmt.Errorf("in %s only %d of %d monsters are awake", engine, hunters, monsters)
	}
	return hunters, nil
}
