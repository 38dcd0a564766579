package audio

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/wav"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/internal/vfs"
)

type rig struct {
	*Mixer
	printed strings.Builder
}

// player looks along x, so that its right is -y.
var player = Listener{Right: geom.Vec3{0, -1, 0}, Entity: 1}

// newRig takes files by their paths from the base directory.
func newRig(tb testing.TB, files map[string][]byte, mods ...string) *rig {
	tb.Helper()
	base := fstest.MapFS{}
	for name, data := range files {
		base[name] = &fstest.MapFile{Data: data}
	}
	mounted, err := vfs.Mount(vfs.Options{Base: base, Mods: mods})
	if err != nil {
		tb.Fatal(err)
	}
	r := &rig{}
	r.Mixer = New(console.New(&r.printed), mounted)
	tb.Cleanup(r.Reset)
	r.run("volume 1", "sndspeed 44100")
	return r
}

func (r *rig) run(commands ...string) {
	for _, command := range commands {
		r.con.Run(command)
	}
	r.Update(player, 0)
}

func (r *rig) mix(frames int) []int16 {
	samples := make([]int16, 2*frames)
	r.Mix(samples)
	return samples
}

// now mixes a block and returns its last frame.
func (r *rig) now() [2]int16 { return [2]int16(r.mix(blockFrames)[2*blockFrames-2:]) }

// steady is a sound with one value, which mixes at level n to 50n.
func steady(frames int, loops bool) []byte {
	return (&wav.Sound{Rate: Rate, Channels: 1, Samples: slices.Repeat([]int16{25600}, frames), Loops: loops}).Encode()
}

func sine(hertz float64, rate int) []byte {
	s := wav.Sound{Rate: rate, Channels: 1, Loops: true}
	for i := range rate {
		s.Samples = append(s.Samples, int16(25600*math.Sin(2*math.Pi*hertz*float64(i)/float64(rate))))
	}
	return s.Encode()
}

// amplitude returns how much of a pitch there is in the left channel of a fifth of a second.
func (r *rig) amplitude(hertz float64) float64 {
	r.mix(4 * blockFrames) // for the filters to settle
	var sin, cos float64
	for i, samples := 0, r.mix(Rate/5); i < Rate/5; i++ {
		s, c := math.Sincos(2 * math.Pi * hertz * float64(i) / Rate)
		sin, cos = sin+s*float64(samples[2*i]), cos+c*float64(samples[2*i])
	}
	return 2 * math.Hypot(sin, cos) / (Rate / 5)
}

// A sample s at level n comes out as s * n/256 * volume / 2, and
// n = int(255 * its own volume * (1 - distance * attenuation/1000) * (1 ± rightness)).
func TestSceneMixedToAWAVFileHasHandCalculatedGainPanningAndLoops(t *testing.T) {
	// The torch is 600 frames of 5120, then a loop of 200 of 10240 and 200 of -10240.
	torch := slices.Concat(slices.Repeat([]int16{5120}, 600), slices.Repeat([]int16{10240}, 200), slices.Repeat([]int16{-10240}, 200))
	r := newRig(t, map[string][]byte{
		"id1/sound/shot.wav":  steady(200, false),
		"id1/sound/torch.wav": (&wav.Sound{Rate: Rate, Channels: 1, Samples: torch, Loops: true, LoopStart: 600}).Encode(),
	})
	sounds := r.Precache([]string{"", "shot.wav", "torch.wav"})
	var recording []int16
	for _, shot := range []struct {
		entity              int
		origin              geom.Vec3
		volume, attenuation float32
	}{
		{1, geom.Vec3{0, 5000, 0}, 1, 1},   // the player's own, wherever it is
		{2, geom.Vec3{500, 0, 0}, 1, 1},    // ahead, at half the range
		{2, geom.Vec3{0, -250, 0}, 0.5, 2}, // dead right
		{2, geom.Vec3{400, 300, 0}, 1, 1},  // 0.6 to the left
		{2, geom.Vec3{1000, 0, 0}, 1, 1},   // out of range
		{2, geom.Vec3{0, 0, 9000}, 1, 0},   // with no attenuation
	} {
		r.Start(shot.entity, 1, sounds[1], shot.origin, shot.volume, shot.attenuation)
		r.Update(player, 0.01)
		recording = append(recording, r.mix(256)...)
	}
	r.AddStatic(sounds[2], geom.Vec3{0, 250, 0}, 1, 3)
	r.AddStatic(sounds[2], geom.Vec3{0, 0, 125}, 0.5, 4)
	r.run("volume 0.5")
	recording = append(recording, r.mix(2000)...)

	path := filepath.Join(t.TempDir(), "scene.wav")
	if err := os.WriteFile(path, (&wav.Sound{Rate: Rate, Channels: 2, Samples: recording}).Encode(), 0o644); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := wav.Decode(path, data)
	if err != nil {
		t.Fatal(err)
	}

	// The torches are at levels (127, 0) and (63, 63), so 5120 gives 5120 * 190/256 / 4 = 950 and 315.
	at := 0
	for _, want := range []struct {
		frames      int
		left, right int16
	}{
		{200, 50 * 255, 50 * 255}, {56, 0, 0},
		{200, 50 * 127, 50 * 127}, {56, 0, 0},
		{200, 0, 50 * 127}, {56, 0, 0},
		{200, 50 * 204, 50 * 50}, {56, 0, 0}, // in float32, 255 * 0.5 * 0.4 is just under 51
		{256, 0, 0},
		{200, 50 * 255, 50 * 255}, {56, 0, 0},
		{600, 950, 315},
		{200, 1900, 630}, {200, -1900, -630}, {200, 1900, 630}, {200, -1900, -630}, {200, 1900, 630}, {200, -1900, -630}, {200, 1900, 630},
	} {
		for end := at + want.frames; at < end; at++ {
			if left, right := file.Samples[2*at], file.Samples[2*at+1]; left != want.left || right != want.right {
				t.Fatalf("frame %d is %d, %d; want %d, %d", at, left, right, want.left, want.right)
			}
		}
	}
}

func TestASoundStaysWhereItBeganAsTheListenerMoves(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/sound/hum.wav": steady(100, true)})
	r.Start(2, 1, r.Sound("hum.wav"), geom.Vec3{500, 0, 0}, 1, 1)
	r.Update(Listener{Origin: geom.Vec3{-250, 0, 0}, Right: geom.Vec3{1, 0, 0}, Entity: 1}, 0.01)
	if got := r.now(); got != [2]int16{0, 50 * 127} {
		t.Errorf("750 units to the right, it is %v", got)
	}
}

func TestEightBitSoundsGetNoLouderForBeingToOneSide(t *testing.T) {
	quiet := wav.Sound{Rate: Rate, Channels: 1, Samples: []int16{5120}, Loops: true}
	wide := quiet.Encode()
	quiet.Bits = 8
	r := newRig(t, map[string][]byte{"id1/sound/16.wav": wide, "id1/sound/8.wav": quiet.Encode()})
	for name, want := range map[string]int16{"16.wav": 5100, "8.wav": 2550} {
		r.Start(2, 1, r.Sound(name), geom.Vec3{0, 10, 0}, 1, 0)
		if got := r.now(); got != [2]int16{want, 0} {
			t.Errorf("%s: got %v, want %d on the left", name, got, want)
		}
	}
}

func TestAChannelHoldsOneSoundExceptChannelZero(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/sound/hum.wav": steady(100, true)})
	hum := r.Sound("hum.wav")
	start := func(entity, channel int, s *Sound, level float32) {
		r.Start(entity, channel, s, geom.Vec3{}, (level+0.5)/255, 1)
	}
	for _, step := range []struct {
		what  string
		do    func()
		level int16
	}{
		{"a first sound", func() { start(2, 1, hum, 1) }, 1},
		{"the same channel", func() { start(2, 1, hum, 2) }, 2},
		{"another channel", func() { start(2, 2, hum, 4) }, 6},
		{"another entity", func() { start(3, 1, hum, 8) }, 14},
		{"channel 0, twice", func() { start(2, 0, hum, 16); start(2, 0, hum, 32) }, 62},
		{"Stop", func() { r.Stop(2, 2) }, 58},
		{"a missing sound", func() { start(3, 1, r.Sound("none.wav"), 64) }, 50},
		{"a sound too far to hear", func() { r.Start(2, 1, hum, geom.Vec3{2000, 0, 0}, 1, 1) }, 48},
		{"Suspend", func() { r.Suspend(true) }, 0},
		{"its end", func() { r.Suspend(false) }, 48},
		{"stopsound", func() { r.run("stopsound") }, 0},
		{"two local sounds", func() { r.PlayLocal("hum.wav"); r.PlayLocal("hum.wav") }, 255},
		{"playvol", func() { r.run("stopsound", "playvol hum 0.5 hum.wav 0.25") }, 127 + 63},
		{"nosound", func() { r.run("stopsound", "nosound 1", "play hum") }, 0},
	} {
		if step.do(); r.now()[0] != 50*step.level {
			t.Errorf("after %s the level is %d, want %d", step.what, r.now()[0]/50, step.level)
		}
	}
}

// Limits: audio.MaxEffects.
func TestTheVoiceNearestItsEndIsTakenButNeverThePlayersForAMonster(t *testing.T) {
	r := newRig(t, map[string][]byte{
		"id1/sound/long.wav": steady(9*Rate, false), "id1/sound/short.wav": steady(Rate, false), "id1/sound/tiny.wav": steady(Rate/2, false),
	})
	playing := func(entity int) bool {
		return slices.ContainsFunc(r.playing.effects[:], func(e effect) bool { return e.clip != nil && e.entity == entity })
	}
	start := func(entity int, name string) { r.Start(entity, 0, r.Sound(name), geom.Vec3{}, 1, 1) }
	start(player.Entity, "tiny.wav")
	start(2, "short.wav")
	for i := range MaxEffects - 2 {
		start(100+i, "long.wav")
	}
	if start(3, "long.wav"); !playing(3) || playing(2) || !playing(player.Entity) {
		t.Errorf("playing: the new sound %v, the monster's short one %v, the player's %v", playing(3), playing(2), playing(player.Entity))
	}
}

func TestTheSameSoundTwiceInAFrameIsOffsetByUnderATenthOfASecond(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/sound/shot.wav": steady(Rate/4, false)})
	r.run("playvol shot 0.25 shot 0.25")
	samples := r.mix(Rate / 2)
	both, either := slices.Index(samples, 50*63)/2, slices.Index(samples, 0)/2
	if either != Rate/4 || both >= either || both <= either-Rate/10 {
		t.Errorf("one ends after %d frames and the other after %d", both, either)
	}
}

func TestAmbientSoundFadesAtAHundredLevelsASecond(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/sound/ambience/wind2.wav": steady(100, true)})
	for _, step := range []struct {
		leaf    uint8
		seconds float32
		level   int16
	}{{255, 0.25, 25}, {255, 0.25, 50}, {255, 5, 76}, {0, 0.5, 26}, {26, 5, 0}, {27, 5, 8}} {
		outside := player
		outside.Ambient[1] = step.leaf
		if r.Update(outside, step.seconds); r.now() != [2]int16{50 * step.level, 50 * step.level} {
			t.Errorf("%v s in a leaf of %d gives %v, want level %d", step.seconds, step.leaf, r.now(), step.level)
		}
	}
}

func TestEveryRecordedRatePlaysAtItsOwnPitch(t *testing.T) {
	for _, rate := range []int{11025, 22050, 44000, 48000, 64000} {
		r := newRig(t, map[string][]byte{"id1/sound/a.wav": sine(440, rate)})
		for _, speed := range []string{"11025", "44100"} {
			r.run("sndspeed "+speed, "stopsound", "play a")
			if got := r.amplitude(440); math.Abs(got/12750-1) > 0.01 {
				t.Errorf("recorded at %d Hz and mixed at %s, the amplitude is %.0f, want 12750", rate, speed, got)
			}
		}
	}
}

// A 4 kHz tone sampled at 11,025 Hz has an image at 7,025. A Blackman window stops 74 dB.
func TestTheLowPassFilterKeepsAToneAndRemovesItsImage(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/sound/a.wav": sine(4000, 11025)})
	for quality := 1; quality <= 5; quality++ {
		r.run("sndspeed 11025", fmt.Sprint("snd_filterquality ", quality), "stopsound", "play a")
		if tone, image := r.amplitude(4000), r.amplitude(7025); math.Abs(tone/12750-1) > 0.01 || image > 12750.0/2000 {
			t.Errorf("at quality %d the tone is %.0f and its image %.1f", quality, tone, image)
		}
	}
}

// y += a(x - y) passes a / |1 - (1-a)e^(-iw)| of a tone: 0.2926 of 2 kHz when a is 1/12.
func TestWaterMufflesAQuarterOfASecondAfterDiving(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/sound/a.wav": sine(2000, Rate)})
	r.run("play a")
	diver := player
	diver.Underwater = true
	r.Update(diver, 0.25)
	if got := r.amplitude(2000) / 12750; math.Abs(got-0.2926) > 0.002 {
		t.Errorf("under water %.4f of the tone is left", got)
	}
	r.Update(player, 0.25)
	if got := r.amplitude(2000) / 12750; math.Abs(got-1) > 0.002 {
		t.Errorf("out of it %.4f is", got)
	}
}

func TestALoudMixClipsAtHalfScaleAndAbsurdNumbersAreHarmless(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/sound/hum.wav": steady(100, true)})
	r.run("play hum hum hum")
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, v := range []float32{nan, inf, -inf} {
		r.Start(2, 0, r.Sound("hum.wav"), geom.Vec3{v, 0, 0}, v, v)
		r.AddStatic(r.Sound("hum.wav"), geom.Vec3{v, 0, 0}, v, v)
		r.Update(Listener{Entity: 1, Underwater: true}, v)
	}
	r.Update(player, 1)
	if got := r.now(); got != [2]int16{16383, 16383} {
		t.Errorf("got %v", got)
	}
}

func TestABadSoundIsOneMessageAndSilence(t *testing.T) {
	r := newRig(t, map[string][]byte{
		"id1/sound/cut.wav": steady(100, false)[:60], "id1/sound/empty.wav": steady(0, false), "id1/sound/once.wav": steady(100, false),
		"id1/sound/ambience/water1.wav": steady(1, true), "id1/sound/ambience/wind2.wav": steady(1, true),
	})
	for _, level := range [][]string{{"gone.wav", "cut.wav", "empty.wav", "gone.wav"}, {}, {"gone.wav", "cut.wav"}} {
		for _, s := range r.Precache(level) {
			r.Start(1, 0, s, geom.Vec3{}, 1, 1)
			r.AddStatic(s, geom.Vec3{}, 1, 1)
		}
	}
	r.AddStatic(r.Sound("once.wav"), geom.Vec3{}, 1, 1)
	r.run()
	want := `Couldn't load sound/gone.wav: not found
Couldn't load sound/cut.wav: data chunk at offset 44: needs 200 bytes, but 16 remain
Couldn't load sound/empty.wav: it has no samples
Sound once.wav not looped
`
	if got := r.printed.String(); got != want || r.mix(1)[0] != 0 {
		t.Errorf("printed:\n%s", got)
	}
}

func TestALevelsSoundsGoWithIt(t *testing.T) {
	stereo := (&wav.Sound{Rate: 22050, Channels: 2, Samples: []int16{1, 2, 3, 4}}).Encode()
	r := newRig(t, map[string][]byte{"id1/sound/a.wav": steady(5, false), "id1/sound/b.wav": stereo, "id1/sound/menu.wav": steady(3, true)})
	r.Precache([]string{"a.wav"})
	r.PlayLocal("menu.wav")
	r.Precache([]string{"b.wav"})
	r.printed.Reset()
	r.run("soundlist")
	if got, want := r.printed.String(), "  22050 Hz       4 : b.wav\nL 44100 Hz       6 : menu.wav\n2 sounds, 10 bytes\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/sound/hum.wav": steady(100, true), "id1/sound/ambience/water1.wav": steady(100, true)})
	r.run("sndspeed 11025")
	hum, samples, diver := r.Sound("hum.wav"), make([]int16, 1226), player
	diver.Underwater, diver.Ambient[0] = true, 255
	r.AddStatic(hum, geom.Vec3{}, 1, 1)
	allocations := testing.AllocsPerRun(50, func() {
		r.Start(2, 0, hum, geom.Vec3{}, 1, 1)
		r.PlayLocal("hum.wav")
		r.Update(diver, 1.0/72)
		r.Mix(samples)
	})
	if allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

// BenchmarkASecondOfBattle mixes 32 of LibreQuake's sounds at once.
func BenchmarkASecondOfBattle(b *testing.B) {
	files, err := vfs.Mount(vfs.Options{Base: os.DirFS(testenv.LibreQuake(b))})
	if err != nil {
		b.Fatal(err)
	}
	m, samples := New(console.New(io.Discard), files), make([]int16, 2*Rate)
	for i := range 32 {
		m.Start(2+i, 1, m.Sound("ambience/wind2.wav"), geom.Vec3{100, float32(i), 0}, 1, 1)
	}
	for b.Loop() {
		m.Mix(samples)
	}
}
