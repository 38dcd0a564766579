package thin

import "encoding/binary"

// subtract replaces each byte by its difference from the one so far before it: a sound's last sample, or a model's last pose.
func subtract(data []byte, stride int) {
	for i := len(data) - 1; i >= stride; i-- {
		data[i] -= data[i-stride]
	}
}

func accumulate(data []byte, stride int) {
	for i := stride; i < len(data); i++ {
		data[i] += data[i-stride]
	}
}

// vertexSize is x, y, z and a normal.
const vertexSize = 4

// poses returns the frames at the end of an MDL file, and the size of one that is not a group.
func poses(model []byte) (frames []byte, size int) {
	const vertexCount, frameCount, frameHeader = 60, 68, 28
	size = frameHeader + vertexSize*int(binary.LittleEndian.Uint32(model[vertexCount:]))
	return model[len(model)-size*int(binary.LittleEndian.Uint32(model[frameCount:])):], size
}

func thinModel(model []byte) {
	frames, size := poses(model)
	subtract(frames, size)
	transpose(frames, len(frames)/size) // each vertex's story in one piece
}

func restoreModel(model []byte) {
	frames, size := poses(model)
	transpose(frames, size)
	accumulate(frames, size)
}
