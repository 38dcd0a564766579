// Package episode ends levels: the exit, the tally, the story between
// episodes, and the limits of a deathmatch.
//
// Between two levels the game shows a row of screens, and a button moves on to
// the next. The clients draw them; the server only freezes the players at a
// viewpoint and says which to show. The counterpart in QuakeC is in client.qc.
package episode

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A screen is something that the players may be looking at.
type screen int

const (
	theGame screen = iota
	theTally
	theStory    // at the end of an episode
	theEpilogue // after it, if there is more to say
	theEnding   // of a map with its own finale
)

var (
	showing   screen
	holdUntil float32       // buttons do nothing until then, as one is usually down already
	wayOut    = quake.World // the exit that was taken
)

// An Exit is a trigger_changelevel.
type Exit struct {
	*combat.Body
	Map string
	// Finale, if set, ends the game: the players read it, and then enter Map with nothing.
	Finale string
}

const noTally = 1 // a spawn flag

func init() {
	quake.State(&showing, &holdUntil, &wayOut)
	quake.Class("trigger_changelevel", (*Exit).spawn)
	quake.Class("info_intermission", func(*level.Thing) {})
}

func (x *Exit) spawn() {
	if x.Map == "" {
		if x.Finale == "" {
			quake.ObjError(`a trigger_changelevel needs a "map" key`)
			return
		}
		x.Map = "start"
	}
	x.Epitaph = " found the exit barred"
	x.BecomeTrigger(x.touch)
}

func (x *Exit) touch() {
	who := quake.Other
	if !level.IsPlayer(who) {
		return
	}
	if quake.Cvar("noexit") != 0 {
		combat.Hurt(who, x.Entity, x.Entity, combat.Lethal)
		return
	}
	quake.Broadcast(who.NetName, " found the way out\n")
	wayOut, x.Touch = x.Entity, nil
	x.FireTargets(who)
	switch {
	case x.SpawnFlags&noTally == 0 || quake.Deathmatch != 0:
		x.After(0.1, showTally) // players cannot be moved in the middle of a touch
	case x.Finale != "":
		x.After(0.1, func() {
			gather(viewpoint())
			Advance()
		})
	default:
		leave()
	}
}

// CheckLimits ends the level if its time is up, or if a player has enough frags.
func CheckLimits(p *quake.Entity) {
	seconds, frags := quake.Cvar("timelimit")*60, quake.Cvar("fraglimit")
	reached := seconds != 0 && quake.Time >= seconds || frags != 0 && float32(p.Frags) >= frags
	if !reached || wayOut != quake.World {
		return
	}
	wayOut = quake.Find(quake.World, "classname", "trigger_changelevel")
	if wayOut == quake.World || quake.MapName == "start" {
		wayOut = quake.Spawn()
		quake.As[Exit](wayOut).Map = quake.MapName
	}
	quake.As[Exit](wayOut).After(0.1, showTally)
}

// Over reports whether play has stopped.
func Over() bool { return showing != theGame }

// GameEnded reports whether the players are leaving by way of a map's own finale.
func GameEnded() bool { return showing == theEnding }

// AwaitButton moves on to the next screen if a player asks for it.
func AwaitButton(p *quake.Entity) {
	if quake.Time >= holdUntil && (p.Button0 || p.Button1 || p.Button2) {
		Advance()
	}
}

// Advance shows the next screen or, after the last, the next level.
func Advance() {
	holdUntil = quake.Time + 1
	finale, story := quake.As[Exit](wayOut).Finale, storyOf(quake.MapName)
	switch {
	case wayOut == quake.World: // a cutscene has no way out
	case quake.Deathmatch != 0:
		leave()
	case showing == theTally && finale != "":
		showing = theEnding
		Narrate(finale, storyMusic)
	case showing == theTally && story != "":
		showing = theStory
		Narrate(story, storyMusic)
	case showing == theStory && quake.Cvar("registered") == 0:
		showing = theEpilogue
		quake.ToAll.Byte(quake.SvcSellScreen)
	case showing == theStory && quake.ServerFlags&level.AllRunes == level.AllRunes:
		showing = theEpilogue
		showText(allRunesStory)
	default:
		leave()
	}
}

func leave() {
	if quake.Cvar("samelevel") != 0 {
		quake.ChangeLevel(quake.MapName)
	} else {
		quake.ChangeLevel(quake.As[Exit](wayOut).Map)
	}
}

func showTally() {
	holdUntil = quake.Time + 2
	if quake.Deathmatch != 0 {
		holdUntil = quake.Time + 5
	}
	playMusic(TallyMusic)
	gather(viewpoint())
	quake.ToAll.Byte(quake.SvcIntermission)
}

// BeginCutscene stops play for good, and has the players watch from the map's first viewpoint.
func BeginCutscene() {
	gather(firstViewpoint())
	showText("")
}

func firstViewpoint() *quake.Entity {
	if spot := level.Next(quake.World, "info_intermission"); spot != quake.World {
		return spot
	}
	return level.Next(quake.World, "info_player_start")
}

// viewpoint picks one of the map's first four.
func viewpoint() *quake.Entity {
	spot := firstViewpoint()
	for skip := quake.Random() * 4; skip > 1 && spot.ClassName == "info_intermission"; skip-- {
		spot = level.Next(spot, "info_intermission")
	}
	return spot
}

// gather stops play, and turns each player into a camera at spot.
func gather(spot *quake.Entity) {
	showing = theTally
	view := quake.As[level.Thing](spot).Facing
	for p := range quake.Matching("classname", "player") {
		p.Angles, p.ViewAngles, p.FixAngle = view, view, true
		p.ViewOffset, p.ModelIndex = quake.Vec3{}, 0
		p.TakeDamage, p.Solid, p.MoveType = quake.DamageNo, quake.SolidNot, quake.MoveNone
		p.NextThink = -1
		p.SetOrigin(spot.Origin)
	}
}
