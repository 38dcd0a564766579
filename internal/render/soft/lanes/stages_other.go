//go:build !amd64

package lanes

// Accelerated reports whether this processor runs the stages in assembly.
func Accelerated() bool { return false }

func (*Batch) fast() bool { return false }

// These are only named, in branches that the compiler removes.

func locateAVX2(*Batch, *Planes, []Group, []float32)        {}
func levelAVX2(*Batch, *Planes, int)                        {}
func rippleAVX2(*Batch, float32)                            {}
func normalizeAVX2(*Batch)                                  {}
func cubeAVX2(*Batch)                                       {}
func sampleNearestAVX2(*Batch, *Colors, *Picture, *Mapping) {}
func sampleLinearAVX2(*Batch, *Colors, *Picture, *Mapping)  {}
func cutAVX2(*Batch)                                        {}
func shadeAVX2(*Batch, *[3]float32, float32)                {}
func lightAVX2([]uint32, []uint32, []uint32, uint32)        {}
func overAVX2(*Batch, uint32)                               {}
func fogAVX2(*Batch, *Fog)                                  {}
func tintAVX2([]uint32, *Tint)                              {}
func gradeAVX2([]uint32, *[256]uint8)                       {}
func storeAVX2(*Batch, []uint32, []float32, int32)          {}
func blendAVX2(*Batch, []uint32, uint32)                    {}
func weighAVX2(*Batch, []Sum, int32, float32)               {}
func resolveAVX2(*Batch, []Sum, int32)                      {}
func allNearerAVX2([]float32, float32) bool                 { return false }
func wallAVX2(*Wall, []Run, []uint32, []float32)            {}
