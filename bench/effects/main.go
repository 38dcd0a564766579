// Effects measures what materials and post-processing cost on a GPU, in the
// built-in game, looking over lava. Each setting is timed in turn with the plain
// frame, and each figure is the median of its rounds. Then a program is edited
// during play, to show whether a frame waits for it, and a thousand times over,
// to show what that does to memory.
//
//	go run ./bench/effects
package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/proc"
	"github.com/temblor-engine/temblor/bench/internal/report"
	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/host"
)

const (
	plain = "r_haze 0; r_bloom 0; r_ssao 0; r_crt 0"
	view  = "host_framerate 0.0139; r_norefresh 1; con_notifytime 0; gamma 1; contrast 1; map start"
	place = "god; noclip; setpos 125 -216 24 24 0 0"
)

func main() {
	width, height := flag.Int("width", 1920, "of the picture"), flag.Int("height", 1080, "of the picture")
	frames, rounds := flag.Int("frames", 300, "`number` of frames in a round"), flag.Int("rounds", 5, "`number` of rounds")
	edits := flag.Int("edits", 1000, "`number` of edits")
	flag.Parse()
	var err error
	if *rounds > 0 {
		err = withEngine(*width, *height, func(e *engine) error { return errors.Join(e.costs(*frames, *rounds), e.stalls(*frames, *rounds)) })
	}
	if err == nil && *edits > 0 {
		err = withEngine(320, 200, func(e *engine) error { return e.edits(*edits) })
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "effects:", err)
		os.Exit(1)
	}
}

type engine struct {
	*host.Host
	dir string // its game's, among the user's files

	mu       sync.Mutex
	renderer string
	trouble  error
}

// Write keeps, of all that the engine prints, its renderer's name and its first complaint.
func (e *engine) Write(p []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	line := strings.TrimSpace(string(p))
	if name, ok := strings.CutPrefix(line, "Renderer: "); ok {
		e.renderer = name
	} else if e.trouble == nil && (strings.Contains(line, "Warning") || strings.Contains(line, "Unknown command")) {
		e.trouble = errors.New(line)
	}
	return len(p), nil
}

func withEngine(width, height int, job func(*engine) error) error {
	user, err := os.MkdirTemp("", "temblor-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(user)
	o, err := host.ParseArgs([]string{"-builtin", "-userdir", user, "-headless", "-renderer", "gpu", "-width", strconv.Itoa(width), "-height", strconv.Itoa(height)})
	if err != nil {
		return err
	}
	e := &engine{dir: filepath.Join(user, "builtin")}
	if e.Host, err = host.New(o, e); err != nil {
		return err
	}
	e.Start(nil)
	e.run(view, 100)
	e.run(place, 10)
	e.run("r_norefresh 0; screenshot ready.tga", 1)
	fmt.Printf("%s, %dx%d\n\n", e.renderer, width, height)
	return errors.Join(job(e), e.Close(), e.trouble)
}

func (e *engine) run(commands string, frames int) {
	e.Console.Append(commands + "\n")
	for range frames {
		e.Frame(host.TickSeconds)
	}
}

func (e *engine) costs(frames, rounds int) error {
	const inFlight = 20 // frames, after which the queue is as full as it will be at the end
	settings := []string{"", "r_haze 1", "r_bloom 1", "r_ssao 1", "r_crt 1", "r_haze 1; r_bloom 1; r_ssao 1; r_crt 1"}
	for _, setting := range settings {
		e.run(plain+";"+setting+"; screenshot ready.tga", 1) // which waits for the programs
	}
	times := make([][]float64, len(settings))
	for range rounds {
		for i, setting := range settings {
			e.run(plain+";"+setting, min(inFlight, frames))
			start := time.Now()
			e.run("", frames)
			times[i] = append(times[i], time.Since(start).Seconds()*1000/float64(frames))
		}
	}
	fmt.Println("| Setting | Frame, ms | Cost, ms | Times the plain frame |\n| --- | --- | --- | --- |")
	for i, setting := range settings {
		if setting == "" {
			setting = "plain"
		}
		with, without := report.Median(times[i]), report.Median(times[0])
		fmt.Printf("| %s | %.2f | %.2f | %.2f |\n", setting, with, with-without, with/without)
	}
	fmt.Println()
	return nil
}

// edit saves a haze that no compiler has seen, even in an earlier run, and has it reloaded.
func (e *engine) edit() error {
	folder := filepath.Join(e.dir, "glprogs")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	source := fmt.Sprintf(`uniform sampler2D scene; uniform vec4 view; varying float heat;
		void main() { gl_FragColor = texture2D(scene, gl_FragCoord.xy * view.zw + heat * %.9f); }`, rand.Float64()/100)
	e.Console.Append("reloadGLSLprograms\n")
	return atomicfile.Write(filepath.Join(folder, "haze.frag"), []byte(source))
}

// stalls compares the longest frame of a round that begins with an edit, and of one that does not.
func (e *engine) stalls(frames, rounds int) error {
	e.run(plain+"; r_haze 1", frames)
	var longest [2][]float64
	for round := range 2 * rounds {
		if round%2 == 1 {
			if err := e.edit(); err != nil {
				return err
			}
		}
		var most time.Duration
		for range frames {
			start := time.Now()
			e.Frame(host.TickSeconds)
			most = max(most, time.Since(start))
		}
		longest[round%2] = append(longest[round%2], most.Seconds()*1000)
	}
	fmt.Printf("The longest of %d frames takes %.2f ms after an edit, and %.2f ms with none.\n\n", frames, report.Median(longest[1]), report.Median(longest[0]))
	return nil
}

func (e *engine) edits(count int) error {
	fmt.Println("| Edits | Go heap, MB | Resident, MB | Edit to picture, ms |\n| --- | --- | --- | --- |")
	step, start := max(count/5, 1), time.Now()
	for i := 1; i <= count; i++ {
		if err := e.edit(); err != nil {
			return err
		}
		if e.run("screenshot edited.tga", 1); i%step != 0 {
			continue
		}
		each := time.Since(start).Seconds() * 1000 / float64(step)
		debug.FreeOSMemory()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		fmt.Printf("| %d | %.1f | %.1f | %.1f |\n", i, float64(stats.HeapAlloc)/1e6, proc.ResidentMB(os.Getpid())*(1<<20)/1e6, each)
		start = time.Now()
	}
	return nil
}
