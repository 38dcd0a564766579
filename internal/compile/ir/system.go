package ir

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// What the engine shares with game logic, in its order. A type holds for the names after it.
const (
	systemGlobals = `entity self other world float time frametime force_retouch string mapname
		float deathmatch coop teamplay serverflags total_secrets total_monsters found_secrets killed_monsters
		parm1 parm2 parm3 parm4 parm5 parm6 parm7 parm8 parm9 parm10 parm11 parm12 parm13 parm14 parm15 parm16
		vector v_forward v_up v_right float trace_allsolid trace_startsolid trace_fraction
		vector trace_endpos trace_plane_normal float trace_plane_dist entity trace_ent
		float trace_inopen trace_inwater entity msg_entity
		func main StartFrame PlayerPreThink PlayerPostThink ClientKill ClientConnect
		PutClientInServer ClientDisconnect SetNewParms SetChangeParms`
	systemFields = `float modelindex vector absmin absmax float ltime movetype solid
		vector origin oldorigin velocity angles avelocity punchangle string classname model
		float frame skin effects vector mins maxs size func touch use think blocked float nextthink
		entity groundentity float health frags weapon string weaponmodel
		float weaponframe currentammo ammo_shells ammo_nails ammo_rockets ammo_cells items takedamage
		entity chain float deadflag vector view_ofs float button0 button1 button2 impulse fixangle
		vector v_angle float idealpitch string netname entity enemy
		float flags colormap team max_health teleport_time armortype armorvalue waterlevel watertype
		ideal_yaw yaw_speed entity aiment goalentity float spawnflags string target targetname
		float dmg_take dmg_save entity dmg_inflictor owner vector movedir string message
		float sounds string noise noise1 noise2 noise3`
)

// System finds what the engine shares with game logic by its QuakeC name.
type System struct {
	// The entry points, such as StartFrame, are FuncRef globals. Set the Init
	// of each: an engine stops when it calls one that is zero.
	Globals map[string]*Var
	Fields  map[string]*Field
}

// DeclareSystem declares the engine's globals and fields, and sets the header
// CRC that says so. Nothing else may have been declared.
func (p *Program) DeclareSystem() System {
	s := System{map[string]*Var{}, map[string]*Field{}}
	p.HeaderCRC = progs.HeaderCRC
	eachDeclared(systemGlobals, func(name string, t Type) {
		s.Globals[name] = p.NewGlobal(name, t, 0, diag.Pos{})
		s.Globals[name].Saved = t != FuncRef
	})
	eachDeclared(systemFields, func(name string, t Type) { s.Fields[name] = p.NewField(name, t, 0, diag.Pos{}) })
	return s
}

func eachDeclared(list string, declare func(string, Type)) {
	types := map[string]Type{"float": Float, "vector": Vector, "string": String, "entity": Entity, "func": FuncRef}
	var current Type
	for word := range strings.FieldsSeq(list) {
		if t, ok := types[word]; ok {
			current = t
		} else {
			declare(word, current)
		}
	}
}
