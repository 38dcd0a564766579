package testenv

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Patience is how long a test waits for something that should happen at once.
// It is generous, because a pass never spends it.
const Patience = time.Minute

// Await polls until done reports true, or fails the test for want of what.
func Await(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(Patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Serve starts a program that runs until the test ends.
func Serve(tb testing.TB, cmd *exec.Cmd) {
	tb.Helper()
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
		_ = cmd.Wait()
	})
}

// A Display is an X server of the test's own, with no window manager.
type Display struct {
	tb             testing.TB
	xdotool, frame string
}

// Xvfb starts a Display and makes it the one that the process, and those that
// it starts, will use.
func Xvfb(tb testing.TB, width, height int) *Display {
	tb.Helper()
	dir := tb.TempDir()
	d := &Display{tb, Program(tb, "xdotool", "xdotool"), filepath.Join(dir, "Xvfb_screen0")}
	cmd := exec.Command(Program(tb, "Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-retro", "-dpi", "96",
		"-fbdir", dir, "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	out, err := cmd.StdoutPipe()
	if err != nil {
		tb.Fatal(err)
	}
	Serve(tb, cmd)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		tb.Fatalf("Xvfb did not start: %v", err)
	}
	tb.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	tb.Setenv("WAYLAND_DISPLAY", "")
	tb.Setenv("XDG_RUNTIME_DIR", dir)
	tb.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(dir, "no-bus"))
	return d
}

// Weston starts a Wayland compositor that fills the Display and passes on its
// input, and makes it the one that is used. Weston's headless back end would
// not do: it has no seat, without which gogpu opens no window.
func (d *Display) Weston() {
	d.tb.Helper()
	const socket = "wayland-test"
	size := d.Screenshot().Rect.Size()
	Serve(d.tb, exec.Command(Program(d.tb, "weston", "weston"), "--backend=x11-backend.so", "--use-pixman", "--no-config",
		"--idle-time=0", "--socket="+socket, fmt.Sprint("--width=", size.X), fmt.Sprint("--height=", size.Y)))
	Await(d.tb, "weston", func() bool {
		c, err := net.Dial("unix", filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), socket)) // the file is there before it listens
		return err == nil && c.Close() == nil
	})
	d.tb.Setenv("WAYLAND_DISPLAY", socket)
}

// Do runs xdotool, which makes real key and mouse events, and returns what it printed.
func (d *Display) Do(arguments ...string) string {
	d.tb.Helper()
	out, err := exec.Command(d.xdotool, arguments...).CombinedOutput()
	if err != nil {
		d.tb.Fatalf("xdotool %v: %v: %s", arguments, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Screenshot returns what is on the screen.
func (d *Display) Screenshot() *image.RGBA {
	d.tb.Helper()
	xwd, err := os.ReadFile(d.frame) // a header of big-endian words, a colour table, and BGRX pixels
	if err != nil {
		d.tb.Fatal(err)
	}
	word := func(i int) int { return int(binary.BigEndian.Uint32(xwd[4*i:])) }
	picture := image.NewRGBA(image.Rect(0, 0, word(4), word(5)))
	pixels := xwd[word(0)+12*word(19):]
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{pixels[i+2], pixels[i+1], pixels[i], 255})
	}
	return picture
}
