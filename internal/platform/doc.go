// Package platform is where the engine meets the operating system: a window,
// keyboard, mouse and gamepads, a sound device, and the places where files are kept.
//
// Systems disagree about all of these, and the rest of the engine should not
// know. So input becomes a queue of small plain events that the host drains
// once a frame, keys get the numbers and names that Quake configs have always
// used, and a sound device is something that asks for samples.
// Its counterparts in the C engine are in_sdl.c, gl_vidsdl.c, snd_sdl.c and sys_sdl_*.c.
package platform
