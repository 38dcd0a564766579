package platform

import (
	"cmp"
	"strconv"
)

const frameworks = "/System/Library/Frameworks/"

// A controllerPad is a GCController of the Game Controller framework, which
// lays every pad out alike. The main thread's event loop keeps it up to date.
type controllerPad struct {
	*objc
	name             string
	controllers      object // the class
	controller       object // which keeps the elements below alive
	buttons          []controllerButton
	sticks           [2][2]object
	triggers         [2]object
	engines, players [2]object // of each motor, once it has been used
	library, haptics *cLibrary
	claims           *padClaims
}

type controllerButton struct {
	element object
	key     Key
}

func newPadScanner() func(found func(Pad)) {
	library, o := loadC(frameworks+"GameController.framework/GameController"), newObjc()
	if library.err != nil || o.err != nil {
		return nil
	}
	class, claims := o.class("GCController"), new(padClaims)
	return func(found func(Pad)) {
		defer o.leave(o.enter())
		list := o.send(class, "controllers")
		for i := range o.send(list, "count") {
			controller := o.send(list, "objectAtIndex:", i)
			if o.send(controller, "extendedGamepad") != 0 && claims.claim(controllerID(controller)) {
				pad := &controllerPad{objc: newObjc(), controllers: class, controller: o.send(controller, "retain"), claims: claims}
				pad.findElements()
				found(pad)
			}
		}
	}
}

func controllerID(controller object) string { return strconv.FormatUint(uint64(controller), 16) }

func (p *controllerPad) findElements() {
	p.name = cmp.Or(p.text(p.send(p.controller, "vendorName")), "Game controller")
	profile := p.send(p.controller, "extendedGamepad")
	for property, key := range map[string]Key{
		"buttonA": PadA, "buttonB": PadB, "buttonX": PadX, "buttonY": PadY, "buttonMenu": PadStart, "buttonOptions": PadBack,
		"leftShoulder": PadLeftShoulder, "rightShoulder": PadRightShoulder,
		"leftThumbstickButton": PadLeftThumb, "rightThumbstickButton": PadRightThumb, "touchpadButton": PadTouchpad,
		"paddleButton1": PadPaddle1, "paddleButton2": PadPaddle2, "paddleButton3": PadPaddle3, "paddleButton4": PadPaddle4,
	} {
		if element := p.optional(profile, property); element != 0 {
			p.buttons = append(p.buttons, controllerButton{element, key})
		}
	}
	for i, way := range []string{"up", "down", "left", "right"} {
		p.buttons = append(p.buttons, controllerButton{p.send(p.send(profile, "dpad"), way), PadUp + Key(i)})
	}
	for side, name := range []string{"left", "right"} {
		stick := p.send(profile, name+"Thumbstick")
		p.sticks[side], p.triggers[side] = [2]object{p.send(stick, "xAxis"), p.send(stick, "yAxis")}, p.send(profile, name+"Trigger")
	}
}

func (p *controllerPad) Name() string { return p.name }

func (p *controllerPad) Read() (s PadState, ok bool) {
	defer p.leave(p.enter())
	if !p.askBool(p.send(p.controllers, "controllers"), "containsObject:", p.controller) {
		return s, false
	}
	for _, b := range p.buttons {
		s.Hold(b.key, p.askBool(b.element, "isPressed"))
	}
	for side, stick := range p.sticks {
		s.Sticks[side] = [2]float32{p.askFloat(stick[0], "value"), -p.askFloat(stick[1], "value")} // its y is up
		s.Triggers[side] = p.askFloat(p.triggers[side], "value")
	}
	return s, true
}

// startMotors has Core Haptics play an endless buzz in each handle, whose strength Rumble then sets.
func (p *controllerPad) startMotors() {
	const endless = 1e6 // GCHapticDurationInfinite
	p.library, p.haptics = loadC(frameworks+"GameController.framework/GameController"), loadC(frameworks+"CoreHaptics.framework/CoreHaptics")
	for side, place := range []string{"GCHapticsLocalityLeftHandle", "GCHapticsLocalityRightHandle"} {
		engine := p.send(p.optional(p.controller, "haptics"), "createEngineWithLocality:", p.library.constant(place))
		if p.haptics.err != nil || !p.askBool(engine, "startAndReturnError:", 0) {
			continue
		}
		full := p.sendFloat(p.allocate("CHHapticEventParameter"), "initWithParameterID:value:", 1, p.haptics.constant("CHHapticEventParameterIDHapticIntensity"))
		buzz := p.sendTimes(p.allocate("CHHapticEvent"), "initWithEventType:parameters:relativeTime:duration:", [2]float64{0, endless},
			p.haptics.constant("CHHapticEventTypeHapticContinuous"), p.arrayOf(full))
		pattern := p.send(p.allocate("CHHapticPattern"), "initWithEvents:parameters:error:", p.arrayOf(buzz), p.send(p.class("NSArray"), "array"), 0)
		player := p.send(engine, "createPlayerWithPattern:error:", p.send(pattern, "autorelease"), 0)
		p.engines[side], p.players[side] = p.send(engine, "retain"), p.send(player, "retain")
		p.sendTimes(player, "startAtTime:error:", [2]float64{}, 0)
	}
}

func (p *controllerPad) allocate(class string) object { return p.send(p.class(class), "alloc") }

// arrayOf gives an object to a new array, which lasts as long as the pool.
func (p *controllerPad) arrayOf(item object) object {
	return p.send(p.class("NSArray"), "arrayWithObject:", p.send(item, "autorelease"))
}

func (p *controllerPad) Rumble(heavy, light float32) {
	defer p.leave(p.enter())
	if p.haptics == nil && heavy+light > 0 {
		p.startMotors()
	}
	for side, strength := range [2]float32{heavy, light} {
		if player := p.players[side]; player != 0 {
			change := p.sendFloat(p.allocate("CHHapticDynamicParameter"), "initWithParameterID:value:relativeTime:", strength,
				p.haptics.constant("CHHapticDynamicParameterIDHapticIntensityControl"))
			p.sendTimes(player, "sendParameters:atTime:error:", [2]float64{}, p.arrayOf(change), 0)
		}
	}
}

func (p *controllerPad) Close() {
	defer p.leave(p.enter())
	for side, engine := range p.engines {
		p.send(p.players[side], "release")
		p.send(engine, "stopWithCompletionHandler:", 0)
		p.send(engine, "release")
	}
	p.claims.release(controllerID(p.controller))
	p.send(p.controller, "release")
}
