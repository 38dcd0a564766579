package platform

import (
	"fmt"
	"unsafe"

	"github.com/go-webgpu/goffi/ffi"
)

// The layouts of AudioStreamBasicDescription and of the start of AudioQueueBuffer.
type (
	streamDescription struct {
		rate                                                       float64
		format, flags, bytesPerPacket, framesPerPacket, frameBytes uint32
		channels, bits, _                                          uint32
	}
	queueBuffer struct {
		capacity uint32
		data     *int16
		size     uint32
	}
)

const queueBuffers = 4

// An audioQueue passes a few buffers round: we fill one, Core Audio plays it
// and hands it back from a thread of its own.
type audioQueue struct {
	queue                   uintptr
	empty                   chan uintptr
	enqueue, start, dispose *cFunction
}

func openOutput(rate int) (output, error) {
	lib := loadC("/System/Library/Frameworks/AudioToolbox.framework/AudioToolbox")
	q := &audioQueue{
		empty:   make(chan uintptr, queueBuffers),
		enqueue: lib.function("AudioQueueEnqueueBuffer", 4), start: lib.function("AudioQueueStart", 2), dispose: lib.function("AudioQueueDispose", 2),
	}
	create, allocate := lib.function("AudioQueueNewOutput", 7), lib.function("AudioQueueAllocateBuffer", 3)
	if lib.err != nil {
		return nil, lib.err
	}
	const linearPCM, signedAndPacked = 'l'<<24 | 'p'<<16 | 'c'<<8 | 'm', 4 | 8
	format := &streamDescription{
		rate: float64(rate), format: linearPCM, flags: signedAndPacked,
		bytesPerPacket: 4, framesPerPacket: 1, frameBytes: 4, channels: 2, bits: 16,
	}
	played := ffi.NewCallback(func(_, _, buffer uintptr) { q.empty <- buffer })
	if status := int32(create.call(uintptr(unsafe.Pointer(format)), played, 0, 0, 0, 0, uintptr(unsafe.Pointer(&q.queue)))); status != 0 {
		return nil, fmt.Errorf("AudioQueueNewOutput: status %d", status)
	}
	// The queue starts on silence, so that a missing device is found now.
	var status int32
	for i := 0; i < queueBuffers && status == 0; i++ {
		var buffer uintptr
		status = int32(allocate.call(q.queue, uintptr(2*samplesIn(latency/2, rate)), uintptr(unsafe.Pointer(&buffer))))
		if status == 0 {
			status = q.fill(buffer, func(samples []int16) { clear(samples) })
		}
	}
	if status == 0 {
		status = int32(q.start.call(q.queue, 0))
	}
	if status != 0 {
		q.close()
		return nil, fmt.Errorf("starting an AudioQueue: status %d", status)
	}
	return q, nil
}

func (*audioQueue) name() string { return "Core Audio" }

func (q *audioQueue) fill(address uintptr, mix func([]int16)) (status int32) {
	buffer := cPointer[queueBuffer](address)
	buffer.size = buffer.capacity &^ 3
	mix(unsafe.Slice(buffer.data, buffer.size/2))
	return int32(q.enqueue.call(q.queue, address, 0, 0))
}

// play does not give up on an error: the queue follows the default device by itself.
func (q *audioQueue) play(mix func([]int16), stop <-chan struct{}) {
	defer q.close()
	for {
		select {
		case <-stop:
			return
		case buffer := <-q.empty:
			q.fill(buffer, mix)
		}
	}
}

func (q *audioQueue) close() {
	const immediately = 1
	q.dispose.call(q.queue, immediately)
}
