// Package audio turns what happens in the world into what the player hears.
//
// A sound plays on a voice, and the mix is the sum of the voices, each scaled
// for the left ear and the right by where it is from the listener. There are
// three kinds. Effects, such as shots, share a fixed number of voices and take
// them from each other. Static sounds, such as torches, loop for a whole level.
// The two ambient sounds, water and wind, have no place: the map stores how
// loud they are in each region.
//
// The game says what is playing and where the listener is, once a frame. The
// sound device calls Mix from a goroutine of its own whenever it needs more, so
// a slow frame causes no gap, and nothing has to be mixed far ahead.
// Its counterparts in the C engine are snd_dma.c, snd_mem.c, snd_mix.c and bgmusic.c.
package audio

import (
	"math/rand/v2"
	"sync"

	"github.com/temblor-engine/temblor/internal/audio/music"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// Rate is the number of stereo frames in a second of the mix.
const Rate = 44100

// Limits on what plays at once.
const (
	MaxEffects = 128
	MaxStatics = 4096
)

// AnyChannel makes a sound replace one on any channel of its entity.
const AnyChannel = -1

// Listener is the player's head. The zero value hears only local sounds and music.
type Listener struct {
	Origin, Right geom.Vec3
	Entity        int      // whose sounds are heard at full volume: the view entity
	Ambient       [4]uint8 // of the leaf that Origin is in: water, sky, slime and lava
	Underwater    bool     // or under slime or lava
}

// An effect is a sound that an entity made. It stays where it began.
type effect struct {
	voice
	emitter
	entity, channel int
	local           bool   // heard at full volume, whoever is listening
	update          uint64 // the number of Updates before it began
}

// A static is all the places where one looping sound stands. They share a
// voice, so a hall of torches costs as much to mix as one.
type static struct {
	voice
	emitters []emitter
}

// An ambient is a loop that fades towards the level stored in the listener's leaf.
type ambient struct {
	voice
	fade float32
}

// A Mixer plays one client's sound. Mix may be called from one other
// goroutine; everything else belongs to the goroutine that runs the console.
type Mixer struct {
	con      *console.Console
	vars     vars
	library  library
	jukebox  jukebox
	random   *rand.Rand
	listener Listener
	updates  uint64
	disabled bool
	skipping bool

	mutex   sync.Mutex // guards playing
	playing playing

	output output // Mix's own
}

// playing is all that the game and the device share.
type playing struct {
	effects  [MaxEffects]effect
	statics  []static
	ambients [2]ambient
	tone     tone
}

// tone says how the voices' sum is treated.
type tone struct {
	suspended     bool
	volume        float32
	filterQuality int     // 0 is no filter
	depth         float32 // how muffled
	music         *music.Stream
	musicVolume   float32
}

// New returns a silent mixer, and adds its commands and cvars to con.
func New(con *console.Console, files *vfs.FS) *Mixer {
	m := &Mixer{
		con:     con,
		library: library{con: con, files: files, sounds: map[string]*Sound{}},
		jukebox: jukebox{con: con, files: files, loop: true},
		random:  rand.New(rand.NewPCG(1, 1)),
	}
	m.addCommands()
	m.jukebox.addCommands()
	m.Update(Listener{}, 0)
	return m
}

// Disable is for when nothing will call Mix. From then on nothing is loaded or played.
func (m *Mixer) Disable() {
	m.Reset()
	m.disabled, m.jukebox.disabled = true, true
}

func (m *Mixer) silent() bool { return m.disabled || m.vars.noSound.Bool() }

// Suspend holds every sound and the music where they are, or lets them go on.
// C: S_BlockSound.
func (m *Mixer) Suspend(suspended bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.playing.tone.suspended = suspended
}

// Reset stops everything and forgets all that was loaded, for when the game's
// files change or the program ends.
func (m *Mixer) Reset() {
	m.StopAll()
	m.jukebox.stop()
	m.library.unload()
	m.Update(Listener{}, 0)
}

// Sound returns the sound of that name, such as "weapons/ric1.wav", for the
// life of the mixer. It is read when it is first played.
func (m *Mixer) Sound(name string) *Sound {
	s := m.library.find(name)
	s.kept = true
	return s
}

// Precache reads a level's sounds in parallel, and drops the last level's. An
// empty name gives nil. A sound that cannot be read gets one message and plays as silence.
func (m *Mixer) Precache(names []string) []*Sound {
	sounds := m.library.keepOnly(names)
	if !m.silent() {
		m.library.load(append(sounds, m.ambientSound(0), m.ambientSound(1))...)
	}
	return sounds
}

// ready returns s's samples, or nil if it is not to be heard.
func (m *Mixer) ready(s *Sound) *clip {
	if s == nil || m.silent() {
		return nil
	}
	if !s.loaded {
		m.library.load(s)
	}
	return s.clip
}

// Start plays a sound from an entity, in place of the one on the same channel
// unless that is 0. Volume is 0 to 1. Attenuation is 0 to 4: at 1 the sound
// carries 1,000 units, and at 0 everywhere. C: S_StartSound.
func (m *Mixer) Start(entity, channel int, s *Sound, origin geom.Vec3, volume, attenuation float32) {
	m.start(s, effect{entity: entity, channel: channel, emitter: emitter{origin, loudness(volume), attenuation / hearingRange}})
}

// PlayLocal plays a sound of the interface, such as "misc/menu1.wav", in place
// of the last. C: S_LocalSound.
func (m *Mixer) PlayLocal(name string) {
	m.start(m.Sound(name), effect{entity: -1, channel: AnyChannel, local: true, emitter: emitter{volume: 255}})
}

// loudness allows more than 1, for playvol.
func loudness(volume float32) int32 { return int32(geom.Clamp(volume, 0, 16) * 255) }

func (m *Mixer) start(s *Sound, e effect) {
	if m.skipping {
		return
	}
	e.clip, e.update = m.ready(s), m.updates
	m.place(&e)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	slot, replaces := m.pickVoice(&e)
	if e.clip == nil || e.level == (level{}) {
		// Mods stop a loop by playing silence over it.
		if replaces {
			slot.clip = nil
		}
		return
	}
	if slot == nil {
		return
	}
	// Two copies in step would only sound like one louder one.
	for i := range m.playing.effects {
		if twin := &m.playing.effects[i]; twin != slot && twin.clip == e.clip && twin.update == e.update {
			e.position = uint64(m.random.IntN(min(e.clip.rate/10, len(e.clip.samples)))) << fractionBits
			break
		}
	}
	*slot = e
}

// pickVoice returns the voice that e replaces, or else the one nearest its end,
// but never the player's for a monster. C: SND_PickChannel.
func (m *Mixer) pickVoice(e *effect) (slot *effect, replaces bool) {
	for i := range m.playing.effects {
		old := &m.playing.effects[i]
		if old.clip != nil && old.entity == e.entity && e.channel != 0 && (old.channel == e.channel || e.channel == AnyChannel) {
			return old, true
		}
		if old.clip != nil && m.isPlayers(old) && !m.isPlayers(e) {
			continue
		}
		if slot == nil || old.remaining() < slot.remaining() {
			slot = old
		}
	}
	return slot, false
}

// isPlayers is false for the world, entity 0, which is also the zero Listener's.
func (m *Mixer) isPlayers(e *effect) bool {
	return e.local || e.entity == m.listener.Entity && e.entity != 0
}

func (m *Mixer) place(e *effect) {
	e.level = level{e.volume, e.volume}
	if !m.isPlayers(e) {
		e.level = e.heardBy(&m.listener)
	}
}

// Stop ends the sound on an entity's channel.
func (m *Mixer) Stop(entity, channel int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for i := range m.playing.effects {
		if e := &m.playing.effects[i]; e.clip != nil && e.entity == entity && e.channel == channel {
			e.clip = nil
			return
		}
	}
}

// Skip ends the effects and, until it is called with false, starts no more. It is for a jump in a demo.
func (m *Mixer) Skip(skipping bool) {
	m.skipping = skipping
	m.mutex.Lock()
	defer m.mutex.Unlock()
	clear(m.playing.effects[:])
}

// StopAll ends every sound, the static ones too, but not the music.
func (m *Mixer) StopAll() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.playing = playing{tone: m.playing.tone}
}

// AddStatic makes a sound loop at origin until StopAll. Volume and attenuation
// are as for Start. C: S_StaticSound.
func (m *Mixer) AddStatic(s *Sound, origin geom.Vec3, volume, attenuation float32) {
	c := m.ready(s)
	if c == nil {
		return
	}
	if !c.loops {
		m.con.Printf("Sound %s not looped\n", s.name)
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	p := &m.playing
	total, index := 0, len(p.statics)
	for i := range p.statics {
		if total += len(p.statics[i].emitters); p.statics[i].clip == c {
			index = i
		}
	}
	if total == MaxStatics {
		return
	}
	if total == MaxStatics-1 {
		m.con.Warnf("%d static sounds: any more will not be heard\n", MaxStatics)
	}
	if index == len(p.statics) {
		p.statics = append(p.statics, static{voice: voice{clip: c}})
	}
	p.statics[index].emitters = append(p.statics[index].emitters, emitter{origin, loudness(volume), attenuation / hearingRange})
}

// Update moves the listener. Call it every frame, in a level or not, with the
// seconds since the last. C: S_Update.
func (m *Mixer) Update(listener Listener, seconds float32) {
	m.listener = listener
	m.updates++
	m.jukebox.update()
	var ambientClips [len(m.playing.ambients)]*clip
	for i := range ambientClips {
		if listener.Ambient[i] > 0 || m.playing.ambients[i].fade > 0 {
			ambientClips[i] = m.ready(m.ambientSound(i))
		}
	}

	m.mutex.Lock()
	defer m.mutex.Unlock()
	p := &m.playing
	for i := range p.effects {
		if p.effects[i].clip != nil {
			m.place(&p.effects[i])
		}
	}
	for i := range p.statics {
		s := &p.statics[i]
		s.level = level{}
		for _, e := range s.emitters {
			heard := e.heardBy(&m.listener)
			s.level = level{s.level[0] + heard[0], s.level[1] + heard[1]}
		}
	}
	for i, c := range ambientClips {
		p.ambients[i].update(c, m.vars.ambientLevel.Float()*float32(listener.Ambient[i]), seconds*m.vars.ambientFade.Float())
	}
	m.updateTone(&p.tone, seconds)
	if m.vars.show.Bool() {
		m.showVoices()
	}
}

func (m *Mixer) ambientSound(i int) *Sound {
	return m.Sound([...]string{"ambience/water1.wav", "ambience/wind2.wav"}[i])
}

// update is C's S_UpdateAmbientSounds.
func (a *ambient) update(c *clip, target, step float32) {
	if target = float32(int32(geom.Clamp(target, 0, 255))); target < 8 {
		target = 0
	}
	a.fade = approach(a.fade, target, step)
	if a.clip != c { // a replacement with no loop marker starts again
		a.voice = voice{clip: c}
	}
	a.level = level{int32(a.fade), int32(a.fade)}
}

func (m *Mixer) updateTone(t *tone, seconds float32) {
	t.volume = geom.Clamp(m.vars.volume.Float(), 0, 16)
	t.filterQuality = 0
	if m.vars.speed.Int() == classicRate {
		t.filterQuality = geom.Clamp(m.vars.filterQuality.Int(), 1, 5)
	}
	var depth float32
	if m.listener.Underwater {
		depth = geom.Clamp(m.vars.waterEffect.Float(), 0, 2)
	}
	t.depth = approach(t.depth, depth, 4*seconds)
	t.music, t.musicVolume = m.jukebox.audible()
}

func approach(value, target, step float32) float32 {
	step = geom.Clamp(step, 0, 255)
	return geom.Clamp(target, value-step, value+step)
}
