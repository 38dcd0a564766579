package host

import (
	"image"
	"sync"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/audio"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/client/csqc"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/debug/overlay"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/material"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui"
)

// player is all that a dedicated server lacks: a client, and the screen, speaker and hands that it serves.
type player struct {
	console  *console.Console
	library  *asset.Library
	client   *client.Client
	ui       *ui.UI
	logic    *csqc.Module
	overlay  *overlay.Overlay
	drawings drawings2D
	mixer    *audio.Mixer
	video    *video
	demos    demoLoop
	timing   timeDemo
	errands  errands
	gamepad  gamepad

	style                                    *pictureStyle
	materials                                *material.Library
	stopped                                  bool                // by the debugger, whose user needs the mouse
	onFrame                                  func(*stream.Frame) // for the inspector
	lastServer                               string
	closeSpeaker                             func()
	writing                                  sync.WaitGroup // screenshots on their way to disk
	viewSize, noRefresh, mapChecks, shotName *console.Var
}

func newPlayer(h *Host) *player {
	con := h.Console
	p := &player{console: con, library: h.library, mixer: audio.New(con, h.files), video: newVideo(con), closeSpeaker: func() {}}
	p.video.game = h.options.Mod.title()
	p.materials = material.NewLibrary(h.files, con)
	p.client = client.New(con, h.library, p.mixer)
	p.ui = ui.New(ui.Options{
		Console: con, Library: h.library, Status: &p.client.Status, Survey: p.client.Survey, Version: Version, Labels: h.options.Mod.Labels,
		PlaySound: p.mixer.PlayLocal, Gamepads: p.gamepad.Names, Mods: h.data.games, ModTitle: h.data.title,
		Servers: p.errands.servers, DisplayModes: p.video.modes, Clipboard: p.video.clipboard,
		Server: func() (bool, int) { return h.session.Active(), h.session.MaxClients() },
	})
	p.logic = csqc.New(csqc.Options{Console: con, Library: h.library, Client: p.client, UI: p.ui, Mixer: p.mixer})
	p.overlay = overlay.New(con, h.library, &p.client.Status, h.session)
	p.mapChecks = h.mapChecks
	con.Command("sky").Complete = h.skies
	p.viewSize = con.Var("viewsize")
	p.noRefresh = con.AddVar("r_norefresh", "0", 0, "Draw no 3D view.")
	p.gamepad.register(con)
	p.style = newPictureStyle(con, h.library)
	p.addInventoryCommands()
	p.addCaptureCommands(&h.clock)
	h.addDemoCommands(p)
	h.addModeCommands(p)
	h.addPlayerCommands(p)
	h.addRemoteCommands(p)
	return p
}

func (p *player) open(window *platform.Window, o *Options) {
	p.video.open(window, o)
	p.ui.Viewport(p.video.size()) // the first script scales the interface to it
	if window != nil && !o.NoGamepad {
		p.gamepad.Watch()
	}
	if o.NoSound || o.Headless {
		p.mixer.Disable()
	} else if speaker, err := platform.OpenSpeaker(audio.Rate, p.mixer.Mix); err != nil {
		p.console.Warnf("there will be no sound: %v\n", err)
		p.mixer.Disable()
	} else {
		p.console.Printf("Sound: %s\n", speaker.Name())
		p.closeSpeaker = speaker.Close
	}
}

// dropGame lets go of the search path, before it changes.
func (p *player) dropGame() {
	p.writing.Wait()
	p.materials.Close()
	p.mixer.Reset()
	p.demos, p.video.locked = demoLoop{enabled: p.demos.enabled}, true
}

func (p *player) close() {
	p.errands.close()
	p.gamepad.Close()
	p.video.close()
	p.materials.Close()
	p.closeSpeaker()
	p.mixer.Reset()
	p.writing.Wait()
}

func (p *player) handle(e platform.Event) {
	if p.logic.Input(e) {
		return
	}
	switch e.Kind {
	case platform.EventMouseMotion:
		if p.ui.GameHasInput() && !p.ui.Automap().Drag(e.X, e.Y) {
			p.client.Controls.Mouse(e.X, e.Y)
		}
	case platform.EventFocusGained, platform.EventFocusLost:
		p.mixer.Suspend(e.Kind == platform.EventFocusLost)
	case platform.EventResize:
		p.video.resized(image.Pt(int(e.X), int(e.Y)))
	}
	p.noteForGamepad(e)
	p.ui.Handle(e)
}

// draw records this frame and hands it to the renderer.
func (p *player) draw(now float64, speeds *speeds) error {
	playing := p.ui.GameHasInput() && p.client.Phase != client.Disconnected && !p.client.Demo && !p.stopped
	p.endTrial(now)
	p.video.update(playing && !p.logic.WantsCursor(), &p.client.Status)
	f, err := p.video.begin()
	speeds.mark(phaseRenderer)
	if f != nil {
		if p.record(f, now); p.onFrame != nil {
			p.onFrame(f)
		}
		p.video.submit(f)
	}
	speeds.mark(phaseRecord)
	p.video.keepPace()
	speeds.mark(phaseRenderer)
	return err
}

func (p *player) record(f *stream.Frame, now float64) {
	const noWeapon = 130 // the viewsize past the one that hides the status bar
	p.ui.SetLoading(p.client.Phase == client.Joining)
	if viewport := p.logic.Compose(f, now, p.ui.Viewport(f.Width, f.Height)); !p.noRefresh.Bool() {
		p.client.Record(f, viewport, p.viewSize.Float() < noWeapon)
	}
	if p.mapChecks.Bool() { // so that the mapper sees the faults that these would hide
		f.Settings.OrderIndependent, f.Settings.FlushBrushes = false, true
	}
	p.overlay.Record(f)
	p.ui.ShowFields(p.overlay.Fields())
	p.drawings.record(f, p)
	p.ui.Draw(f, now)
	f.Resources = p.library.Registry.Snapshot() // last, since recording may register textures
	p.style.apply(f)
	f.Settings.Sampling.PixelSize = max(f.Settings.Sampling.PixelSize, p.video.coarseness(f.Height))
	p.materials.Record(f)
}
