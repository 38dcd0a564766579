// Package logic is the rules of Quake, in QuakeGo: what the built-in game runs
// on, and a base for mods. The engine supplies space, physics and a network;
// all that makes them a game is here.
//
//	qcmod build game/logic -o progs.dat
//
// It uses the stock class names, keys, models, sounds and frame numbers, so
// maps and models made for Quake work with it, in any Quake engine. Its
// counterpart is id Software's QuakeC.
//
// # Reading it
//
// Each package uses only those above it.
//
//	fx       sounds, sparks, gore and bubbles
//	level    the keys that classes share, and how one entity sets off another
//	combat   damage, armour, blasts and missiles
//	episode  exits, the tally, the story and the limits of a match
//	player   movement, weapons, power-ups, death and the score
//	item     everything that can be picked up
//	mover    doors, buttons, lifts and trains
//	trigger  tripwires, teleporters, winds and traps
//	scenery  lights, ambient sounds and walls
//	monster  the fifteen monsters
//
// # Differences from id's game
//
// Damage, timing and positions are those of version 1.01, and bench/logic
// compares them tick by tick. These differences are deliberate.
//
// Additions:
//   - Every message, obituary and story is in other words.
//   - A trigger_changelevel with a "finale" key ends the game with that text.
//   - Impulse 12 chooses the previous weapon, and with teamplay 2 killing a
//     friend costs a frag, as in later versions. Impulse 11 is a cheat like the others.
//   - Items respawn in every deathmatch mode but 2.
//
// For mappers:
//   - An entity may have both a killtarget and a target. A monster may have a killtarget alone.
//   - A train or a patrol stops at a path_corner that has no target. Only a path_corner starts a patrol.
//   - A weapon or key that stays in co-op fires its targets, once.
//   - The one who shoots or unlocks a door is who its targets are used by.
//   - A door never joins a secret door or a door that is already in a group.
//     A key opens, and use silences the message of, a whole group.
//   - A trigger_hurt is not switched off for good by a teleport or a respawn.
//   - A "sounds" or "worldtype" out of range gets the default, and an explosive box with no floor stays.
//   - Doors, lifts, trains and lava keep their class names. There is no misc_noisemaker or noclass.
//
// In play:
//   - A fish counts as one monster, not two.
//   - Lightning hurts only what is in the beam, and lifts nobody. The axe and
//     the lightning gun follow the view when the player is waist-deep.
//   - A player who is killed by a discharge stays dead, and drops no cells.
//   - A box of cells is left for later by a player who has 100. A new player has none.
//   - Nobody fires, or can use the kill command, during an intermission.
//   - What a monster does never depends on which entity thought before it.
//     In id's game that moves the zombie's throw, the shambler's gore, a stride
//     of the ogre's, the scrag's flight and the hell knight's charge.
//   - Missiles do not pass through a shambler that has cast lightning.
//
// In looks and sound:
//   - Blood drifts in other directions, an explosion's fireball never falls,
//     thrown flesh and pods tumble from another angle, and picking up
//     ammunition skips no frame of a run.
//   - An unlocking and a power-up are heard on the item channel, where a door
//     or a cry does not cut them off, and a hell knight's mutter fades like the others'.
//   - The timers of a drowned player's breath and of the finale are removed when done.
//   - The cvar temp1 does not choose a player's death.
package logic
