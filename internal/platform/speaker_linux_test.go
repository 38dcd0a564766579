package platform

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// noDevices hides the machine's own sound systems, and returns a folder for the test's.
func noDevices(t *testing.T) string {
	dir := t.TempDir()
	plant(t, dir, map[string]string{"alsa.conf": ""})
	t.Setenv("HOME", dir)
	t.Setenv("XDG_RUNTIME_DIR", dir)
	t.Setenv("XDG_CONFIG_HOME", dir)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(dir, "no-bus"))
	t.Setenv("PULSE_SERVER", "unix:"+filepath.Join(dir, "socket"))
	t.Setenv("ALSA_CONFIG_PATH", filepath.Join(dir, "alsa.conf"))
	return dir
}

// counter returns a mixer whose left samples count up and whose right ones count down.
func counter(frames *atomic.Int64) func([]int16) {
	return func(samples []int16) {
		for i := 0; i < len(samples); i += 2 {
			n := int16(frames.Add(1))
			samples[i], samples[i+1] = n, -n
		}
	}
}

func awaitCounting(t *testing.T, path string, frames int) {
	t.Helper()
	want := make([]int16, 2*frames)
	counter(new(atomic.Int64))(want)
	testenv.Await(t, "the samples, in order", func() bool {
		heard, _ := os.ReadFile(path)
		return bytes.Contains(heard, raw.Bytes(want))
	})
}

func openSpeaker(t *testing.T, name string, mix func([]int16)) {
	t.Helper()
	speaker, err := OpenSpeaker(44100, mix)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(speaker.Close)
	if speaker.Name() != name {
		t.Fatalf("opened %s, want %s", speaker.Name(), name)
	}
}

func startPulse(t *testing.T, dir, sink string) *exec.Cmd {
	t.Helper()
	socket := filepath.Join(dir, "socket")
	server := exec.Command(testenv.Program(t, "pulseaudio", "pulseaudio"), "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
		"-L", sink+" format=s16le rate=44100 channels=2", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	testenv.Serve(t, server)
	testenv.Await(t, "pulseaudio", func() bool { return exec.Command("pactl", "info").Run() == nil })
	return server
}

func TestPulseAudioGetsTheSamplesAndIsFoundAgainAfterARestart(t *testing.T) {
	dir := noDevices(t)
	server := startPulse(t, dir, "module-null-sink sink_name=nowhere")
	heard, err := os.Create(filepath.Join(dir, "heard"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = heard.Close() }()
	recorder := exec.Command(testenv.Program(t, "parec", "pulseaudio-utils"), "--device=nowhere.monitor", "--latency-msec=10")
	recorder.Stdout = heard
	testenv.Serve(t, recorder)
	testenv.Await(t, "the recorder", func() bool { info, err := heard.Stat(); return err == nil && info.Size() > 0 })

	var frames atomic.Int64
	freeze := make(chan struct{})
	openSpeaker(t, "PulseAudio", func(samples []int16) {
		select {
		case <-freeze: // so that these samples are never read
			_ = server.Process.Signal(syscall.SIGSTOP)
		default:
		}
		counter(&frames)(samples)
	})
	// Any stretch will do: a busy machine may cause a gap, and the monitor misses what the sink rewinds over.
	testenv.Await(t, "a tenth of a second of samples in order", func() bool {
		data, _ := os.ReadFile(heard.Name())
		samples, run := make([]int16, len(data)/4*2), 0
		copy(raw.Bytes(samples), data)
		for i := 2; i < len(samples) && run < 4410; i += 2 {
			if run++; samples[i] != samples[i-2]+1 || samples[i+1] != -samples[i] {
				run = 0
			}
		}
		return run == 4410
	})

	freeze <- struct{}{}
	time.Sleep(100 * time.Millisecond)
	_ = server.Process.Kill()
	_ = server.Wait()
	before := frames.Load()
	startPulse(t, dir, "module-null-sink")
	testenv.Await(t, "sound on the new server", func() bool { return frames.Load() > before+4410 })
}

func TestALSAGetsTheSamplesWhenThereIsNoPulseAudio(t *testing.T) {
	if loadC("libasound.so.2").err != nil {
		testenv.Missing(t, "libasound.so.2 (Debian package libasound2)")
	}
	dir := noDevices(t)
	heard := filepath.Join(dir, "heard")
	plant(t, dir, map[string]string{"alsa.conf": fmt.Sprintf(`pcm.default { type file; file %q; slave.pcm { type null } }`, heard)})
	openSpeaker(t, "ALSA", counter(new(atomic.Int64)))
	awaitCounting(t, heard, 20000)
}

func TestNoSoundDeviceIsOneErrorThatNamesBothSystems(t *testing.T) {
	noDevices(t)
	_, err := OpenSpeaker(44100, func([]int16) { t.Error("mix was called") })
	if err == nil || !strings.Contains(err.Error(), "PulseAudio") || !strings.Contains(err.Error(), "ALSA") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}
