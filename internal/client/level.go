package client

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/audio"
	"github.com/temblor-engine/temblor/internal/client/effects"
	"github.com/temblor-engine/temblor/internal/client/view"
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/loc"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// level is all that the client drops when the map changes.
type level struct {
	serial  uint64 // tells it from the levels before
	assets  *asset.Set
	sounds  []*audio.Sound
	effects *effects.Effects
	walls   func() *collide.Space // built if the chase camera needs it
	sight   sight
	deltas  *deltas // nil unless the server sends them

	modelNames   []string
	translations func() loc.Table
	logic        logicLink
	direction    direction

	messages     int        // how many moments the server has described
	messageTimes [2]float64 // of the newest and the one before
	entities     []entity   // by the server's numbers
	present      []int      // those in the newest message
	statics      []static
	shaded       []shaded
	weapon       entity

	player     protocol.ClientData
	velocities [2]geom.Vec3 // the player's, as messageTimes
	viewFixed  bool         // the newest message set the view's angles
	submerged  bool         // in a liquid that game logic makes, and the map knows nothing of
	eye        view.Pose
	music      int
}

// MaxStatics is the most entities that a level may fix in place.
const MaxStatics = 32768

// A static is an entity that never changes, such as a torch. The server
// describes it once, so the client must work out when it is in sight.
type static struct {
	entity
	leaves []int32
}

func (c *Client) leaveLevel() {
	if c.logic.Stop(); c.level != nil {
		c.level.assets.Release()
	}
	c.level = nil
	c.mixer.StopAll()
	c.atmosphere.Enter(nil)
	c.view.Reset()
}

func (c *Client) enterLevel(info protocol.ServerInfo) error {
	c.leaveLevel()
	c.link.signon, c.link.moves, c.recorder.signon = 0, 0, nil
	c.Controls.Angles = geom.Vec3{}
	c.Status = Status{
		Phase: Joining, Demo: c.Demo, TimeDemo: c.TimeDemo, CenterCount: c.CenterCount, LevelCount: c.LevelCount + 1,
		MapName: strings.TrimSuffix(path.Base(info.Models[1]), ".bsp"), LevelName: info.LevelName,
		Deathmatch: info.Deathmatch, Players: make([]Player, info.MaxClients),
	}
	c.console.Printf("\n\x1d%s\x1f\n\n", strings.Repeat("\x1e", 38))
	c.console.Printf("\x02%s\n", info.LevelName)
	c.console.Printf("Using protocol %d\n", c.link.reader.Version)

	if conn := c.link.conn; conn == nil || !conn.Local() {
		c.library.Forget() // a server of our own has just read the files that we are about to
	}
	c.levels++
	l := &level{serial: c.levels, modelNames: info.Models, translations: sync.OnceValue(c.library.Translations)}
	var sounds sync.WaitGroup
	sounds.Go(func() { l.sounds = c.mixer.Precache(info.Sounds) })
	assets, err := c.library.Load(info.Models)
	if sounds.Wait(); err != nil {
		return err
	}
	world := assets.World()
	l.assets, l.effects, l.sight = assets, effects.New(world), newSight(world)
	l.walls = sync.OnceValue(func() *collide.Space {
		return collide.NewSpace(&collide.Body{V: &vm.Fields{Solid: vm.SolidBSP, MoveType: vm.MovePush, ModelIndex: 1}}, &collide.NewModels(world.BSP)[0])
	})
	c.level = l
	c.atmosphere.Enter(assets)
	return nil
}

// entity returns an entity by a number that checkEntity has passed.
func (l *level) entity(number int) *entity {
	if missing := number + 1 - len(l.entities); missing > 0 {
		l.entities = append(l.entities, make([]entity, missing)...)
	}
	return &l.entities[number]
}

func checkEntity(number int) error {
	if number < 0 || number >= protocol.MaxEntities {
		return fmt.Errorf("entity %d is past the limit of %d", number, protocol.MaxEntities)
	}
	return nil
}

// look returns a model by the server's number, or nil. Protocol 15 cuts numbers short, so a wrong one is no error.
func (l *level) look(index int) *asset.Look {
	if index < 0 || index >= len(l.assets.Looks) {
		return nil
	}
	return l.assets.Looks[index]
}

func (l *level) sound(index int) *audio.Sound {
	if index >= len(l.sounds) {
		return nil
	}
	return l.sounds[index]
}

func (l *level) addStatic(state protocol.EntityState) error {
	if len(l.statics) == MaxStatics {
		return fmt.Errorf("the level has more than %d static entities", MaxStatics)
	}
	s := static{entity: entity{look: l.look(int(state.Model)), origin: state.Origin, angles: state.Angles}}
	if s.EntityState = state; s.look != nil {
		s.leaves = l.sight.appendLeaves(nil, l.sight.root(), s.bounds(s.origin, s.angles))
		l.statics = append(l.statics, s)
	}
	return nil
}
