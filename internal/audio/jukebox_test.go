package audio

import (
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/wav"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func track(value int16) []byte {
	return (&wav.Sound{Rate: Rate, Channels: 2, Samples: slices.Repeat([]int16{value, -value}, 5000)}).Encode()
}

func (r *rig) awaitMusic(t *testing.T, left int16) {
	t.Helper()
	testenv.Await(t, "the music", func() bool { r.run(); r.mix(8 * blockFrames); return r.now() == [2]int16{left, -left} })
}

func TestAModsTrackBeatsTheBaseGamesWhateverTheFormat(t *testing.T) {
	r := newRig(t, map[string][]byte{
		"id1/music/track02.ogg": track(2000), "mod/Music/Track02.wav": track(4000),
		"id1/music/track03.wav": track(6000), "id1/music/track03.mp3": track(8000),
	}, "mod")
	r.PlayTrack(2)
	r.awaitMusic(t, 2000)
	r.PlayTrack(3)
	r.awaitMusic(t, 4000)

	playing := r.jukebox.stream
	r.PauseMusic(true)
	if r.PlayTrack(3); r.jukebox.stream != playing || r.jukebox.paused {
		t.Error("asking for the same track did not resume it")
	}
	r.PlayTrack(4)
	r.awaitMusic(t, 0)
	r.run("bgm_extmusic 0")
	if r.PlayTrack(2); r.jukebox.stream != nil {
		t.Error("a track plays with bgm_extmusic 0")
	}
}

func TestMusicCommands(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/music/song.wav": track(8000), "id1/music/bad.ogg": []byte("OggS")})
	for _, step := range []struct {
		command string
		left    int16
	}{
		{"music song", 4000}, {"volume 0", 4000}, {"stopsound", 4000}, {"bgmvolume 0.25", 1000}, {"music_pause", 0}, {"music_resume", 1000},
		{"music_stop", 0}, {"music song.wav", 1000}, {"music", 1000}, {"music_loop off", 0},
	} {
		r.run(step.command)
		r.awaitMusic(t, step.left)
	}
	for _, command := range []string{"", "music none", "music bad"} {
		r.run(command)
		testenv.Await(t, "the track to end", func() bool { r.mix(Rate / 10); r.run(); return r.jukebox.stream == nil })
	}
	want := []string{"Playing song,", "Music will not be looped", "Couldn't find music/none as .ogg,", "Couldn't play music/bad.ogg: the file ends", ""}
	if got := strings.Split(r.printed.String(), "\n"); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("printed %q", got)
	}
}

// Under the race detector, this shows that the device and the game share nothing unguarded.
func TestTheDeviceMixesWhileTheGameChangesEverything(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/music/track02.wav": track(8000), "id1/sound/hum.wav": steady(100, true)})
	heard := make(chan struct{})
	go func() {
		defer close(heard)
		for blocks := 0; blocks < 200; {
			if r.now()[0] != 0 {
				blocks++
			}
		}
	}()
	testenv.Await(t, "the device to hear 200 blocks", func() bool {
		r.Reset()
		r.PlayTrack(2)
		r.AddStatic(r.Precache([]string{"hum.wav"})[0], player.Origin, 1, 1)
		r.run("play hum", "soundinfo", "snd_show 2")
		select {
		case <-heard:
			return true
		default:
			return false
		}
	})
}

func TestTheLastGamesMusicEndsWithItEvenIfTheNextHasTheSameTrack(t *testing.T) {
	r := newRig(t, map[string][]byte{"id1/music/track02.wav": track(8000)})
	r.PlayTrack(2)
	r.awaitMusic(t, 4000)
	old := r.jukebox.stream
	r.Reset()
	r.awaitMusic(t, 0)
	if r.PlayTrack(2); r.jukebox.stream == old {
		t.Error("the old game's file is still being read")
	}
}
