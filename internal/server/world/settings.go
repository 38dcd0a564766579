package world

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// ProgressVars names the cvars in which game logic keeps things from one run to the next.
const ProgressVars = "savedgamecfg saved1 saved2 saved3 saved4"

// Settings is what outlives a level: the cvars of the rules, and the dice.
type Settings struct {
	Skill, Deathmatch, Coop, Teamplay, NoMonsters *console.Var
	Random                                        builtin.Random

	maxEdicts, aim, elevators, freeze  *console.Var
	seed, pin                          *console.Var
	gravity, maxVelocity               *console.Var
	friction, edgeFriction, stopSpeed  *console.Var
	maxSpeed, accelerate               *console.Var
	idealPitchScale, noStep, altNoClip *console.Var
}

// NewSettings adds the cvars to a console.
func NewSettings(con *console.Console) *Settings {
	const announced = console.Notify | console.ServerInfo
	s := &Settings{
		Skill:      con.AddVar("skill", "1", 0, "Difficulty of the next level: 0 easy, 1 normal, 2 hard, 3 nightmare."),
		Deathmatch: con.AddVar("deathmatch", "0", 0, "Players fight each other, from the next level. The game gives meaning to values above 1."),
		Coop:       con.AddVar("coop", "0", 0, "Players fight the monsters together, from the next level."),
		Teamplay:   con.AddVar("teamplay", "0", announced, "Players with the same trouser colour are a team."),
		NoMonsters: con.AddVar("nomonsters", "0", 0, "Leave the monsters out of the next level."),

		maxEdicts: con.AddVar("max_edicts", "16384", 0, "The most entities in the next level, from 256 to 32000."),
		aim:       con.AddVar("sv_aim", "1", 0, "Cosine of the angle within which shots aim up or down at a target. 1 is off; the original game has 0.93."),
		elevators: con.AddVar("sv_gameplayfix_elevators", "2", console.Archive, "Lift a rider that rounding has sunk into its lift: 0 no, 1 players, 2 everything."),
		freeze:    con.AddVar("sv_freezenonclients", "0", 0, "Stop the clock, and everything but the players."),
		seed:      con.AddVar("sv_random_seed", "", 0, "If not empty, a number from which the game's random numbers start again, now and at each level."),
		pin:       con.AddVar("sv_random_pin", "", 0, "If not empty, the value from 0 to 1 that every random number in the game takes."),

		gravity:         con.AddVar("sv_gravity", "800", announced, "Downward acceleration."),
		maxVelocity:     con.AddVar("sv_maxvelocity", "2000", 0, "The highest speed of anything along each axis."),
		friction:        con.AddVar("sv_friction", "4", announced, "How quickly players slow down on the ground and in water."),
		edgeFriction:    con.AddVar("edgefriction", "2", 0, "Multiplies friction just before a drop."),
		stopSpeed:       con.AddVar("sv_stopspeed", "100", 0, "Below this speed, friction acts as it does at it."),
		maxSpeed:        con.AddVar("sv_maxspeed", "320", announced, "The highest speed that a player can ask for."),
		accelerate:      con.AddVar("sv_accelerate", "10", 0, "How quickly players gain speed."),
		idealPitchScale: con.AddVar("sv_idealpitchscale", "0.8", 0, "How far the view tilts on stairs when mouse look is off."),
		noStep:          con.AddVar("sv_nostep", "0", 0, "Players cannot walk up stairs."),
		altNoClip:       con.AddVar("sv_altnoclip", "1", console.Archive, "With noclip, fly in the direction of the view."),
	}
	open := con.AddVar("sv_gameplayfix_random", "1", console.Archive, "The game's random numbers are never exactly 0 or 1.")
	open.OnChange(func() { s.Random.Closed = !open.Bool() })
	s.seed.OnChange(s.reseed)
	s.pin.OnChange(func() {
		if s.Random.Unpin(); s.pin.String() != "" {
			s.Random.Pin(s.pin.Float())
		}
	})

	// Only game logic gives these a meaning.
	con.AddVar("fraglimit", "0", announced, "Frags that end a deathmatch level; 0 for no limit.")
	con.AddVar("timelimit", "0", announced, "Minutes after which a deathmatch level ends; 0 for no limit.")
	con.AddVar("noexit", "0", announced, "In deathmatch, a level's exit kills.")
	con.AddVar("samelevel", "0", 0, "A level's exit leads to the same level.")
	for _, name := range strings.Fields("temp1 gamecfg scratch1 scratch2 scratch3 scratch4 campaign horde sv_cheats") {
		con.AddVar(name, "0", 0, "For the game's own use.")
	}
	for _, name := range strings.Fields(ProgressVars) {
		con.AddVar(name, "0", 0, "For the game's own use, and kept in its saved.cfg.")
	}
	return s
}

func (s *Settings) reseed() {
	if s.seed.String() != "" {
		s.Random.Seed(uint64(geom.ToInt(vm.Atof(s.seed.String()))))
	}
}

// settle makes the settings consistent for a new level, and returns its skill.
func (s *Settings) settle() int {
	s.reseed()
	if s.Coop.Bool() {
		s.Deathmatch.Set("0")
	}
	skill := geom.Clamp(geom.ToInt(float64(s.Skill.Float())+0.5), 0, 3)
	s.Skill.SetFloat(float32(skill))
	return int(skill)
}

// follow calls update now, and whenever v changes until the world is closed.
func (w *World) follow(v *console.Var, update func()) {
	update()
	w.unsubscribe = append(w.unsubscribe, v.OnChange(update))
}

// followSettings keeps the rules of movement current: game logic may change one in mid-tick.
func (w *World) followSettings() {
	s, r := w.Settings, &w.Mover.Rules
	*r = move.Rules{RollAngle: 2, RollSpeed: 200} // the client's cvars, which a dedicated server lacks
	for rule, v := range map[*float32]*console.Var{
		&r.Gravity: s.gravity, &r.MaxVelocity: s.maxVelocity, &r.IdealPitchScale: s.idealPitchScale,
		&r.Friction: s.friction, &r.EdgeFriction: s.edgeFriction, &r.StopSpeed: s.stopSpeed,
		&r.MaxSpeed: s.maxSpeed, &r.Accelerate: s.accelerate,
		&r.RollAngle: w.Console.Var("cl_rollangle"), &r.RollSpeed: w.Console.Var("cl_rollspeed"),
	} {
		if v != nil {
			w.follow(v, func() { *rule = v.Float() })
		}
	}
	w.follow(s.noStep, func() { r.NoStep = s.noStep.Bool() })
	w.follow(s.altNoClip, func() { r.AltNoClip = s.altNoClip.Bool() })
}
