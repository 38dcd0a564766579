package host

import (
	"sync"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// autosave keeps a single player's progress through a level, and goes back to it after a death.
type autosave struct {
	enabled, interval, reload *console.Var
	writing                   sync.WaitGroup

	level         *world.World // that the rest is about
	last          string       // the save that was last made or loaded on it
	since, calmAt float64      // game times: of the last save, and from which the player has been out of trouble
	health        float32
}

func (a *autosave) register(con *console.Console) {
	a.enabled = con.AddVar("sv_autosave", "1", console.Archive, "Save a single-player game now and then, at safe moments, as autosave/MAP.")
	a.interval = con.AddVar("sv_autosave_interval", "30", console.Archive, "Seconds between autosaves at full health; a wounded player waits longer.")
	a.reload = con.AddVar("sv_autoload", "2", console.Archive, "On restart, load the level's last save: 0 never, 1 or 2 if the player is dead, 3 always.")
}

// follow starts afresh if the level is another, and reports whether one is running for a single player.
func (a *autosave) follow(s *session) bool {
	if w := s.World(); w != a.level {
		if a.level, a.last = w, ""; w != nil {
			a.since, a.calmAt, a.health = w.Time(), w.Time(), 0
		}
	}
	return a.level != nil && s.MaxClients() == 1
}

// note records a save that has been made or loaded.
func (a *autosave) note(s *session, name string) {
	if a.follow(s) {
		a.last, a.since = name, a.level.Time()
	}
}

// due reports whether this is a good moment: a save in the middle of a fight or a fall would be a trap.
func (a *autosave) due() bool {
	const calmSeconds, slow, fullHealth = 3, 100, 100
	v, now := a.level.Edicts[1].V, a.level.Time()
	// A megahealth's surplus drains a point at a time, which is no wound.
	wounded := v.Health < a.health && (v.Health < fullHealth || a.health-v.Health > 3)
	if a.health = v.Health; wounded || v.Button0 != 0 || v.MoveType != vm.MoveWalk || v.Has(vm.FlagGod|vm.FlagNoTarget) {
		a.calmAt = now
	}
	fitness := float64(min(v.Health+v.ArmorType*v.ArmorValue, fullHealth)) / fullHealth
	return v.Health > 0 && v.Has(vm.FlagOnGround) && v.Velocity.Length() <= slow &&
		now-a.calmAt >= calmSeconds && (now-a.since)*fitness >= float64(a.interval.Float())
}

func (h *Host) considerAutosave() {
	a, c := &h.autosave, h.player.client
	if !a.follow(h.session) || !a.enabled.Bool() || a.interval.Float() <= 0 || c.Phase != client.Playing || c.Intermission != client.NoIntermission || !a.due() {
		return
	}
	name := "autosave/" + a.level.Map + ".sav"
	data, err := h.encodeSave()
	if a.since = a.level.Time(); err != nil {
		return // a game that cannot be saved has said so to anyone who tried
	}
	a.note(h.session, name)
	h.writeSave(name, data, func(err error) {
		if err != nil {
			h.Console.Warnf("no autosave: %v\n", err)
		}
	})
}

// backToLastSave loads the level's last save in place of starting it again, if that is what the player wants, and reports whether it did.
func (h *Host) backToLastSave() bool {
	a := &h.autosave
	if h.player == nil || !a.follow(h.session) || a.last == "" {
		return false
	}
	c := h.player.client
	dead := c.Stats[protocol.StatHealth] <= 0
	return c.Intermission == client.NoIntermission && (a.reload.Int() >= 3 || a.reload.Bool() && dead) && h.loadGame(a.last)
}
