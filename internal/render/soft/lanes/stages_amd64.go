package lanes

import "golang.org/x/sys/cpu"

//go:generate go run ./gen -out stages_amd64.s -pkg lanes

// Accelerated reports whether this processor runs the stages in assembly.
func Accelerated() bool { return cpu.X86.HasAVX2 }

func (b *Batch) fast() bool { return cpu.X86.HasAVX2 && !b.Portable }

//go:noescape
func locateAVX2(b *Batch, p *Planes, groups []Group, depths []float32)

//go:noescape
func levelAVX2(b *Batch, p *Planes, first int)

//go:noescape
func rippleAVX2(b *Batch, phase float32)

//go:noescape
func normalizeAVX2(b *Batch)

//go:noescape
func cubeAVX2(b *Batch)

//go:noescape
func sampleNearestAVX2(b *Batch, out *Colors, p *Picture, m *Mapping)

//go:noescape
func sampleLinearAVX2(b *Batch, out *Colors, p *Picture, m *Mapping)

//go:noescape
func cutAVX2(b *Batch)

//go:noescape
func shadeAVX2(b *Batch, light *[3]float32, full float32)

//go:noescape
func lightAVX2(pixels, upper, lower []uint32, share uint32)

//go:noescape
func overAVX2(b *Batch, opacity uint32)

//go:noescape
func fogAVX2(b *Batch, f *Fog)

//go:noescape
func tintAVX2(pixels []uint32, t *Tint)

//go:noescape
func gradeAVX2(pixels []uint32, differences *[256]uint8)

//go:noescape
func storeAVX2(b *Batch, colors []uint32, depths []float32, forced int32)

//go:noescape
func blendAVX2(b *Batch, colors []uint32, opacity uint32)

//go:noescape
func weighAVX2(b *Batch, sums []Sum, first int32, opacity float32)

//go:noescape
func resolveAVX2(b *Batch, sums []Sum, first int32)

//go:noescape
func allNearerAVX2(row []float32, depth float32) bool

//go:noescape
func wallAVX2(w *Wall, runs []Run, colors []uint32, depths []float32)
