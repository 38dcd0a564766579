package main

import (
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
)

// amend gives id's running program those of our deliberate differences that the
// scenes cannot avoid, so that everything else in them can be compared exactly.
// Most are values that id's code takes from whatever ran before it.
func amend(id *game) {
	m := id.World().VM
	m.G.TotalMonsters -= float32(len(id.Find("monster_fish"))) // it counts each twice

	globals := m.GlobalWords()
	sees, _ := m.Global("enemy_vis")
	distance, _ := m.Global("enemy_range")
	var scragSees, scragDistance float32
	ownAxes := func() { m.G.Forward, m.G.Right, m.G.Up = geom.Basis(m.Fields(m.Number(m.G.Self)).Angles) }

	atEntry := make([]func(), len(m.File().Statements))
	for function, mend := range map[string]func(){
		// The zombie's and the shambler's flesh is placed by the last axes that anyone asked for.
		"ZombieFireGrenade": ownAxes,
		"CanDamage": func() {
			if m.Lookup(m.Fields(m.Number(m.G.Self)).ClassName) == "monster_shambler" {
				ownAxes()
			}
		},
		// One stride of the ogre's is a missing argument.
		"ogre_smash12": func() { globals.SetFloat(progs.OffsetParm0, 0) },
		// A shambler keeps its spark as its owner, and so is passed through by whatever gets that slot next.
		"CastLightning": func() { m.Fields(m.Number(m.G.Self)).Owner = 0 },
		// A drowned player's spent breath keeps its slot, which changes the order of later bubbles.
		"DeathBubblesSpawn": func() {
			if w := id.World(); w.Edict(w.Edict(m.G.Self).V.Owner).V.WaterLevel != 3 {
				w.Remove(w.Edict(m.G.Self))
			}
		},
		"finale_3": func() { id.World().Remove(id.World().Edict(m.G.Self)) }, // likewise the finale's timer, and gibs
		// A scrag decides how to fly on by what the last monster saw.
		"wiz_fast1": func() { scragSees, scragDistance = globals.Float(sees.Offset), globals.Float(distance.Offset) },
		"WizardAttackFinished": func() {
			globals.SetFloat(sees.Offset, scragSees)
			globals.SetFloat(distance.Offset, scragDistance)
		},
	} {
		atEntry[m.File().Functions[m.Function(function)].FirstStatement] = mend
	}
	if m.G.TotalMonsters == 0 {
		return // a hook slows the machine
	}
	m.SetHook(func(statement int) {
		if mend := atEntry[statement]; mend != nil {
			mend()
		}
	})
}
