package world

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/save"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// Save returns the level's part of a saved game: all but the player's spawn parms.
func (w *World) Save() *save.File {
	g := w.VM.G
	title := w.VM.Keep(w.Edicts[0].V.Message)
	if title == "" {
		title = w.Map
	}
	f := &save.File{
		Header: save.Header{
			Comment: save.Comment(title, int(geom.ToInt(g.KilledMonsters)), int(geom.ToInt(g.TotalMonsters))),
			Skill:   w.Skill, Map: w.Map, Time: w.Time(), LightStyles: w.LightStyles,
		},
		Entities: make([]ent.Entity, len(w.Edicts)), Models: w.Models.Names,
	}
	// The format has no way to write a quote.
	escape := strings.NewReplacer(`\`, `\\`, "\n", `\n`, `"`, `'`)
	add := func(to *ent.Entity, v vm.Var, in vm.Words) {
		to.Pairs = append(to.Pairs, ent.Pair{Key: v.Name, Value: escape.Replace(w.VM.Format(v, in))})
	}
	for _, global := range w.VM.GlobalVars() {
		if global.Saved {
			add(&f.Globals, global, w.VM.GlobalWords())
		}
	}
	for n, e := range w.Edicts {
		for field := range w.setFields(e) {
			add(&f.Entities[n], field, w.Words(e))
			// A map's key may name an edict that was never spawned. It is saved as a free one, or the file would seem cut short.
			if other := int(w.Words(e)[field.Offset] / uint32(w.VM.EntityAt(1))); field.Type == progs.Entity && other >= len(f.Entities) && other < w.VM.MaxEntities() {
				f.Entities = append(f.Entities, make([]ent.Entity, other+1-len(f.Entities))...)
			}
		}
		if !e.Free && len(f.Entities[n].Pairs) == 0 { // an empty block would mean a free edict
			f.Entities[n].Set("modelindex", "0")
		}
	}

	// With these, a loaded game also makes the choices that the saved one would have.
	f.Notes.Set("random", hex.EncodeToString(w.Settings.Random.State()))
	if l := &w.lookout; l.visible != nil {
		f.Notes.Set("lookout", fmt.Sprint(l.player, l.since, l.leaf))
	}
	var free []string
	for e := w.pool.oldest; e != nil; e = e.younger {
		free = append(free, fmt.Sprint(e.Number, ":", e.freedAt))
	}
	f.Notes.Set("free", strings.Join(free, " "))
	var links []string
	for b, trigger := range w.Space.Filed {
		if trigger {
			links = append(links, fmt.Sprint(-b.Number))
		} else {
			links = append(links, fmt.Sprint(b.Number))
		}
	}
	f.Notes.Set("links", strings.Join(links, " "))
	return f
}

// keepSavedNumbers precaches a saved game's models in its order, which another version of the mod would not repeat.
func (w *World) keepSavedNumbers() {
	for i := len(w.Models.Names); i < min(len(w.SavedModels), protocol.MaxModels); i++ {
		name := w.SavedModels[i]
		_, known := w.Models.Index(name)
		if _, err := w.Library.Model(name); known || err != nil {
			return // the rest take their turn as logic asks for them
		}
		w.loadModel(name)
	}
}

// Restore replaces the state of a populated level with a saved game's, from the file called name.
func (w *World) Restore(name string, f *save.File) error {
	if n := len(f.Entities); n > w.VM.MaxEntities() || n <= w.Players {
		return fmt.Errorf("%s: has %d entities, outside %d to max_edicts, %d", name, n, w.Players+1, w.VM.MaxEntities())
	}
	// Logic that remembers what the saving engine could do would call builtins that we lack. It has just asked us.
	answers := builtin.ExtensionAnswers(w.VM)
	for _, p := range f.Globals.Pairs {
		global, ok := w.VM.Global(p.Key)
		if !ok {
			w.Console.Printf("%s: %q is not a global\n", name, p.Key)
		} else if answers[global.Offset] {
			continue
		} else if err := w.parse(global, w.VM.GlobalWords(), p.Value); err != nil {
			return fmt.Errorf("%s:%d: %w", name, f.Globals.Line, err)
		}
	}
	for _, e := range w.Edicts {
		w.Reset(e)
	}
	w.Edicts = w.Edicts[:min(len(w.Edicts), len(f.Entities))]
	w.VM.SetNumEntities(len(w.Edicts))
	for len(w.Edicts) < len(f.Entities) {
		w.grow()
	}
	links, exact := f.Notes.Lookup("links")
	for n, e := range w.Edicts {
		block := &f.Entities[n]
		if err := w.restoreEdict(e, block); err != nil {
			return fmt.Errorf("%s:%d: %w", name, block.Line, err)
		}
		if exact {
			e.Shown, e.LinkedBox = e.V.AbsBox != geom.Box{}, e.V.AbsBox
		} else {
			w.Link(e) // as C does, even to what was never linked
		}
	}
	for entry := range strings.FieldsSeq(links) {
		number, trigger := strings.CutPrefix(entry, "-")
		if n, err := strconv.Atoi(number); err == nil && n > 0 && n < len(w.Edicts) && !w.Edicts[n].Free {
			w.Space.Unlink(&w.Edicts[n].Body)
			w.Space.File(&w.Edicts[n].Body, trigger)
		}
	}
	w.LightStyles, w.Mover.Time = f.LightStyles, f.Time
	w.restoreNotes(&f.Notes)
	return nil
}

func (w *World) restoreEdict(e *Edict, block *ent.Entity) error {
	if len(block.Pairs) == 0 {
		w.Remove(e)
		return nil
	}
	e.Alpha = 0
	if err := w.assign(e, block.Pairs); err != nil {
		return err
	}
	// A file that was cut between two blocks shows only in what they refer to.
	for field := range w.setFields(e) {
		if field.Type == progs.Entity && vm.Entity(w.Words(e)[field.Offset]) >= w.VM.EntityAt(len(w.Edicts)) {
			return fmt.Errorf("%s is entity %s, but the file ends after %d", field.Name, w.VM.Format(field, w.Words(e)), len(w.Edicts)-1)
		}
	}
	return nil
}

// restoreNotes takes what it can. A game from another engine has none, and plays well without.
func (w *World) restoreNotes(notes *ent.Entity) {
	if state, err := hex.DecodeString(notes.Get("random")); err == nil {
		w.Settings.Random.SetState(state)
	}
	var player, leaf int
	var moment float64
	if _, err := fmt.Sscan(notes.Get("lookout"), &player, &moment, &leaf); err == nil &&
		player >= 1 && player <= w.Players && leaf >= 0 && leaf < len(w.BSP.Leaves) {
		w.watch(player, moment, leaf)
	}
	for entry := range strings.FieldsSeq(notes.Get("free")) {
		var n int
		var at float32
		if _, err := fmt.Sscanf(entry, "%d:%g", &n, &at); err == nil && n > w.Players && n < len(w.Edicts) && w.Edicts[n].Free {
			w.Edicts[n].freedAt = at
			w.pool.add(w.Edicts[n])
		}
	}
}
