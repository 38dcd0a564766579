// Package models builds the creatures, weapons, pick-ups and sprites of the
// built-in game with package rig. The designs are our own. The file names, the
// frame numbers and the flags are Quake's, since game logic and clients know them.
package models

import (
	"fmt"

	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/format/mdl"
)

const fire = palette.Fire

func designs() map[string]func() rig.Model {
	return map[string]func() rig.Model{
		"player": player, "soldier": soldier, "dog": dog, "knight": knight, "ogre": ogre,

		"h_player": func() rig.Model { return severed(wardenHead()) },
		"h_guard":  func() rig.Model { return severed(soldierHead()) },
		"h_dog":    func() rig.Model { return severed(dogSkull(rig.Root)) },
		"h_knight": func() rig.Model { return severed(knightHead()) },
		"h_ogre":   func() rig.Model { return severed(ogreHead()) },
		"gib1":     limbGib, "gib2": ribGib,
		"gib3":    func() rig.Model { return lump(mdl.TrailBlood, 1.2) },
		"zom_gib": func() rig.Model { return lump(mdl.TrailZombie, 0.7) },
		"eyes":    func() rig.Model { return flying(0, ball(6, glow(rig.Teal, 0.9), 0.6, 1, 0.6).At(4, 1.8, 25).Paired()) },

		"v_axe": axeView, "v_shot": shotgunView, "v_shot2": doubleShotgunView, "v_nail": nailgunView, "v_nail2": superNailgunView,
		"v_rock": grenadeLauncherView, "v_rock2": rocketLauncherView, "v_light": thunderboltView,
		// Stock logic has no pick-up for the first shotgun; the status bar draws its icon from this one.
		"g_shot1": shotgun().pickup, "g_shot": doubleShotgun().pickup, "g_nail": nailgun().pickup, "g_nail2": superNailgun().pickup,
		"g_rock": grenadeLauncher().pickup, "g_rock2": rocketLauncher().pickup, "g_light": thunderbolt().pickup,

		"armor": armor, "backpack": backpack, "quaddama": quad, "invulner": ward, "invisibl": shadowRing, "suit": suit,
		"w_s_key": silverKey(8), "m_s_key": silverKey(3), "b_s_key": silverKey(4),
		"w_g_key": goldKey(8), "m_g_key": goldKey(3), "b_g_key": goldKey(4),
		"end1": sigil(6, fire), "end2": sigil(4, rig.Teal), "end3": sigil(5, rig.Ruby), "end4": sigil(8, rig.Ice),

		"grenade": grenade, "missile": rocket,
		"spike":   func() rig.Model { return nail(steel(), 1) },
		"s_spike": func() rig.Model { return nail(brass(), 1.3) },
		"laser":   func() rig.Model { return flying(0, lathe(5, glow(fire, 0.85), -12, 0, 5, 1.4, 8, 0)) },
		"lavaball": func() rig.Model {
			return flying(mdl.TrailRocket, ball(8, cracked(4, 0.2, matte(palette.Blood, 0.4)), 6, 6, 6))
		},
		"teleport": func() rig.Model {
			return flying(0, ball(8, cracked(5, 0.08, iron()), 8, 8, 8), spike(brass(), 2, 15).Around(6))
		},
		"bolt": bolt(rig.Ice, 1.4), "bolt2": bolt(rig.Ice, 0.9), "bolt3": bolt(rig.Teal, 2.6), "beam": bolt(rig.Teal, 0.6),
		"flame": torch, "flame2": func() rig.Model { return fireOn(nil, 1.1, 2.2) },
	}
}

// Bake returns one model, such as "ogre".
func Bake(name string) (*mdl.File, error) {
	design, ok := designs()[name]
	if !ok {
		return nil, fmt.Errorf("the built-in game has no model %q", name)
	}
	return design().Bake(), nil
}

// Files returns every model and sprite, by its path in the game.
func Files() (map[string][]byte, error) {
	files := map[string][]byte{
		"progs/s_explod.spr": sprite(72, 6, explosion),
		"progs/s_bubble.spr": sprite(12, 2, bubble),
		"progs/s_light.spr":  sprite(24, 1, globe),
	}
	for name, design := range designs() {
		files["progs/"+name+".mdl"] = design().Bake().Encode()
	}
	return files, nil
}
