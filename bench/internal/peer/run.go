package peer

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/proc"
	"github.com/temblor-engine/temblor/internal/format/pak"
	"github.com/temblor-engine/temblor/internal/parity"
)

// Engine is a program that plays Quake. It draws offscreen and presents nothing.
type Engine struct {
	Name, Program string
	IsPeer        bool

	dir        string
	flags, env []string
}

// Job is one launch.
type Job struct {
	Width, Height int
	Script        string // console commands, run after the game's own settings
	// Until, if set, is the output after which a C engine is asked to quit.
	// Otherwise every engine quits at the end of the script.
	Until  *regexp.Regexp
	Files  map[string][]byte // added to the game's
	Env    []string
	Stamps bool // fill in Line.Frames
}

// Result is what a launch left.
type Result struct {
	Output  string
	Lines   []Line
	Started time.Time
	PeakMB  float64 // resident memory
	game    string  // where it wrote
}

// The preamble gives every engine the same settings, whatever its defaults. Ironwail's
// own pak hides the game's default.cfg, which in LibreQuake raises the weapon.
const preamble = `vid_vsync 0; vid_fsaa 0; gl_texture_anisotropy 1; gl_texturemode GL_NEAREST_MIPMAP_LINEAR
gamma 1; contrast 1; r_viewmodel_quake 0; viewsize 100; scr_crosshairscale 1; scr_sbarscale 1; scr_sbaralpha 0.75; host_maxfps 1000; scr_conspeed 1000000000
alias wait10 "wait;wait;wait;wait;wait;wait;wait;wait;wait;wait"
`

// Wait returns the commands that let so many ticks pass.
func Wait(ticks int) string {
	return strings.Repeat("wait10\n", ticks/10) + strings.Repeat("wait\n", ticks%10)
}

// StepDemo returns the commands that start a demo, after which each wait is one of its messages.
func (e *Engine) StepDemo(name string) string {
	if e.IsPeer {
		return "timedemo " + name + "\nwait\n" // it reads nothing in the first frame
	}
	return "timedemo " + name + "\n"
}

// Screenshot returns the commands that save a png or tga picture for Result.Screenshot to find.
func (e *Engine) Screenshot(name, format string) string {
	if e.IsPeer {
		return fmt.Sprintf("cl_screenshotname %s-shot\nscreenshot %s\n", name, format)
	}
	return fmt.Sprintf("screenshot %s-shot.%s\n", name, format)
}

// Screenshot returns the path of a picture that the script saved.
func (r *Result) Screenshot(name string) (string, error) {
	found, err := filepath.Glob(filepath.Join(r.game, name+"-shot*"))
	if err != nil || len(found) != 1 {
		return "", fmt.Errorf("no screenshot %s; the output was:\n%s", name, r.Output)
	}
	return found[0], nil
}

// Picture reads a screenshot that the script saved.
func (r *Result) Picture(name string) (*image.RGBA, error) {
	path, err := r.Screenshot(name)
	if err != nil {
		return nil, err
	}
	return parity.LoadPicture(path)
}

// install makes a fresh game folder, so that no run sees another's settings.
func (e *Engine) install(job Job) (game string, err error) {
	base, err := os.MkdirTemp(e.dir, e.Name)
	if err != nil {
		return "", err
	}
	game, script := filepath.Join(base, "id1"), preamble+job.Script+"\n"
	if job.Until == nil && e.IsPeer {
		script += "toggleconsole\n" // or quit asks first
	}
	if job.Until == nil {
		script += "quit\n"
	}
	if len(job.Files) > 0 {
		var archive []byte
		if archive, err = pak.Encode(job.Files); err != nil {
			return "", err
		}
		err = errors.Join(os.Mkdir(game, 0o700), os.WriteFile(filepath.Join(game, "pak1.pak"), archive, 0o600))
	}
	return game, errors.Join(
		err,
		os.MkdirAll(game, 0o700),
		os.Link(filepath.Join(e.dir, "pak0.pak"), filepath.Join(game, "pak0.pak")),
		os.WriteFile(filepath.Join(game, "config.cfg"), []byte("vid_vsync \"0\"\nvid_fsaa \"0\"\n"), 0o600),
		os.WriteFile(filepath.Join(game, "autoexec.cfg"), []byte(script), 0o600),
	)
}

// Run launches the engine and waits for it to end.
func (e *Engine) Run(job Job) (*Result, error) {
	game, err := e.install(job)
	if err != nil {
		return nil, err
	}
	base := filepath.Dir(game)
	args := slices.Concat(e.flags, []string{"-basedir", base, "-nosound", "-noudp", "-width", strconv.Itoa(job.Width), "-height", strconv.Itoa(job.Height)})
	env := slices.Concat(os.Environ(), e.env, job.Env)
	if e.IsPeer {
		env, game = append(env, "HOME="+base), filepath.Join(base, "."+e.Name, "id1")
	} else {
		args = append(args, "-userdir", base)
	}
	ctx, askToQuit := context.WithTimeout(context.Background(), 10*time.Minute)
	defer askToQuit()
	output := transcript{onLine: func(text string) {
		if e.IsPeer && job.Until != nil && job.Until.MatchString(text) {
			askToQuit()
		}
	}}
	if job.Stamps && e.IsPeer {
		env, output.stamp = append(env, "STAMP_FRAMES=1"), regexp.MustCompile(`<\d+>`)
	}
	cmd := exec.CommandContext(ctx, e.Program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = base, env, &output, &output
	// SDL takes this signal as a request to close the window, so queued frames finish.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 10*time.Second

	r := &Result{game: game, Started: time.Now()}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	r.PeakMB, err = proc.Await(cmd)
	if r.Output, r.Lines = output.String(), output.lines; err != nil && !errors.Is(err, context.Canceled) {
		return nil, fmt.Errorf("%s: %w\n%s", e.Name, err, r.Output)
	}
	if strings.Contains(r.Output, "opening the GPU again") { // or the software renderer's figures could pass for the GPU's
		return nil, fmt.Errorf("%s: the GPU failed:\n%s", e.Name, r.Output)
	}
	return r, nil
}
