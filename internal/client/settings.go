package client

import "github.com/temblor-engine/temblor/internal/console"

type settings struct {
	name, color, noLerp, showNet, demoSpeed *console.Var
	password, deltas, predict               *console.Var

	drawEntities, drawWeapon, particles, decals, waterWarp *console.Var
	lerpModels, lerpMove, noLerpList, noColors             *console.Var
	weaponOffset                                           [3]*console.Var
	chase, chaseBack, chaseUp, chaseRight                  *console.Var

	fullbright, lightmap, glow, overbrightModels, litWater           *console.Var
	drawWorld, nudgeBrushes, classicWeapon, showPosition, showCounts *console.Var
	orderIndependent, dither, clearColor                             *console.Var
}

const rigidModels = "progs/flame.mdl,progs/flame2.mdl,progs/braztall.mdl,progs/brazshrt.mdl,progs/longtrch.mdl," +
	"progs/flame_pyre.mdl,progs/v_saw.mdl,progs/v_xfist.mdl,progs/h2stuff/newfire.mdl"

func newSettings(con *console.Console) settings {
	const keep = console.Archive
	return settings{
		name:      con.AddVar("_cl_name", "player", keep, "The player's name; set it with the name command."),
		color:     con.AddVar("_cl_color", "0", keep, "The player's colours; set them with the color command."),
		password:  con.AddVar("password", "", console.Secret, "What to answer a server that asks for a password. It is proved, not sent."),
		deltas:    con.AddVar("cl_delta", "1", 0, "Ask a Temblor server for its denser updates, which prediction needs, from the next level on."),
		predict:   con.AddVar("cl_predict", "1", keep, "On a Temblor server, show the player's moves at once."),
		noLerp:    con.AddVar("cl_nolerp", "0", 0, "Show each message from the server as it is, without blending."),
		showNet:   con.AddVar("cl_shownet", "0", 0, "Print messages from the server: 1 their sizes, 2 their commands too."),
		demoSpeed: con.AddVar("cl_demospeed", "1", 0, "How fast demos play; 0 holds them still, and less plays them backwards."),

		drawEntities: con.AddVar("r_drawentities", "1", 0, "Draw entities as well as the world."),
		drawWeapon:   con.AddVar("r_drawviewmodel", "1", keep, "Draw the weapon in hand."),
		particles:    con.AddVar("r_particles", "2", keep, "Particles: 0 none, 1 round, 2 square."),
		decals:       con.AddVar("r_decals", "0", keep, "Let shots and explosions mark the walls."),
		waterWarp:    con.AddVar("r_waterwarp", "1", keep, "Under water: 0 nothing, 1 ripples, 2 a swaying field of view."),
		lerpModels:   con.AddVar("r_lerpmodels", "1", keep, "Blend models' poses: 0 never, 1 except flames and muzzle flashes, 2 always."),
		lerpMove:     con.AddVar("r_lerpmove", "1", keep, "Smooth monsters' steps."),
		noLerpList:   con.AddVar("r_nolerp_list", rigidModels, 0, "Models whose poses are not blended, with commas between."),
		noColors:     con.AddVar("gl_nocolors", "0", 0, "Draw players without their colours."),
		weaponOffset: [3]*console.Var{
			con.AddVar("cl_gun_x", "0", keep, "Move the weapon right."),
			con.AddVar("cl_gun_y", "0", keep, "Move the weapon up."),
			con.AddVar("cl_gun_z", "0", keep, "Move the weapon forwards."),
		},
		chase:      con.AddVar("chase_active", "0", 0, "Watch the player from behind."),
		chaseBack:  con.AddVar("chase_back", "100", 0, "How far behind the chase camera is."),
		chaseUp:    con.AddVar("chase_up", "16", 0, "How far above the chase camera is."),
		chaseRight: con.AddVar("chase_right", "0", 0, "How far to the right the chase camera is."),

		fullbright:       con.AddVar("r_fullbright", "0", 0, "In single player, ignore the lighting."),
		lightmap:         con.AddVar("r_lightmap", "0", 0, "In single player, show only the lighting."),
		glow:             con.AddVar("gl_fullbrights", "1", keep, "Let the palette's glowing colours shine in the dark."),
		overbrightModels: con.AddVar("gl_overbright_models", "1", keep, "Let models be lit past their skins' colours."),
		litWater:         con.AddVar("r_litwater", "1", 0, "Light liquids, on maps compiled for it."),
		orderIndependent: con.AddVar("r_oit", "1", keep, "Blend translucent things in any order; 0 sorts them instead."),
		dither:           con.AddVar("r_dither", "1.0", keep, "Strength of the noise that hides bands in fog and light."),
		drawWorld:        con.AddVar("r_drawworld", "1", 0, "In single player, draw the level as well as entities."),
		nudgeBrushes:     con.AddVar("gl_zfix", "1", keep, "Keep doors and lifts that are flush with a wall from flickering through it."),
		classicWeapon:    con.AddVar("r_viewmodel_quake", "0", keep, "Raise the weapon over the status bar, as id's engine did."),
		showPosition:     con.AddVar("r_pos", "0", 0, "Print the player's place in every frame."),
		showCounts:       con.AddVar("r_speeds", "0", 0, "Print how much is in every frame's view."),
		clearColor:       con.AddVar("r_clearcolor", "2", keep, "The palette colour of the void."),
	}
}
