package qc2go

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// Go types, as they are written.
const (
	untyped    = "" // a constant number
	goFloat    = "float32"
	goInt      = "int"
	goBool     = "bool"
	goString   = "string"
	goVector   = "quake.Vec3"
	goEntity   = "*quake.Entity"
	fieldsType = "Fields"
)

// member is a name and a type in package quake.
type member struct{ name, typ string }

// builtin is a function of package quake. The receiver of a method is its first parameter.
type builtin struct {
	quakeC   string
	name     string
	isMethod bool
	typ      reflect.Type
}

type sdk struct {
	globals, fields map[string]member
	entryPoints     map[string]bool
	builtins        map[int]builtin
}

// newSDK takes what it can from package quake itself, so that the two cannot drift apart.
func newSDK() sdk {
	s := sdk{map[string]member{}, map[string]member{}, map[string]bool{}, map[int]builtin{}}
	for _, g := range gonames.Globals() {
		s.globals[g.QuakeC] = member{g.Go, g.Type}
	}
	for field := range reflect.TypeFor[quake.Entity]().Fields() {
		if name, tagged := field.Tag.Lookup("quake"); field.IsExported() {
			if !tagged {
				name = strings.ToLower(field.Name)
			}
			s.fields[name] = member{field.Name, field.Type.String()}
		}
	}
	for field := range reflect.TypeFor[quake.Game]().Fields() {
		s.entryPoints[field.Name] = true
	}
	s.addBuiltins()
	return s
}

func (s sdk) addBuiltins() {
	function := func(number int, quakeC, name string, f any) {
		s.builtins[number] = builtin{quakeC, name, false, reflect.TypeOf(f)}
	}
	methods := func(receiver reflect.Type, list string) {
		for entry := range strings.SplitSeq(list, ",") {
			words := strings.Fields(entry)
			number, _ := strconv.Atoi(words[0])
			method, _ := receiver.MethodByName(words[2])
			s.builtins[number] = builtin{words[1], words[2], true, method.Type}
		}
	}
	methods(reflect.TypeFor[*quake.Entity](), `2 setorigin SetOrigin, 3 setmodel SetModel, 4 setsize SetSize, 8 sound Sound,
		15 remove Remove, 21 stuffcmd StuffCmd, 24 sprint Print, 31 eprint Dump, 40 checkbottom CheckBottom, 44 aim Aim,
		69 makestatic MakeStatic, 73 centerprint CenterPrint, 78 setspawnparms SetSpawnParms`)
	methods(reflect.TypeFor[quake.Vec3](), `9 normalize Normalize, 12 vlen Length, 13 vectoyaw Yaw, 51 vectoangles Angles`)
	methods(reflect.TypeFor[quake.Dest](), `52 WriteByte Byte, 53 WriteChar Char, 54 WriteShort Short, 55 WriteLong Long,
		56 WriteCoord Coord, 57 WriteAngle Angle, 58 WriteString String, 59 WriteEntity Entity`)
	function(1, "makevectors", "MakeVectors", quake.MakeVectors)
	function(6, "break", "Break", quake.Break)
	function(7, "random", "Random", quake.Random)
	function(10, "error", "Error", quake.Error)
	function(11, "objerror", "ObjError", quake.ObjError)
	function(14, "spawn", "Spawn", quake.Spawn)
	function(16, "traceline", "TraceLine", quake.TraceLine)
	function(17, "checkclient", "CheckClient", quake.CheckClient)
	function(findBuiltin, "find", "Find", quake.Find)
	function(19, "precache_sound", "PrecacheSound", quake.PrecacheSound)
	function(20, "precache_model", "PrecacheModel", quake.PrecacheModel)
	function(22, "findradius", "FindRadius", quake.FindRadius)
	function(23, "bprint", "Broadcast", quake.Broadcast)
	function(25, "dprint", "DebugPrint", quake.DebugPrint)
	function(26, "ftos", "Ftos", quake.Ftos)
	function(27, "vtos", "Vtos", quake.Vtos)
	function(28, "coredump", "CoreDump", quake.CoreDump)
	function(29, "traceon", "TraceOn", quake.TraceOn)
	function(30, "traceoff", "TraceOff", quake.TraceOff)
	function(32, "walkmove", "WalkMove", quake.WalkMove)
	function(34, "droptofloor", "DropToFloor", quake.DropToFloor)
	function(35, "lightstyle", "LightStyle", quake.LightStyle)
	function(36, "rint", "Round", quake.Round)
	function(37, "floor", "Floor", quake.Floor)
	function(38, "ceil", "Ceil", quake.Ceil)
	function(41, "pointcontents", "PointContents", quake.PointContents)
	function(43, "fabs", "Abs", quake.Abs)
	function(45, "cvar", "Cvar", quake.Cvar)
	function(46, "localcmd", "LocalCmd", quake.LocalCmd)
	function(47, "nextent", "NextEnt", quake.NextEnt)
	function(48, "particle", "Particle", quake.Particle)
	function(49, "ChangeYaw", "ChangeYaw", quake.ChangeYaw)
	function(67, "movetogoal", "MoveToGoal", quake.MoveToGoal)
	function(68, "precache_file", "PrecacheFile", quake.PrecacheFile)
	function(70, "changelevel", "ChangeLevel", quake.ChangeLevel)
	function(72, "cvar_set", "SetCvar", quake.SetCvar)
	function(74, "ambientsound", "AmbientSound", quake.AmbientSound)
	function(75, "precache_model2", "PrecacheModel2", quake.PrecacheModel2)
	function(76, "precache_sound2", "PrecacheSound2", quake.PrecacheSound2)
	function(77, "precache_file2", "PrecacheFile2", quake.PrecacheFile2)
}

// findBuiltin takes a field, for which package quake wants its name.
const findBuiltin = 18

// param returns the type of argument i, or false if there is none.
func (b builtin) param(i int) (string, bool) {
	switch last := b.typ.NumIn() - 1; {
	case b.typ.IsVariadic() && i >= last:
		return b.typ.In(last).Elem().String(), true
	case i <= last:
		return b.typ.In(i).String(), true
	}
	return "", false
}

func (b builtin) result() (string, bool) {
	if b.typ.NumOut() == 0 {
		return "", false
	}
	return b.typ.Out(0).String(), true
}

// kindOf returns what QuakeC has for a type of package quake.
func kindOf(goType string) ast.Kind {
	switch goType {
	case goString:
		return ast.StringKind
	case goVector:
		return ast.VectorKind
	case goEntity:
		return ast.EntityKind
	case "func()":
		return ast.FuncKind
	}
	return ast.FloatKind
}

// effect is how much a piece of code can disturb what is around it.
type effect uint8

const (
	pure     effect = iota // it could be left out
	draws                  // a random number, or the like: it must run, but changes no variable
	writes                 // it may change any global or field
	precedes               // part of it becomes a statement before the one that it is in
)

func builtinEffect(number int) effect {
	switch number {
	case 9, 12, 13, 18, 36, 37, 38, 41, 43, 45, 47, 51, 60, 61, 62, 94, 95, 96, 97: // arithmetic and searches
		return pure
	case 7, 26, 27: // random, ftos, vtos
		return draws
	}
	return writes
}
