package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/proc"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/platform"
)

// A GPU object can leak in two ways. If it is kept, so is its Go object, and the heap
// grows. If it is dropped, the validation layers name it when its device is closed.

// holdings are what the process has, once the collector has run.
type holdings struct{ bytes, objects, goroutines, files, cBytes, residentMB int }

func measure() holdings {
	runtime.GC() // the first empties pools and runs clean-ups
	debug.FreeOSMemory()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	h := holdings{bytes: int(m.HeapAlloc), objects: int(m.HeapObjects), goroutines: runtime.NumGoroutine()}
	// Only Linux has these. Elsewhere they stay 0.
	files, _ := os.ReadDir("/proc/self/fd")
	h.cBytes, _ = trimMalloc() // canWatch has tried it
	h.files, h.residentMB = len(files), int(proc.ResidentMB(os.Getpid()))
	return h
}

func (h holdings) String() string {
	return fmt.Sprintf("%d KB in %d objects, %d goroutines, %d files, %d KB from malloc, %d MB resident",
		h.bytes>>10, h.objects, h.goroutines, h.files, h.cBytes>>10, h.residentMB)
}

// grewFrom allows for what comes and goes, such as a frame in flight, but not for as much as an object each time round in a long run.
func (h holdings) grewFrom(before holdings) bool {
	return h.bytes > before.bytes+512<<10 || h.objects > before.objects+200 || h.goroutines > before.goroutines || h.files > before.files ||
		h.cBytes > before.cBytes+8<<20 || h.residentMB > before.residentMB+16
}

// complaints keeps what the validation layers say, and counts the GPU renderers that are opened.
type complaints struct {
	mu     sync.Mutex
	said   []error
	opened int
}

func (c *complaints) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if line := string(text); strings.HasPrefix(line, "Renderer:") && !strings.HasPrefix(line, "Renderer: software") {
		c.opened++
	} else if strings.HasPrefix(line, "Validation:") && len(c.said) < 5 {
		c.said = append(c.said, errors.New(line))
	}
	return len(text), nil
}

type stamina struct {
	*host.Host
	log complaints
}

func findLeaks(dir string, levels, restarts int) (report string, err error) {
	if err := canWatch(); err != nil {
		return "", err
	}
	s, err := begin(dir, "-renderer gpu -validate", nil)
	if err != nil {
		return "", err
	}
	if report, err = s.changeLevels(levels, "start", "e1m1", "e1m2", "dm1"); err != nil {
		return report, errors.Join(err, s.Close())
	}
	more, err := s.restartAndClose(restarts)
	return report + "\n" + more, err
}

// findLeaksInAWindow remakes a surface and its swapchain with each device.
func findLeaksInAWindow(dir string, restarts int) (report string, err error) {
	if err := canWatch(); err != nil {
		return "", err
	}
	err = platform.RunWindow(platform.WindowOptions{Title: "endure", Width: 320, Height: 200}, func(w *platform.Window) error {
		s, err := begin(dir, "-renderer gpu -validate -window -nosound", w)
		if err == nil {
			report, err = s.restartAndClose(restarts)
		}
		return err
	})
	return report, err
}

func (s *stamina) restartAndClose(times int) (string, error) {
	report, err := s.repeat("video restarts", times, 2, func(i int) string {
		// Only a change of adapter closes the device.
		return fmt.Sprintf("vid_width %d; vid_adapter %d; vid_restart", 320+i%2*80, 1-i%2)
	})
	if err = errors.Join(err, s.Close(), errors.Join(s.log.said...)); err == nil && s.log.opened <= times {
		err = fmt.Errorf("%d restarts opened only %d GPU renderers", times, s.log.opened)
	}
	return report, err
}

func begin(dir, flags string, w *platform.Window) (*stamina, error) {
	o, err := host.ParseArgs(engineFlags(dir, flags+" +sv_autosave 0 +map dm1"))
	if err != nil {
		return nil, err
	}
	o.Headless = w == nil
	stockGoroutines()
	s := &stamina{}
	if s.Host, err = host.New(o, &s.log); err != nil {
		return nil, err
	}
	s.Start(w)
	if err := s.do(""); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// stockGoroutines has more alive at once than the engine will. The runtime never frees their records, which would pass for a leak.
func stockGoroutines() {
	var all sync.WaitGroup
	for range 1000 {
		all.Go(func() { time.Sleep(50 * time.Millisecond) })
	}
	all.Wait()
}

func (s *stamina) changeLevels(times int, maps ...string) (string, error) {
	report, err := s.repeat("level changes", times, len(maps), func(i int) string { return "changelevel " + maps[i%len(maps)] })
	if entered := s.Client().LevelCount; err == nil && entered <= times {
		err = fmt.Errorf("%d changes entered only %d levels", times, entered)
	}
	return report, err
}

// canWatch reports what is missing to see the driver's memory and objects.
func canWatch() error {
	if _, err := trimMalloc(); err != nil {
		return err
	}
	device, err := gpudev.Open(gpudev.Options{Validate: true})
	if err != nil {
		return err
	}
	defer device.Close()
	if !device.Validating() {
		return errors.New("the Vulkan validation layers are not installed")
	}
	return nil
}

// repeat runs a script that comes back to where it was every period times. Two periods go first, to fill the caches.
func (s *stamina) repeat(what string, times, period int, script func(i int) string) (string, error) {
	var before holdings
	times = (times + period - 1) / period * period
	for i := range 2*period + times {
		if i == 2*period {
			before = s.settle()
		}
		if err := s.do(script(i)); err != nil {
			return "", err
		}
	}
	after := s.settle()
	report := fmt.Sprintf("leaks: before %d %s: %v\nleaks: after: %v", times, what, before, after)
	if after.grewFrom(before) {
		return report, fmt.Errorf("%s leak", what)
	}
	return report, nil
}

// do runs a script, and then frames until the game has been drawn.
func (s *stamina) do(script string) error {
	const patience = 100
	s.Console.Append(script + "\n")
	for range patience {
		if !s.Frame(host.TickSeconds) {
			break
		} else if s.Client().Phase == client.Playing {
			return nil
		}
	}
	return fmt.Errorf("the game did not go on after %q", script)
}

// awaitIdle waits while the process works by itself, as a new renderer does at its pipelines. Those would pass for a leak.
func awaitIdle() {
	const glance, patience = 100 * time.Millisecond, 300
	for range patience {
		before := proc.ThreadSeconds(os.Getpid())
		if time.Sleep(glance); proc.ThreadSeconds(os.Getpid())-before < glance.Seconds()/5 {
			return
		}
	}
}

// settle measures once the renderer has caught up, and the console's scrollback, which is bounded, is empty.
func (s *stamina) settle() holdings {
	s.Console.Append("vid_framesahead 0; clear\n")
	awaitIdle()
	for range 4 {
		s.Frame(host.TickSeconds)
	}
	return measure()
}
