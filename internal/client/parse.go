package client

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/temblor-engine/temblor/internal/audio"
	"github.com/temblor-engine/temblor/internal/client/view"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Dialect returns how the server writes its messages.
func (c *Client) Dialect() protocol.Dialect { return c.link.reader.Dialect }

// Baselines returns, by number, the states from which entities' updates differ.
func (c *Client) Baselines() map[int]protocol.EntityState {
	baselines := map[int]protocol.EntityState{}
	if c.level != nil {
		for number := range c.level.entities {
			baselines[number] = c.level.entities[number].baseline
		}
	}
	return baselines
}

// parse acts on each command of a message from the server. C: CL_ParseServerMessage.
func (c *Client) parse(message []byte) error {
	r := &c.link.reader
	if c.OnMessage != nil {
		c.OnMessage(message)
	}
	if c.settings.showNet.Bool() {
		c.console.Printf("message of %d bytes\n", len(message))
	}
	for r.Reset(message); r.More(); {
		offset, op := len(message)-len(r.Data), protocol.Svc(r.Byte())
		if c.settings.showNet.Int() == 2 {
			c.console.Printf("%5d: command %d\n", offset, min(op, protocol.SvcUpdate))
		}
		err := c.parseCommand(r, op)
		if err == nil && r.Overrun {
			err = errors.New("the message ends too soon")
		}
		if err != nil && op != protocol.SvcServerInfo && op != protocol.SvcDisconnect {
			err = fmt.Errorf("server command %d, at byte %d of %d: %w", op, offset, len(message), err)
		}
		if err != nil {
			return err
		}
	}
	// Some mods forget the newline. A long message may have been split, so only a short one is taken as complete.
	if c.link.stuffed != "" && len(message) < 512 {
		return c.stuff("\n")
	}
	return nil
}

// parseCommand handles what makes sense even between levels.
func (c *Client) parseCommand(r *protocol.Reader, op protocol.Svc) error {
	switch op {
	case protocol.SvcNop:
	case protocol.SvcDisconnect:
		return ErrEnded
	case protocol.SvcVersion:
		dialect, err := protocol.NewDialect(r.Long())
		r.Version = dialect.Version
		return err
	case protocol.SvcPrint:
		text := r.Text()
		c.link.temblor = c.link.temblor || c.Phase == Joining && strings.HasPrefix(text, "\x02"+delta.Banner)
		if c.skippingDemo() {
			break
		}
		if c.console.Print(text); strings.HasPrefix(text, "\x01") {
			c.mixer.PlayLocal("misc/talk.wav")
		}
	case protocol.SvcStuffText:
		return c.stuff(r.Text())
	case protocol.SvcServerInfo:
		info, err := r.ServerInfo()
		if err != nil {
			return err
		}
		return c.enterLevel(info)
	default:
		if c.level == nil {
			return errors.New("it comes before any level")
		}
		return c.parseWorld(r, op)
	}
	return nil
}

// parseWorld handles what describes the level and the things in it.
func (c *Client) parseWorld(r *protocol.Reader, op protocol.Svc) error {
	l := c.level
	if op&protocol.SvcUpdate != 0 {
		return c.parseUpdate(r, op)
	}
	switch op {
	case protocol.SvcTime:
		const latest = 1e9 // far past it a frame adds nothing to the clock, and a demo would stand still
		time := float64(r.Float())
		if math.Abs(time) > latest {
			return fmt.Errorf("the time is %g", time)
		}
		l.messageTimes = [2]float64{time, l.messageTimes[0]}
		l.messages, l.present, l.viewFixed = l.messages+1, l.present[:0], false
	case protocol.SvcSignonNum:
		return c.reachSignon(r.Byte())
	case protocol.SvcSpawnBaseline, protocol.SvcSpawnBaseline2:
		number := r.UShort()
		if err := checkEntity(number); err != nil {
			return err
		}
		e := l.entity(number)
		e.baseline, e.hasBaseline = r.State(op), true
	case protocol.SvcSpawnStatic, protocol.SvcSpawnStatic2:
		return l.addStatic(r.State(op))
	case protocol.SvcLightStyle:
		style := r.Byte()
		if style >= protocol.MaxLightStyles {
			return fmt.Errorf("light style %d is past the limit of %d", style, protocol.MaxLightStyles)
		}
		c.atmosphere.SetStyle(style, r.Text())
	case protocol.SvcSkybox:
		c.atmosphere.SetSkybox(r.Text())
	case protocol.SvcFog:
		fog := stream.Fog{Density: float32(r.Byte()) / 255}
		fog.Color = geom.Vec3{float32(r.Byte()), float32(r.Byte()), float32(r.Byte())}.Scale(1.0 / 255)
		c.atmosphere.FadeFog(fog, float32(r.Short())/100)
	case protocol.SvcTempEntity:
		return c.parseTempEntity(r)
	case protocol.SvcParticle:
		if p := r.Particles(); p.Count == 255 {
			l.effects.Explosion(p.Origin)
		} else {
			l.effects.Puff(p.Origin, p.Direction, p.Color, p.Count)
		}
	default:
		return c.parseSound(r, op)
	}
	return nil
}

func (c *Client) parseSound(r *protocol.Reader, op protocol.Svc) error {
	l := c.level
	switch op {
	case protocol.SvcSound:
		s := r.Sound()
		c.mixer.Start(s.Entity, s.Channel, l.sound(s.Index), s.Origin, float32(s.Volume)/255, s.Attenuation)
	case protocol.SvcStopSound:
		voice := r.UShort()
		c.mixer.Stop(voice>>3, voice&7)
	case protocol.SvcSpawnStaticSound, protocol.SvcSpawnStaticSound2:
		s := r.StaticSound(op)
		c.mixer.AddStatic(l.sound(s.Index), s.Origin, float32(s.Volume)/255, s.Attenuation)
	case protocol.SvcLocalSound:
		c.mixer.Start(c.ViewEntity, audio.AnyChannel, l.sound(r.LocalSound()), geom.Vec3{}, 1, 1)
	case protocol.SvcCDTrack:
		l.music, _ = r.Byte(), r.Byte() // the second is a track to loop, which no engine heeds
		if c.playback != nil && c.playback.demo.Track >= 0 {
			l.music = c.playback.demo.Track
		}
		c.mixer.PlayTrack(l.music)
	default:
		return c.parsePlayer(r, op)
	}
	return nil
}

// parsePlayer handles what concerns this player's view and status bar.
func (c *Client) parsePlayer(r *protocol.Reader, op protocol.Svc) error {
	switch op {
	case protocol.SvcClientData:
		c.takeClientData(r.ClientData())
	case protocol.SvcUpdateStat:
		stat := r.Byte()
		c.Stats[stat], c.StatFractions[stat] = int32(r.Long()), 0
	case protocol.SvcKilledMonster:
		c.Stats[protocol.StatMonsters]++
	case protocol.SvcFoundSecret:
		c.Stats[protocol.StatSecrets]++
	case protocol.SvcSetView:
		c.ViewEntity = r.UShort()
		return checkEntity(c.ViewEntity)
	case protocol.SvcSetAngle:
		c.Controls.Angles, c.level.viewFixed = geom.Vec3{r.Angle(), r.Angle(), r.Angle()}, true
	case protocol.SvcDamage:
		armor, blood, from := r.Byte(), r.Byte(), r.Point()
		if player := c.level.entity(c.ViewEntity); !c.logic.Damage(armor, blood, from) {
			c.view.Wound(armor, blood, from, view.Pose{Origin: player.origin, Angles: player.angles})
		}
		c.PainUntil = c.Time + 0.2
	case protocol.SvcBonusFlash:
		c.view.FlashBonus()
	case protocol.SvcSetPause:
		c.Paused = r.Byte() != 0
		c.mixer.PauseMusic(c.Paused)
	case protocol.SvcCenterPrint:
		if text := r.Text(); !c.logic.CenterPrint(text) {
			c.ShowCentered(text)
		}
	case protocol.SvcIntermission:
		c.Intermission, c.CompletedTime = Tally, c.Time
	case protocol.SvcFinale:
		c.Intermission, c.CompletedTime = Finale, c.Time
		c.ShowCentered(r.Text())
	case protocol.SvcCutscene:
		c.Intermission, c.CompletedTime = Cutscene, c.Time
		c.ShowCentered(r.Text())
	case protocol.SvcSellScreen:
		c.Obey("help\n")
	case protocol.SvcEvent, protocol.SvcSizedEvent, protocol.SvcLogicEntities:
		return c.parseLogic(r, op)
	case protocol.SvcUpdateName, protocol.SvcUpdateFrags, protocol.SvcUpdateColors:
		return c.parseScore(r, op)
	default:
		return c.parseRerelease(r, op)
	}
	return nil
}

func (c *Client) parseScore(r *protocol.Reader, op protocol.Svc) error {
	slot := r.Byte()
	if slot >= len(c.Players) {
		return fmt.Errorf("player %d is past the server's %d", slot, len(c.Players))
	}
	switch p := &c.Players[slot]; op {
	case protocol.SvcUpdateName:
		p.Name = r.Text()
	case protocol.SvcUpdateFrags:
		p.Frags = r.Short()
	default:
		p.Colors = uint8(r.Byte())
	}
	return nil
}

// ShowCentered puts a message in the middle of the view.
func (c *Client) ShowCentered(text string) {
	c.CenterText, c.CenterTime = text, c.Time
	c.CenterCount++
}

func (c *Client) takeClientData(d protocol.ClientData) {
	l := c.level
	l.player, l.velocities = d, [2]geom.Vec3{d.Velocity, l.velocities[0]}
	c.view.Punch(d.Punch, c.Time)
	for gained := d.Items &^ c.Items; gained != 0 && c.Phase == Playing; gained &= gained - 1 {
		c.ItemTimes[bits.TrailingZeros32(gained)] = c.Time
	}
	c.Items = d.Items
	if c.library.Files.IsMissionPack() {
		d.ActiveWeapon = 1 << d.ActiveWeapon
	}
	for _, stat := range [...][2]int{
		{protocol.StatHealth, d.Health}, {protocol.StatArmor, d.Armor}, {protocol.StatItems, int(d.Items)},
		{protocol.StatWeapon, d.WeaponModel}, {protocol.StatWeaponFrame, d.WeaponFrame},
		{protocol.StatActiveWeapon, d.ActiveWeapon}, {protocol.StatAmmo, d.Ammo},
	} {
		c.Stats[stat[0]] = int32(stat[1])
	}
	for i, count := range d.Ammunition {
		c.Stats[protocol.StatShells+i] = int32(count)
	}
}
