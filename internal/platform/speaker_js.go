package platform

import (
	"errors"
	"syscall/js"
	"time"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// A webOutput queues short buffers with Web Audio. The mixer shares its thread with the
// frames, so it keeps twice the usual amount in hand. It rests until the first click or key,
// before which a browser allows no sound, and while the page is hidden.
type webOutput struct {
	rate    int
	context js.Value
	next    int // the frame at which the queued sound ends
	samples []int16
	side    []float32
}

func openOutput(rate int) (output, error) {
	if !js.Global().Get("AudioContext").Truthy() {
		return nil, errors.New("there is no Web Audio")
	}
	size := samplesIn(latency/2, rate)
	return &webOutput{rate: rate, samples: make([]int16, size), side: make([]float32, size/2)}, nil
}

func (*webOutput) name() string { return "Web Audio" }

func (o *webOutput) play(mix func([]int16), stop <-chan struct{}) {
	doc, changed := js.Global().Get("document"), make(chan struct{}, 1)
	wake := callback(func(js.Value) {
		if !o.context.Truthy() && js.Global().Get("navigator").Get("userActivation").Get("isActive").Bool() {
			o.context = js.Global().Get("AudioContext").New(map[string]any{"sampleRate": o.rate})
		}
		if o.context.Truthy() && doc.Get("hidden").Bool() {
			o.context.Call("suspend")
		} else if o.context.Truthy() {
			o.context.Call("resume")
		}
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	defer wake.Release()
	for _, event := range []string{"pointerup", "keydown", "visibilitychange"} {
		doc.Call("addEventListener", event, wake)
		defer doc.Call("removeEventListener", event, wake)
	}
	for {
		var due <-chan time.Time
		if o.context.Truthy() && !doc.Get("hidden").Bool() {
			o.fill(mix)
			due = time.After(latency / 2)
		}
		select {
		case <-due:
		case <-changed:
		case <-stop:
			if o.context.Truthy() {
				o.context.Call("close")
			}
			return
		}
	}
}

func (o *webOutput) fill(mix func([]int16)) {
	now := int(o.context.Get("currentTime").Float() * float64(o.rate))
	if o.next < now { // it ran dry
		o.next = now + len(o.side)
	}
	for ; o.next < now+samplesIn(2*latency, o.rate)/2; o.next += len(o.side) {
		mix(o.samples)
		buffer := o.context.Call("createBuffer", 2, len(o.side), o.rate)
		for channel := range 2 {
			for i := range o.side {
				o.side[i] = float32(o.samples[2*i+channel]) / 32768
			}
			js.CopyBytesToJS(js.Global().Get("Uint8Array").New(buffer.Call("getChannelData", channel).Get("buffer")), raw.Bytes(o.side))
		}
		source := o.context.Call("createBufferSource")
		source.Set("buffer", buffer)
		source.Call("connect", o.context.Get("destination"))
		source.Call("start", float64(o.next)/float64(o.rate))
	}
}
