package platform

import (
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/jfreymuth/pulse/proto"
	"golang.org/x/sys/unix"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// openOutput prefers PulseAudio, whose protocol PipeWire speaks too.
func openOutput(rate int) (output, error) {
	pulse, pulseErr := openPulse(rate)
	if pulseErr == nil {
		return pulse, nil
	}
	alsa, err := openALSA(rate)
	if err != nil {
		return nil, fmt.Errorf("PulseAudio: %w; ALSA: %w", pulseErr, err)
	}
	return alsa, nil
}

// A pulseOutput uses the library's protocol package and not its PlaybackStream,
// which waits for ever on a device that does not start.
type pulseOutput struct {
	client  *proto.Client
	socket  net.Conn
	stream  uint32
	samples []int16

	owed  atomic.Int64  // bytes that the server has asked for
	asked chan struct{} // tells play that owed has grown
}

func openPulse(rate int) (output, error) {
	client, socket, err := proto.Connect("")
	if err == nil && client == nil {
		err = errors.New("no server on this machine")
	}
	if err != nil {
		return nil, err
	}
	p := &pulseOutput{
		client: client, socket: socket, samples: make([]int16, samplesIn(latency, rate)),
		asked: make(chan struct{}, 1),
	}
	client.Callback = func(message any) {
		if m, ok := message.(*proto.Request); ok {
			p.ask(m.Length)
		}
	}
	var stream proto.CreatePlaybackStreamReply
	name := proto.PropListString("Temblor")
	err = client.Request(&proto.SetClientName{Props: proto.PropList{"application.name": name}}, &proto.SetClientNameReply{})
	if err == nil {
		err = client.Request(&proto.CreatePlaybackStream{
			SampleSpec: proto.SampleSpec{Format: proto.FormatInt16LE, Channels: 2, Rate: uint32(rate)},
			ChannelMap: proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight}, ChannelVolumes: proto.ChannelVolumes{0, 0}, // unused without VolumeSet
			SinkIndex: proto.Undefined, AdjustLatency: true, BufferTargetLength: uint32(2 * len(p.samples)),
			BufferMaxLength: proto.Undefined, BufferPrebufferLength: proto.Undefined, BufferMinimumRequest: proto.Undefined,
			Properties: proto.PropList{"media.name": name, "media.role": proto.PropListString("game")},
		}, &stream)
	}
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	p.stream = stream.StreamIndex
	p.ask(stream.Missing)
	return p, nil
}

func (p *pulseOutput) ask(bytes uint32) {
	p.owed.Add(int64(bytes))
	select {
	case p.asked <- struct{}{}:
	default:
	}
}

func (*pulseOutput) name() string { return "PulseAudio" }

func (p *pulseOutput) play(mix func([]int16), stop <-chan struct{}) {
	defer func() { _ = p.socket.Close() }()
	const patience = time.Second / 2
	for idle := time.NewTimer(patience); ; idle.Reset(patience) {
		select {
		case <-stop:
			return
		case <-idle.C:
			if p.gone() {
				return
			}
		case <-p.asked:
		}
		for frames := p.owed.Load() / 4; frames > 0; {
			samples := p.samples[:min(2*frames, int64(len(p.samples)))]
			mix(samples)
			if p.client.Send(p.stream, raw.Bytes(samples)) != nil {
				return
			}
			frames -= int64(len(samples) / 2)
			p.owed.Add(int64(-2 * len(samples)))
		}
	}
}

// gone asks after the stream. The library would not tell us of a server that ends with some of our sound unread.
func (p *pulseOutput) gone() bool {
	return p.client.Request(&proto.GetPlaybackLatency{StreamIndex: p.stream}, &proto.GetPlaybackLatencyReply{}) != nil
}

type alsaOutput struct {
	pcm                    uintptr
	write, restart, hangUp *cFunction
	samples                []int16
}

const alsaPeriod = latency / 4

func openALSA(rate int) (output, error) {
	lib := loadC("libasound.so.2")
	a := &alsaOutput{
		write: lib.function("snd_pcm_writei", 3), restart: lib.function("snd_pcm_recover", 3), hangUp: lib.function("snd_pcm_close", 1),
		samples: make([]int16, samplesIn(alsaPeriod, rate)),
	}
	open, setParams, setBlocking := lib.function("snd_pcm_open", 4), lib.function("snd_pcm_set_params", 7), lib.function("snd_pcm_nonblock", 2)
	// With no device, ALSA prints a page of complaints unless they go to a function that ignores them.
	setHandler, ignore := lib.function("snd_lib_error_set_handler", 1), lib.symbol("getpid")
	if lib.err != nil {
		return nil, lib.err
	}
	setHandler.call(uintptr(ignore))

	const playback, failIfBusy, signed16, interleaved, mayResample = 0, 1, 2, 3, 1
	if status := int32(open.call(uintptr(unsafe.Pointer(&a.pcm)), uintptr(cString("default")), playback, failIfBusy)); status < 0 {
		return nil, fmt.Errorf("opening the default device: %w", unix.Errno(-status))
	}
	setBlocking.call(a.pcm, 0)
	if status := int32(setParams.call(a.pcm, signed16, interleaved, 2, uintptr(rate), mayResample, uintptr(latency.Microseconds()))); status < 0 {
		a.hangUp.call(a.pcm)
		return nil, fmt.Errorf("asking for 16-bit stereo at %d Hz: %w", rate, unix.Errno(-status))
	}
	return a, nil
}

func (*alsaOutput) name() string { return "ALSA" }

func (a *alsaOutput) play(mix func([]int16), stop <-chan struct{}) {
	defer a.hangUp.call(a.pcm)
	for hurried := 0; ; {
		select {
		case <-stop:
			return
		default:
		}
		mix(a.samples)
		began := time.Now()
		for rest := a.samples; len(rest) > 0; {
			const quietly = 1
			frames := int(a.write.quickCall(a.pcm, uintptr(unsafe.Pointer(&rest[0])), uintptr(len(rest)/2)))
			if frames >= 0 {
				rest = rest[2*frames:]
			} else if int32(a.restart.call(a.pcm, uintptr(frames), quietly)) < 0 {
				return
			}
		}
		// A real device soon makes a writer wait. The null device never does, and would cost a whole core.
		if hurried++; time.Since(began) > alsaPeriod/4 {
			hurried = 0
		} else if hurried > 100 {
			time.Sleep(alsaPeriod)
		}
	}
}
