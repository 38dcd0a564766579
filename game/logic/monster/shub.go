package monster

import (
	"github.com/temblor-engine/temblor/game/logic/episode"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// Shub-Niggurath does nothing but wait. She is meant to die of a player
// teleporting into her, and that ends the game.
var shub = kind{
	model: "progs/oldone.mdl", mins: quake.Vec3{X: -160, Y: -128, Z: -24}, maxs: quake.Vec3{X: 160, Y: 128, Z: 256}, health: 40000,

	otherSounds: []string{"boss2/death.wav", "boss2/pop2.wav"},
	stand:       &routine{first: 0, beats: 46, then: again},
}

const victoryText = "She comes apart from the inside,\n" +
	"and in every world her children\n" +
	"stop where they stand.\n\n" +
	"You climb out of what is left.\n" +
	"The gates are only stone now.\n\n" +
	"It is over, and you have won."

func (m *Monster) spawnShub() {
	if m.load(&shub) {
		m.embody()
		quake.TotalMonsters++
		m.TakeDamage, m.OnDeath = quake.DamageYes, m.beginFinale
		m.queueSoon(shub.stand)
	}
}

// beginFinale has the players watch one of them arrive inside her, and her end.
func (m *Monster) beginFinale(killer *quake.Entity) {
	m.TakeDamage = quake.DamageNo
	m.FireTargets(killer)
	for orb := range quake.Matching("classname", "misc_teleporttrain") {
		orb.Remove()
	}
	episode.BeginCutscene()

	director := quake.As[level.Thing](quake.Spawn())
	director.Owner = m.Entity
	director.After(1, func() {
		her := director.Owner
		fx.Burst(quake.TempTeleport, her.Origin.Sub(quake.Vec3{Y: 100}))
		fx.Play(her, quake.ChanVoice, "misc/r_tele1.wav")
		director.After(2, func() {
			her := quake.As[Monster](director.Owner)
			her.cry("boss2/death.wav")
			quake.LightStyle(0, "abcdefghijklmlkjihgfedcb")
			her.queue(&shubThroes)
			director.Remove()
		})
	})
}

// The level's lights dim with each of her three spasms, and go out with the last.
var (
	spasmLights = [...]string{"m", "k", "k", "i", "g", "e", "c", "a", "c", "e", "g", "i", "k", "m", "m"}
	lastLights  = [...]string{"g", "c", "b", "a"}
)

const (
	firstSpasmFrame = 46
	repeatedFrame   = 57 // the model has this one twice
)

var shubThroes = routine{
	beats: 3 * len(spasmLights),
	cue: func(m *Monster, beat int) {
		beat %= len(spasmLights)
		m.Frame = firstSpasmFrame + beat
		if m.Frame >= repeatedFrame {
			m.Frame++
		}
		quake.LightStyle(0, spasmLights[beat])
	},
	then: func(m *Monster) { m.play(&shubLastThroe) },
}

var shubLastThroe = routine{
	first: firstSpasmFrame + len(spasmLights) + 1, beats: len(lastLights),
	cue:  func(_ *Monster, beat int) { quake.LightStyle(0, lastLights[beat]) },
	then: rupture,
}

func rupture(m *Monster) {
	m.cry("boss2/pop2.wav")
	for z := float32(16); z <= 112; z += 96 {
		for x := float32(-64); x <= 64; x += 32 {
			for y := float32(-64); y <= 64; y += 32 {
				gib := mixedGibs[min(int(quake.Random()/0.3), len(mixedGibs)-1)]
				fx.Gib(gib, m.Origin.Add(quake.V(x, y, z)), -999)
			}
		}
	}
	victor := quake.Spawn()
	victor.Origin, victor.Angles.Y, victor.Frame = m.Origin.Sub(quake.V(32, 264, 0)), 290, 1
	victor.SetModel("progs/player.mdl")

	quake.LightStyle(0, "m")
	episode.Narrate(victoryText, episode.TallyMusic)
	m.Remove()
}
