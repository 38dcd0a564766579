//go:build linux

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// A sitting is the real program in a real window, and someone at its keyboard and mouse.
type sitting struct {
	*testenv.Display
	t      *testing.T
	dir    string // the user directory, which also holds what was printed and heard
	read   int    // how much of what was printed has been looked at
	exited chan error
}

func TestAPlayerGoesFromTheMenuThroughAGameInARealWindow(t *testing.T) {
	program := filepath.Join(t.TempDir(), "temblor")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, system := range []string{"X11", "Wayland"} {
		for _, renderer := range []string{"gpu", "soft"} {
			t.Run(system+"/"+renderer, func(t *testing.T) { sitDown(t, program, system, renderer).play() })
		}
	}
	t.Run("alerts", func(t *testing.T) { readAlerts(t, program) })
}

// readAlerts has the program fail as it starts and as it quits. Each time it must leave words on the screen until a key is pressed.
func readAlerts(t *testing.T, program string) {
	const quit = "-builtin -nosound -window -width 640 -height 240 +wait +quit"
	for name, c := range map[string]struct {
		file, flags, says string
		status            int
	}{
		"pak":         {"id1/pak0.pak", "-basedir .", "pak0.pak", 1},
		"palette":     {"id1/gfx/palette.lmp", "-basedir .", "palette.lmp", 1},
		"config-soft": {"user/builtin", "-renderer soft " + quit, "the settings were not kept", 0},
		"config-gpu":  {"user/builtin", "-renderer gpu " + quit, "the settings were not kept", 0},
	} {
		s := &sitting{Display: testenv.Xvfb(t, 720, 240), t: t, dir: t.TempDir(), exited: make(chan error, 1)}
		s.write(c.file, "not what it should be")
		var printed bytes.Buffer
		cmd := exec.CommandContext(t.Context(), program, strings.Fields("-userdir user -noudp "+c.flags)...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, &printed, &printed
		s.check(cmd.Start())
		go func() { s.exited <- cmd.Wait() }()
		testenv.Await(t, "the alert of the "+name, func() bool {
			picture, white, black := s.Screenshot(), 0, 0
			for pixel := range slices.Chunk(picture.Pix, 4) {
				switch string(pixel[:3]) {
				case "\xff\xff\xff":
					white++
				case "\x00\x00\x00":
					black++
				}
			}
			return white > 500 && black > 720*240*3/4 && white+black == 720*240 // the bare desktop is half white
		})
		s.keep("alert-"+name, s.Screenshot())
		if len(s.exited) > 0 {
			t.Fatalf("%s: it did not wait:\n%s", name, &printed)
		}
		s.Do("mousemove", "10", "10", "mousemove", "20", "20")
		testenv.Await(t, "a key to close it", func() bool { s.Do("key", "space"); return len(s.exited) > 0 })
		if cmd.ProcessState.ExitCode() != c.status || !strings.Contains(printed.String(), c.says) {
			t.Errorf("%s: %v:\n%s", name, cmd.ProcessState, &printed)
		}
	}
}

func (s *sitting) play() {
	t := s.t
	s.expect(`ready`)
	s.Do("mousemove", "10", "10", "mousemove", "20", "20") // over the window, and off the menu
	testenv.Await(t, "the window to take keys", func() bool { s.Do("key", "F8"); return strings.Contains(s.printed(), "listening") })
	menu := s.look("1-menu", nil)
	s.Do("key", "Return", "Return") // Single Player, New Game
	start := s.awaitPlayer("a new game", func(p playerState) bool { return p.level == "start" && p.onGround })
	level := s.look("2-new-game", menu)

	s.Do("keydown", "w")
	s.awaitPlayer("a walk", func(p playerState) bool { return p.origin.Sub(start.origin).Length() > 32 })
	s.Do("keyup", "w")
	walked := s.awaitPlayer("a halt", func(p playerState) bool { return p.still })
	sin, cos := math.Sincos(float64(start.yaw) * math.Pi / 180)
	if way, _ := walked.origin.Sub(start.origin).Normalize(); way.Dot(geom.Vec3{float32(cos), float32(sin), 0}) < 0.7 {
		t.Errorf("facing %v degrees, W led from %v to %v", start.yaw, start.origin, walked.origin)
	}

	// 100 counts * sensitivity 3 * m_yaw 0.022 is 6.6 degrees to the right.
	s.Do(slices.Repeat([]string{"mousemove_relative", "20", "0"}, 5)...)
	s.awaitPlayer("a turn", func(p playerState) bool {
		return math.Abs(math.Remainder(float64(walked.yaw-p.yaw-6.6), 360)) < 0.2
	})

	s.Do("mousedown", "1")
	s.awaitPlayer("a shot", func(p playerState) bool { return p.ammo < start.ammo })
	s.Do("mouseup", "1")
	s.look("3-shot", level)

	saved := s.awaitPlayer("a halt", func(p playerState) bool { return p.still && !p.firing })
	s.Do("key", "F2")
	s.look("4-save", nil)
	s.Do("key", "Return")
	s.expect(`Saved s0.sav`)
	s.Do("keydown", "s")
	s.awaitPlayer("a step back", func(p playerState) bool { return p.origin.Sub(saved.origin).Length() > 16 })
	s.Do("keyup", "s", "key", "F3")
	s.settle()
	s.Do("key", "Return")
	s.expect(`Loading game from s0.sav`)
	s.awaitPlayer("the saved game", func(p playerState) bool {
		return p.origin.Sub(saved.origin).Length() < 0.2 && p.ammo == saved.ammo
	})
	loaded := s.look("5-loaded", nil)

	s.Do("key", "grave")
	s.settle()
	s.enter("maps; echo no more")
	levels := strings.Fields(s.expect(`(?m)((?:^   \S+\n)+)no more`)[1])
	levels = slices.DeleteFunc(levels, func(name string) bool { return name == "start" || strings.HasPrefix(name, "b_") })
	s.look("6-console", loaded)
	s.enter("changelevel " + levels[0])
	s.awaitPlayer("the next level", func(p playerState) bool { return p.level == levels[0] && p.onGround })
	s.look("7-next-level", loaded)

	s.Do("key", "Escape")
	s.settle()
	s.Do("key", "Up", "Return", "y") // Quit, yes
	s.checkExit()
}

// sitDown starts the program on the built-in game, or on LibreQuake with the progs.dat that TEMBLOR_PROGS names.
func sitDown(t *testing.T, program, system, renderer string) *sitting {
	s := &sitting{Display: testenv.Xvfb(t, 480, 360), t: t, dir: t.TempDir(), exited: make(chan error, 1)}
	args := []string{"-renderer", renderer, "-userdir", s.dir, "-width", "480", "-height", "360", "-window", "-noudp", "+exec", "sitting.cfg"}
	if system == "Wayland" {
		s.Weston()
		args[slices.Index(args, "-window")] = "-fullscreen"
	}
	game := "id1"
	if path := os.Getenv("TEMBLOR_PROGS"); path != "" {
		progs, err := os.ReadFile(path)
		s.check(err)
		s.write("id1/progs.dat", string(progs))
		args = append(args, "-basedir", testenv.LibreQuake(t))
	} else {
		game, args = "builtin", append(args, "-builtin")
	}
	s.write(game+"/sitting.cfg", `
		bind F7 "edict 0; edict 1; echo end of report"
		bind F8 "echo listening"
		host_maxfps 30
		con_notifytime 0
		echo ready
	`)
	s.write("alsa.conf", fmt.Sprintf(`pcm.default { type file; file %q; slave.pcm { type null } }`, s.path("heard")))

	printed, err := os.Create(s.path("printed"))
	s.check(err)
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "PULSE_SERVER=unix:"+s.path("none"), "ALSA_CONFIG_PATH="+s.path("alsa.conf"))
	cmd.Stdout, cmd.Stderr = printed, printed
	s.check(cmd.Start())
	go func() { s.exited <- cmd.Wait(); close(s.exited) }()
	t.Cleanup(func() {
		if text := s.printed(); t.Failed() {
			s.keep("failure", s.Screenshot())
			t.Logf("the last that it printed:\n%s", text[max(len(text)-3000, 0):])
			if cmd.Process.Signal(syscall.SIGQUIT) == nil {
				<-s.exited
				t.Logf("what it was doing:\n%s", s.printed()[len(text):])
			}
		}
		_ = cmd.Process.Kill() // it has quit, unless the test failed
		<-s.exited
		s.check(printed.Close())
	})
	return s
}

func (s *sitting) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *sitting) path(name string) string { return filepath.Join(s.dir, name) }

func (s *sitting) write(name, text string) {
	s.check(os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
	s.check(os.WriteFile(s.path(name), []byte(text), 0o644))
}

func (s *sitting) printed() string {
	text, err := os.ReadFile(s.path("printed"))
	s.check(err)
	return string(text)
}

// expect waits for new text that matches a pattern, and returns the match and its groups.
func (s *sitting) expect(pattern string) (match []string) {
	s.t.Helper()
	re := regexp.MustCompile(pattern)
	testenv.Await(s.t, "the console to say "+pattern, func() bool {
		ended, text := len(s.exited) > 0, s.printed()[s.read:]
		if match = re.FindStringSubmatch(text); match != nil {
			s.read += re.FindStringIndex(text)[1]
		} else if ended {
			s.t.Fatalf("the program ended before it said %s: %v", pattern, <-s.exited)
		}
		return match != nil
	})
	return match
}

// settle returns when the commands of all earlier keys have run, with the server's report on the player.
func (s *sitting) settle() (report string) {
	s.t.Helper()
	s.Do("key", "F7")
	return s.expect(`(?s).*?end of report`)[0]
}

func (s *sitting) enter(line string) {
	s.Do("type", line)
	s.Do("key", "Return")
}

type playerState struct {
	level                   string
	origin                  geom.Vec3
	yaw, ammo               float32
	still, onGround, firing bool
}

func (s *sitting) awaitPlayer(what string, done func(playerState) bool) (p playerState) {
	s.t.Helper()
	testenv.Await(s.t, what, func() bool {
		fields := map[string]string{} // those that are zero are not listed
		world, player, _ := strings.Cut(s.settle(), "EDICT 1:")
		_, level, _ := strings.Cut(world, " maps/")
		level, _, _ = strings.Cut(level, ".bsp")
		for line := range strings.Lines(player) {
			name, value, _ := strings.Cut(line, " ")
			fields[name] = strings.Trim(value, " '\n")
		}
		numbers := func(name string) (v geom.Vec3) { _, _ = fmt.Sscan(fields[name], &v[0], &v[1], &v[2]); return v }
		const onGround = 512
		p = playerState{
			level: level, origin: numbers("origin"), yaw: numbers("v_angle")[1], ammo: numbers("currentammo")[0],
			still: numbers("velocity") == geom.Vec3{}, onGround: int(numbers("flags")[0])&onGround != 0, firing: fields["button0"] != "",
		}
		return fields["classname"] == "player" && done(p)
	})
	return p
}

// look lets the screen catch up with the game. It must then hold a picture, a
// quarter of which differs from any earlier one that is given.
func (s *sitting) look(name string, earlier *image.RGBA) (picture *image.RGBA) {
	s.t.Helper()
	for range 5 {
		s.settle()
	}
	testenv.Await(s.t, "the picture of "+name, func() bool {
		picture = s.Screenshot()
		colours, changed := map[[4]byte]bool{}, 0
		for i := 0; i < len(picture.Pix); i += 4 {
			colours[[4]byte(picture.Pix[i:])] = true
			if earlier == nil || [4]byte(earlier.Pix[i:]) != [4]byte(picture.Pix[i:]) {
				changed += 4
			}
		}
		return len(colours) > 30 && changed > len(picture.Pix)/4
	})
	s.keep(name, picture)
	return picture
}

// keep saves a picture where `go test -artifacts` leaves it.
func (s *sitting) keep(name string, picture image.Image) {
	var file bytes.Buffer
	s.check(png.Encode(&file, picture))
	s.check(os.WriteFile(filepath.Join(s.t.ArtifactDir(), name+".png"), file.Bytes(), 0o644))
}

func (s *sitting) checkExit() {
	testenv.Await(s.t, "the program to quit", func() bool { return len(s.exited) > 0 })
	s.check(<-s.exited)
	if strings.Contains(s.printed(), "Error:") {
		s.t.Error("there was an error on the way")
	}
	if !strings.Contains(s.printed(), "Sound: ALSA") {
		testenv.Missing(s.t, "libasound.so.2 (Debian package libasound2), to check the sound")
	}
	if heard, err := os.ReadFile(s.path("heard")); len(bytes.Trim(heard, "\x00")) == 0 {
		s.t.Errorf("the sound device got only silence: %v", err)
	}
}
