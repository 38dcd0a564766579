package logic

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/game/logic/player"
	"github.com/temblor-engine/temblor/game/logic/scenery"
	"github.com/temblor-engine/temblor/sdk/quake"

	// These only declare classes.
	_ "github.com/temblor-engine/temblor/game/logic/item"
	_ "github.com/temblor-engine/temblor/game/logic/monster"
	_ "github.com/temblor-engine/temblor/game/logic/mover"
	_ "github.com/temblor-engine/temblor/game/logic/trigger"
)

func init() {
	quake.Register(quake.Game{
		StartFrame:        startFrame,
		ClientConnect:     player.Connect,
		PutClientInServer: player.Enter,
		PlayerPreThink:    player.BeforeMove,
		PlayerPostThink:   player.AfterMove,
		ClientKill:        player.Suicide,
		ClientDisconnect:  player.Disconnect,
		SetNewParms:       player.PackNew,
		SetChangeParms:    player.Pack,
	})
	quake.Class("worldspawn", spawnWorld)
}

// spawnWorld is the first thing to run in each level.
func spawnWorld(*level.World) {
	gravity := "800"
	if quake.MapName == "e1m8" { // the stock map has no key that says so
		gravity = "100"
	}
	quake.SetCvar("sv_gravity", gravity)

	player.ReserveCorpses()
	player.Precache()
	combat.Precache()
	fx.Precache()
	fx.LoadSounds("demon/dland2.wav", "misc/h2ohit1.wav") // the engine's own, for a landing and a splash
	scenery.StartLights()
}

func startFrame() { quake.Teamplay = int(quake.Cvar("teamplay")) }
