package main

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/peer"
)

// A session is one launch, and the pictures taken in it.
type session struct {
	name, start, demo string
	shots             []shot
	optional          bool
}

// named renames a session, and drops the first shot, which another session has.
func (s session) named(name string) session {
	s.shots[1].commands = s.shots[0].commands + s.shots[1].commands
	s.name, s.shots = name, s.shots[1:]
	return s
}

func (s session) onRequest() session {
	s.optional = true
	return s
}

// A shot is taken after its commands.
type shot struct{ name, commands string }

// The tiny tick holds the clock at a level's first instant.
const still = `host_maxfps 72; host_framerate 0.00001; deathmatch 0; coop 0; skill 0; viewsize 120; crosshair 0
r_drawviewmodel 0; r_particles 0; gl_polyblend 0; con_notifytime -1; scr_centertime 0; fov 90; fov_adapt 1
cl_bob 0; cl_rollangle 0; v_idlescale 0; gamma 1; contrast 1; r_scale 1; r_softemu 0; r_dither 0; r_lerplightstyles 0
gl_fullbrights 1; r_waterwarp 0; r_wateralpha 1; r_slimealpha 1; r_lavaalpha 1; r_telealpha 1
`

// level returns a session whose shots each change the last one's place or settings. The first is named for the map.
func level(name, position string, others ...shot) session {
	s := session{name: name, start: still + "map " + name + "\n" + peer.Wait(30)}
	for _, o := range append([]shot{{commands: "setpos " + position}}, others...) {
		s.shots = append(s.shots, shot{strings.TrimSuffix(name+"."+o.name, "."), o.commands + "\n" + peer.Wait(10)})
	}
	return s
}

// demo returns a session that stops at some frames of a demo, with the weapon, status bar and effects on.
// The flash of a pick-up is off: in Ironwail it would wait behind our script.
// Particles, and the radius of a muzzle flash, are random in both engines.
func demo(name, settings string, frames ...int) session {
	s := session{name: name, start: "host_maxfps 72; host_framerate 0.0138889; con_notifytime -1; crosshair 1; gl_cshiftpercent_bonus 0; " + settings + "\n"}
	s.demo = name
	last := 0
	for _, frame := range frames {
		const settle = 10 // frames at full size; a small view gets through the others faster
		s.shots = append(s.shots, shot{fmt.Sprintf("%s.%d", name, frame), "viewsize 30\n" + peer.Wait(frame-last-settle) + "viewsize 100\n" + peer.Wait(settle)})
		last = frame
	}
	return s
}

func sessions() []session {
	return []session{
		level("start", "-1100 -600 30 -11.25 337.5 0",
			shot{"behind", "setpos -1100 -600 30 0 180 0"},
			shot{"linear", "setpos -1100 -600 30 -11.25 337.5 0; gl_texturemode GL_LINEAR_MIPMAP_LINEAR"},
			shot{"lightmap", "gl_texturemode GL_NEAREST_MIPMAP_LINEAR; r_lightmap 1"},
			shot{"fullbright", "r_lightmap 0; r_fullbright 1"},
			shot{"player", "r_fullbright 0; color 4 13; chase_active 1; chase_back 60"},
			shot{"rocket", "chase_active 0; god; host_framerate 0.02; impulse 9; wait; wait; impulse 7; wait; wait; +attack; wait; wait; -attack\n" + peer.Wait(20)}),
		level("lq_e0m1", "416 1488 56 -5.625 286.875 0",
			shot{"sky", "setpos 416 1488 56 -45 90 0"},
			shot{"skybox", "sky sqk"},
			shot{"gamma", "setpos 416 1488 56 0 225 0; gamma 0.8; contrast 1.2; r_dither 1"}),
		level("lq_e1m1", "-1325 -1328 264 22.5 45 0",
			shot{"behind", "setpos -1325 -1328 264 0 225 0"},
			shot{"crisp", "setpos -1325 -1328 264 22.5 45 0; gl_texture_anisotropy 8"},
			shot{"anisotropic", "gl_texturemode GL_LINEAR_MIPMAP_LINEAR"}),
		level("lq_e1m2", "-497 -433 -18 0 45 0",
			shot{"weighted", "setpos -497 -433 -18 33.75 45 0; r_wateralpha 0.5; r_oit 1"},
			shot{"sorted", "r_oit 0"},
			shot{"underwater", "setpos -460 -400 -125 -11.25 45 0; r_oit 1; r_waterwarp 1; gl_polyblend 1"}),
		level("lq_e1m5", "-1216 -240 56 0 90 0",
			shot{"behind", "setpos -1216 -240 56 0 270 0"},
			shot{"direct", "r_oit 0"}), // the same, without Ironwail's 10-bit buffer
		level("lqdm3", "-1936 720 -40 0 337.5 0",
			shot{"weapon", "setpos -1936 720 -40 0 45 0; r_drawviewmodel 1; viewsize 100; crosshair 1"}),
		level("lq_e1m1", "-1325 -1328 264 22.5 45 0",
			shot{"fine", "r_dither 1; r_softemu 1"},
			shot{"coarse", "r_softemu 2"},
			shot{"banded", "r_softemu 3"},
			shot{"scaled", "r_softemu 0; r_scale 2"}).named("palette"),
		// These two are only run if -only names them, since -data must have them: see docs/content.md.
		level("generated", "-3750 -3750 110 10 45 0", shot{"unlit", "r_debug_passes 1; wait; wait; r_dynamic 0"}).onRequest(),
		level("unvised", "-3750 -3750 110 10 45 0", shot{"unlit", "r_debug_passes 1; wait; wait; r_dynamic 0"},
			shot{"above", "setpos -3840 -3840 2500 33.75 45 0"}).onRequest(),
		demo("demo1", "", 100, 300, 500, 700, 900),
		demo("demo2", "r_wateralpha 0.5; r_particles 1", 150, 400, 650),
		demo("demo3", "", 200, 500),
	}
}

func (s *session) script(e *peer.Engine) string {
	script := s.start
	if s.demo != "" {
		script += e.StepDemo(s.demo)
	}
	for _, shot := range s.shots {
		script += shot.commands + e.Screenshot(shot.name, "png")
	}
	return script
}
