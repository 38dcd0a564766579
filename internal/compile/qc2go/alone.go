package qc2go

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
)

// compileAlone compiles a .qc file that is in no mod, after what every mod declares for the engine.
func compileAlone(source build.Source, defines []string, messages *diag.List) quakec.Unit {
	const list, definitions = "(progs.src)", "(the engine's definitions)"
	onDisk := parser.Dir(source.Dir)
	compile := func(constants string, messages *diag.List) quakec.Unit {
		return quakec.Compile(func(name string) (string, string, error) {
			switch name {
			case list:
				return name, "progs.dat\n\"" + definitions + "\"\n\"" + source.File + "\"\n", nil
			case definitions:
				return name, constants + engineDefinitions(), nil
			}
			return onDisk(name)
		}, list, defines, messages)
	}
	// A first reading tells which of the constants the file declares for itself.
	own := compile("", new(diag.List)).Info
	var constants strings.Builder
	for entry := range strings.FieldsSeq(engineConstants) {
		if name, _, _ := strings.Cut(entry, "="); own != nil && own.Lookup(name) == nil {
			fmt.Fprintf(&constants, "float %s;\n", strings.Replace(entry, "=", " = ", 1))
		}
	}
	return compile(constants.String(), messages)
}

// engineConstants are the numbers that the engine gives a meaning, by their usual names.
const engineConstants = `FALSE=0 TRUE=1
	FL_FLY=1 FL_SWIM=2 FL_CLIENT=8 FL_INWATER=16 FL_MONSTER=32 FL_GODMODE=64 FL_NOTARGET=128 FL_ITEM=256
	FL_ONGROUND=512 FL_PARTIALGROUND=1024 FL_WATERJUMP=2048 FL_JUMPRELEASED=4096
	MOVETYPE_NONE=0 MOVETYPE_WALK=3 MOVETYPE_STEP=4 MOVETYPE_FLY=5 MOVETYPE_TOSS=6 MOVETYPE_PUSH=7
	MOVETYPE_NOCLIP=8 MOVETYPE_FLYMISSILE=9 MOVETYPE_BOUNCE=10
	SOLID_NOT=0 SOLID_TRIGGER=1 SOLID_BBOX=2 SOLID_SLIDEBOX=3 SOLID_BSP=4
	DEAD_NO=0 DEAD_DYING=1 DEAD_DEAD=2 DEAD_RESPAWNABLE=3 DAMAGE_NO=0 DAMAGE_YES=1 DAMAGE_AIM=2
	IT_SHOTGUN=1 IT_SUPER_SHOTGUN=2 IT_NAILGUN=4 IT_SUPER_NAILGUN=8 IT_GRENADE_LAUNCHER=16 IT_ROCKET_LAUNCHER=32
	IT_LIGHTNING=64 IT_EXTRA_WEAPON=128 IT_SHELLS=256 IT_NAILS=512 IT_ROCKETS=1024 IT_CELLS=2048 IT_AXE=4096
	IT_ARMOR1=8192 IT_ARMOR2=16384 IT_ARMOR3=32768 IT_SUPERHEALTH=65536 IT_KEY1=131072 IT_KEY2=262144
	IT_INVISIBILITY=524288 IT_INVULNERABILITY=1048576 IT_SUIT=2097152 IT_QUAD=4194304
	CONTENT_EMPTY=-1 CONTENT_SOLID=-2 CONTENT_WATER=-3 CONTENT_SLIME=-4 CONTENT_LAVA=-5 CONTENT_SKY=-6
	SVC_TEMPENTITY=23 SVC_KILLEDMONSTER=27 SVC_FOUNDSECRET=28 SVC_INTERMISSION=30 SVC_FINALE=31 SVC_CDTRACK=32 SVC_SELLSCREEN=33
	TE_SPIKE=0 TE_SUPERSPIKE=1 TE_GUNSHOT=2 TE_EXPLOSION=3 TE_TAREXPLOSION=4 TE_LIGHTNING1=5 TE_LIGHTNING2=6
	TE_WIZSPIKE=7 TE_KNIGHTSPIKE=8 TE_LIGHTNING3=9 TE_LAVASPLASH=10 TE_TELEPORT=11
	CHAN_AUTO=0 CHAN_WEAPON=1 CHAN_VOICE=2 CHAN_ITEM=3 CHAN_BODY=4 ATTN_NONE=0 ATTN_NORM=1 ATTN_IDLE=2 ATTN_STATIC=3
	EF_BRIGHTFIELD=1 EF_MUZZLEFLASH=2 EF_BRIGHTLIGHT=4 EF_DIMLIGHT=8 MSG_BROADCAST=0 MSG_ONE=1 MSG_ALL=2 MSG_INIT=3`

// engineDefinitions returns the engine's globals, fields and builtins in QuakeC.
func engineDefinitions() string {
	var text strings.Builder
	typeName := func(t ir.Type) string { return strings.Replace(t.String(), "function", "void()", 1) }
	program := ir.NewProgram()
	program.DeclareSystem()
	text.WriteString("#pragma noref 1\n")
	for _, v := range program.Globals {
		fmt.Fprintf(&text, "%s %s;\n", typeName(v.Type), v.Name)
	}
	for _, f := range program.Fields {
		fmt.Fprintf(&text, ".%s %s;\n", typeName(f.Type), f.Name)
	}
	builtins := newSDK().builtins
	for _, number := range slices.Sorted(maps.Keys(builtins)) {
		b, result := builtins[number], "void"
		if goType, ok := b.result(); ok {
			result = (&ast.Type{Kind: kindOf(goType)}).String()
		}
		var params []string
		for i := range b.typ.NumIn() {
			goType, _ := b.param(i)
			params = append(params, (&ast.Type{Kind: kindOf(goType)}).String())
		}
		if number == findBuiltin {
			params[1] = ".string"
		}
		if b.typ.IsVariadic() {
			params = append(params, "...")
		}
		fmt.Fprintf(&text, "%s(%s) %s = #%d;\n", result, strings.Join(params, ", "), b.quakeC, number)
	}
	return text.String() + "#pragma noref 0\n"
}
