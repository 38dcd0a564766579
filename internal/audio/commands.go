package audio

import (
	"maps"
	"path"
	"slices"

	"github.com/temblor-engine/temblor/internal/console"
)

type vars struct {
	volume, noSound, speed, filterQuality, waterEffect, ambientLevel, ambientFade, show *console.Var
}

func (m *Mixer) addCommands() {
	c := m.con
	m.vars = vars{
		volume:        c.AddVar("volume", "0.7", console.Archive, "Loudness of sound effects, 0 to 1."),
		noSound:       c.AddVar("nosound", "0", 0, "1 starts no more sound effects."),
		speed:         c.AddVar("sndspeed", "11025", 0, "11025 keeps sound effects as dull as they first were; 44100 leaves their treble in."),
		filterQuality: c.AddVar("snd_filterquality", "5", console.Archive, "How much treble the filter of sndspeed 11025 lets through, 1 to 5."),
		waterEffect:   c.AddVar("snd_waterfx", "1", console.Archive, "How much sound is muffled under water, 0 to 2."),
		ambientLevel:  c.AddVar("ambient_level", "0.3", 0, "Loudness of the wind and water that a level's regions have."),
		ambientFade:   c.AddVar("ambient_fade", "100", 0, "How fast wind and water fade in and out, in 255ths a second."),
		show:          c.AddVar("snd_show", "0", 0, "1 counts the sounds that can be heard, every frame; 2 lists the effects among them too."),
	}
	c.AddCommand("play", "play SOUND...: play files from the sound folder.", func(args console.Args) {
		for _, name := range args.Words[1:] {
			m.playHere(name, 1)
		}
	})
	c.AddCommand("playvol", "playvol SOUND VOLUME...: play files from the sound folder, each at a volume from 0 to 1.", func(args console.Args) {
		for i := 1; i < args.Len(); i += 2 {
			m.playHere(args.Word(i), args.Float(i+1))
		}
	})
	c.AddCommand("stopsound", "Stop every sound but the music.", func(console.Args) { m.StopAll() })
	c.AddCommand("soundlist", "List the sounds in memory. L marks those that loop.", func(console.Args) { m.listSounds() })
	c.AddCommand("soundinfo", "Describe the mix.", func(console.Args) { m.describe() })
}

// playHere leaves a sound where the listener stands, on an entity that no server uses.
func (m *Mixer) playHere(name string, volume float32) {
	if path.Ext(name) == "" {
		name += ".wav"
	}
	m.Start(-2, 0, m.library.find(name), m.listener.Origin, volume, 1)
}

func (m *Mixer) listSounds() {
	count, bytes := 0, 0
	for _, name := range slices.Sorted(maps.Keys(m.library.sounds)) {
		c, mark := m.library.sounds[name].clip, ' '
		if c == nil {
			continue
		}
		if c.loops {
			mark = 'L'
		}
		count, bytes = count+1, bytes+2*len(c.samples)
		m.con.Printf("%c %5d Hz %7d : %s\n", mark, c.rate, 2*len(c.samples), name)
	}
	m.con.Printf("%d sounds, %d bytes\n", count, bytes)
}

func (m *Mixer) describe() {
	if m.disabled {
		m.con.Print("sound system not started\n")
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.con.Printf("16 bit, stereo, %d Hz\n%d voices can be heard\n", Rate, m.playing.audible())
}

func (p *playing) audible() (count int) {
	for v := range p.voices() {
		if v.level != (level{}) {
			count++
		}
	}
	return count
}

// showVoices is called with the mutex held.
func (m *Mixer) showVoices() {
	for i := range m.playing.effects {
		if e := &m.playing.effects[i]; m.vars.show.Int() >= 2 && e.clip != nil && e.level != (level{}) {
			m.con.Printf("L:%3d R:%3d | ENT:%5d CH:%3d | %s\n", e.level[0], e.level[1], e.entity, e.channel, e.clip.name)
		}
	}
	m.con.Printf("----(%d)----\n", m.playing.audible())
}
