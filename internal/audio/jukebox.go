package audio

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/audio/music"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// A jukebox decides which track plays. C: bgmusic.c.
type jukebox struct {
	con              *console.Console
	files            *vfs.FS
	volume, external *console.Var
	disabled         bool
	loop, paused     bool

	stream *music.Stream // nil if none is playing
	name   string        // of its file
}

// PlayTrack plays a level's music: the file that stands for that track of the
// CD. If it is playing already, as when a saved game is loaded, it goes on.
func (m *Mixer) PlayTrack(track int) {
	j := &m.jukebox
	base := fmt.Sprintf("track%02d", track)
	name := j.find(base)
	switch {
	case j.stream != nil && name == j.name:
		j.paused = false
	case track == 0 || j.disabled || !j.external.Bool():
		j.stop()
	case name == "":
		j.stop()
		j.con.Debugf("No music: there is no file music/%s\n", base)
	default:
		j.play(name)
	}
}

// PauseMusic holds the music where it is, or lets it go on.
func (m *Mixer) PauseMusic(paused bool) { m.jukebox.paused = paused }

// StopMusic ends the music.
func (m *Mixer) StopMusic() { m.jukebox.stop() }

// find returns a track's file, or "". A mod's MP3 beats the base game's Ogg.
func (j *jukebox) find(base string) (best string) {
	bestRank := 0
	for _, extension := range music.Extensions() {
		name := "music/" + base + extension
		if rank, ok := j.files.Find(name); ok && (best == "" || rank > bestRank) {
			best, bestRank = name, rank
		}
	}
	return best
}

func (j *jukebox) play(name string) {
	j.stop()
	file, err := j.files.Open(name)
	if err != nil {
		j.con.Printf("Couldn't play %v\n", err)
		return
	}
	j.stream, j.name = music.Play(name, file, Rate, j.loop), name
}

func (j *jukebox) stop() {
	if j.stream != nil {
		j.stream.Close()
	}
	j.stream, j.paused = nil, false
}

func (j *jukebox) update() {
	if j.stream == nil {
		return
	}
	ended, err := j.stream.Ended()
	if err != nil {
		j.con.Printf("Couldn't play %v\n", err)
	}
	if ended {
		j.stop()
	}
}

func (j *jukebox) audible() (stream *music.Stream, volume float32) {
	if j.paused {
		return nil, 0
	}
	return j.stream, geom.Clamp(j.volume.Float(), 0, 1)
}

func (j *jukebox) addCommands() {
	c := j.con
	j.volume = c.AddVar("bgmvolume", "1", console.Archive, "Loudness of the music, 0 to 1.")
	j.external = c.AddVar("bgm_extmusic", "1", console.Archive, "1 plays each level's track from the music folder, from the next level on.")
	c.AddCommand("music", "music NAME: play a file from the music folder.", j.playCommand).Complete = j.list
	c.AddCommand("music_pause", "Hold the music where it is.", func(console.Args) { j.paused = true })
	c.AddCommand("music_resume", "Go on with paused music.", func(console.Args) { j.paused = false })
	c.AddCommand("music_stop", "End the music.", func(console.Args) { j.stop() })
	c.AddCommand("music_loop", "music_loop on|off|toggle: whether music starts again when it ends.", j.loopCommand)
}

func (j *jukebox) list() (names []string) {
	for _, extension := range music.Extensions() {
		names = append(names, j.files.List("music", extension)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (j *jukebox) playCommand(args console.Args) {
	switch name := args.Word(1); {
	case j.disabled:
		j.con.Print("sound system not started\n")
	case args.Len() != 2 && j.stream != nil:
		j.con.Printf("Playing %s, use 'music <musicfile>' to change\n", strings.TrimSuffix(path.Base(j.name), path.Ext(j.name)))
	case args.Len() != 2:
		j.con.Print("music <musicfile>\n")
	case j.find(name) != "":
		j.play(j.find(name))
	case path.Ext(name) != "":
		j.play("music/" + name)
	default:
		j.stop()
		j.con.Printf("Couldn't find music/%s as %s\n", name, strings.Join(music.Extensions(), ", "))
	}
}

func (j *jukebox) loopCommand(args console.Args) {
	switch strings.ToLower(args.Word(1)) {
	case "0", "off":
		j.loop = false
	case "1", "on":
		j.loop = true
	case "toggle":
		j.loop = !j.loop
	}
	if j.stream != nil {
		j.stream.SetLoop(j.loop)
	}
	if j.loop {
		j.con.Print("Music will be looped\n")
	} else {
		j.con.Print("Music will not be looped\n")
	}
}
