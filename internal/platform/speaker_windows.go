package platform

import (
	"io"
	"sync"

	"github.com/ebitengine/oto/v3"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// An otoOutput plays through WASAPI. oto allows one in the life of a process.
type otoOutput struct {
	context *oto.Context
	samples []int16

	mutex sync.Mutex
	mix   func([]int16) // nil once stopped
}

func openOutput(rate int) (output, error) {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: rate, ChannelCount: 2, Format: oto.FormatSignedInt16LE, BufferSize: latency,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	return &otoOutput{context: context, samples: make([]int16, samplesIn(latency, rate))}, context.Err()
}

func (*otoOutput) name() string { return "oto" }

func (o *otoOutput) play(mix func([]int16), stop <-chan struct{}) {
	o.mix = mix
	player := o.context.NewPlayer(o)
	player.SetBufferSize(2 * len(o.samples)) // or it would read half a second ahead
	player.Play()
	<-stop
	player.Pause()
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.mix = nil
}

// Read is how oto asks for sound.
func (o *otoOutput) Read(data []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.mix == nil {
		return 0, io.EOF
	}
	samples := o.samples[:min(len(data)/4*2, len(o.samples))]
	o.mix(samples)
	return copy(data, raw.Bytes(samples)), nil
}
