package server

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// choose returns a switch's new setting, which with no argument is the opposite, and announces it.
func choose(c *client, args console.Args, label string, on bool) bool {
	if on = !on; args.Len() > 1 {
		on = args.Float(1) != 0
	}
	if on {
		c.print(label + " ON\n")
	} else {
		c.print(label + " OFF\n")
	}
	return on
}

func flagSwitch(label string, flag vm.Flag) func(*level, *client, console.Args) {
	return func(_ *level, c *client, args console.Args) {
		if v := c.edict.V; choose(c, args, label, v.Has(flag)) {
			v.Set(flag)
		} else {
			v.Clear(flag)
		}
	}
}

func moveSwitch(label string, moveType float32) func(*level, *client, console.Args) {
	return func(_ *level, c *client, args console.Args) {
		if v := c.edict.V; choose(c, args, label, v.MoveType == moveType) {
			v.MoveType = moveType
		} else {
			v.MoveType = vm.MoveWalk
		}
	}
}

// setPosition takes what viewpos prints, brackets and all.
func setPosition(l *level, c *client, args console.Args) {
	var numbers []float32
	for _, word := range args.Words[1:] {
		if word != "(" && word != ")" {
			numbers = append(numbers, float32(vm.Atof(word)))
		}
	}
	v := c.edict.V
	if len(numbers) != 3 && len(numbers) != 6 {
		c.printf("usage: setpos X Y Z [PITCH YAW ROLL]\nnow at %.0f %.0f %.0f %.0f %.0f %.0f\n",
			v.Origin[0], v.Origin[1], v.Origin[2], v.ViewAngles[0], v.ViewAngles[1], v.ViewAngles[2])
		return
	}
	if v.MoveType != vm.MoveNoClip {
		v.MoveType = vm.MoveNoClip
		c.print("noclip ON\n")
	}
	v.Origin, v.Velocity = geom.Vec3(numbers), geom.Vec3{}
	if len(numbers) == 6 {
		v.Angles, v.FixAngle = geom.Vec3(numbers[3:]), 1
	}
	l.Link(c.edict)
}

// The mission packs' weapons.
const (
	hipnoticHammer    = 1 << 7
	hipnoticProximity = 1 << 16
	hipnoticLaser     = 1 << 23

	rogueLavaNailgun      = 1 << 12
	rogueLavaSuperNailgun = 1 << 13
	rogueMultiGrenade     = 1 << 14
	rogueMultiRocket      = 1 << 15
	roguePlasma           = 1 << 16
)

// give is C's Host_Give_f. Only an item's first letter counts.
func give(l *level, c *client, args console.Args) {
	v, files := c.edict.V, l.Library.Files
	item, amount := strings.ToLower(args.Word(1))+" ", float32(args.Int(2))
	rogue, hipnotic := files.HasGame("rogue"), files.HasGame("hipnotic") || files.HasGame("quoth")
	switch letter := item[0]; {
	case letter >= '0' && letter <= '9':
		v.Items = float32(geom.ToInt(v.Items) | weaponBit(item, hipnotic))
	case letter == 'h':
		v.Health = amount
	case letter == 'a':
		giveArmor(v, amount)
	case !l.giveAmmo(c, letter, amount, rogue):
		c.print("usage: give 2-8, or give s|n|r|c|h|a AMOUNT\n")
	}

	switch weapon := geom.ToInt(v.Weapon); {
	case weapon == protocol.ItemShotgun || weapon == protocol.ItemSuperShotgun:
		v.CurrentAmmo = v.AmmoShells
	case slices.Contains([]int32{protocol.ItemNailgun, protocol.ItemSuperNailgun, rogueLavaSuperNailgun}, weapon), rogue && weapon == rogueLavaNailgun:
		v.CurrentAmmo = v.AmmoNails
	case slices.Contains([]int32{protocol.ItemGrenadeLauncher, protocol.ItemRocketLauncher, rogueMultiGrenade, rogueMultiRocket}, weapon), hipnotic && weapon == hipnoticProximity:
		v.CurrentAmmo = v.AmmoRockets
	case slices.Contains([]int32{protocol.ItemLightning, hipnoticLaser, hipnoticHammer}, weapon), rogue && weapon == roguePlasma:
		v.CurrentAmmo = v.AmmoCells
	}
}

func weaponBit(key string, hipnotic bool) int32 {
	switch {
	case hipnotic && strings.HasPrefix(key, "6a"):
		return hipnoticProximity
	case hipnotic && key[0] == '9':
		return hipnoticLaser
	case hipnotic && key[0] == '0':
		return hipnoticHammer
	case key[0] >= '2':
		return protocol.ItemShotgun << (key[0] - '2')
	}
	return 0
}

func giveArmor(v *vm.Fields, amount float32) {
	kind := int32(protocol.ItemArmor1)
	switch {
	case amount > 150:
		kind, v.ArmorType = protocol.ItemArmor3, 0.8
	case amount > 100:
		kind, v.ArmorType = protocol.ItemArmor2, 0.6
	case amount >= 0:
		v.ArmorType = 0.3
	default:
		return
	}
	v.ArmorValue = amount
	v.Items = float32(geom.ToInt(v.Items)&^(protocol.ItemArmor1|protocol.ItemArmor2|protocol.ItemArmor3) | kind)
}

// giveAmmo reports whether letter names any. Rogue keeps two kinds of most in
// fields of its own, and the usual field shows the kind that is in use.
func (l *level) giveAmmo(c *client, letter byte, amount float32, rogue bool) bool {
	v := c.edict.V
	ammo, ok := map[byte]struct {
		shown      *float32
		rogueField string
		rogueOnly  bool
	}{
		's': {&v.AmmoShells, "ammo_shells1", false},
		'n': {&v.AmmoNails, "ammo_nails1", false},
		'r': {&v.AmmoRockets, "ammo_rockets1", false},
		'c': {&v.AmmoCells, "ammo_cells1", false},
		'l': {&v.AmmoNails, "ammo_lava_nails", true},
		'm': {&v.AmmoRockets, "ammo_multi_rockets", true},
		'p': {&v.AmmoCells, "ammo_plasma", true},
	}[letter]
	if !ok || ammo.rogueOnly && !rogue {
		return false
	}
	if field, ok := l.VM.Field(ammo.rogueField); ok && rogue {
		l.Words(c.edict).SetFloat(field.Offset, amount)
	}
	if !rogue || letter == 's' || ammo.rogueOnly == (v.Weapon > protocol.ItemLightning) {
		*ammo.shown = amount
	}
	return true
}
