package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/mesh"
)

// document is the parts of a file's JSON that give shape and colour. Its names are the specification's.
type document struct {
	Asset              struct{ Version string }
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []node
	Meshes             []struct {
		Primitives []primitive
		Weights    []float64
	}
	Skins []struct {
		InverseBindMatrices *int
		Joints              []int
	}
	Animations []animation
	Materials  []struct {
		PBRMetallicRoughness struct {
			BaseColorFactor  *[4]float64
			BaseColorTexture *struct{ Index, TexCoord int }
		}
	}
	Textures []struct{ Source int }
	Images   []struct {
		URI        string
		BufferView *int
	}
	Accessors   []accessor
	BufferViews []struct{ Buffer, ByteOffset, ByteLength, ByteStride int32 }
	Buffers     []struct{ URI string }
}

type node struct {
	Children                              []int
	Mesh, Skin                            *int
	Matrix                                *matrix
	Translation, Rotation, Scale, Weights []float64
}

type primitive struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
	Targets                 []map[string]int
}

type animation struct {
	Name     string
	Channels []struct {
		Sampler int
		Target  struct {
			Node *int
			Path string
		}
	}
	Samplers []struct {
		Input, Output int
		Interpolation string
	}
}

// A run is where some numbers are in a buffer.
type run struct {
	BufferView                *int
	ByteOffset, ComponentType int32
}

type accessor struct {
	run
	Count      int32
	Type       string
	Normalized bool
	Sparse     *struct {
		Count           int32
		Indices, Values run
	}
}

// fault is the panic with which a decoder gives up.
type fault struct{ error }

func failf(format string, args ...any) { panic(fault{fmt.Errorf(format, args...)}) }

func at[T any](list []T, i int, what string) *T {
	if i < 0 || i >= len(list) {
		failf("refers to %s %d, but there are %d", what, i, len(list))
	}
	return &list[i]
}

// file is a document and its buffers.
type file struct {
	document
	read    mesh.Reader
	buffers map[int][]byte
	numbers map[int][]float64 // of accessors
	work    int
}

// maxWork limits the numbers that are read and the vertices that are posed, since a small file can ask for any amount.
const maxWork = 1 << 26

func (f *file) spend(work int) {
	if f.work += work; f.work > maxWork {
		failf("is too large: reading and posing it takes over %d numbers", maxWork)
	}
}

func open(data []byte, read mesh.Reader) *file {
	f := &file{read: read, buffers: map[int][]byte{}, numbers: map[int][]float64{}}
	if bytes.HasPrefix(data, []byte("glTF")) {
		const header = 12
		var rest []byte
		if data, rest = chunk(data[min(header, len(data)):]); len(rest) > 0 {
			f.buffers[0], _ = chunk(rest)
		}
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &f.document); err != nil {
		failf("is not glTF: %w", err)
	}
	if !strings.HasPrefix(f.Asset.Version, "2.") {
		failf("is glTF of version %q, not 2", f.Asset.Version)
	}
	for _, name := range f.ExtensionsRequired {
		if name != "KHR_mesh_quantization" && !strings.HasPrefix(name, "KHR_materials_") {
			failf("needs the extension %s; export it without", name)
		}
	}
	return f
}

func chunk(data []byte) (contents, rest []byte) {
	if len(data) < 8 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-8) {
		failf("is cut short")
	}
	end := 8 + int(binary.LittleEndian.Uint32(data))
	return data[8:end], data[end:]
}

func (f *file) fetch(uri string) (data []byte) {
	var err error
	if _, encoded, ok := strings.Cut(uri, ";base64,"); ok && strings.HasPrefix(uri, "data:") {
		data, err = base64.StdEncoding.DecodeString(encoded)
	} else if uri, err = url.PathUnescape(uri); err == nil {
		data, err = f.read(uri)
	}
	if err != nil {
		panic(fault{err})
	}
	f.spend(len(data) / 8)
	return data
}

func (f *file) view(index int) (data []byte, stride int) {
	v := at(f.BufferViews, index, "buffer view")
	data, ok := f.buffers[int(v.Buffer)]
	if !ok {
		data = f.fetch(at(f.Buffers, int(v.Buffer), "buffer").URI)
		f.buffers[int(v.Buffer)] = data
	}
	if min(v.ByteOffset, v.ByteLength, v.ByteStride) < 0 || int(v.ByteOffset)+int(v.ByteLength) > len(data) {
		failf("buffer view %d is outside its buffer of %d bytes", index, len(data))
	}
	return data[v.ByteOffset:][:v.ByteLength], int(v.ByteStride)
}

// accessor returns elements of so many numbers each, end to end.
func (f *file) accessor(index, width int) []float64 {
	a := at(f.Accessors, index, "accessor")
	if map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[a.Type] != width {
		failf("accessor %d is a %s, where %d numbers are needed", index, a.Type, width)
	}
	if f.numbers[index] != nil {
		return f.numbers[index]
	}
	all := f.decode(a.run, int(a.Count), width, a.Normalized)
	if s := a.Sparse; s != nil {
		s.Values.ComponentType = a.ComponentType
		values := f.decode(s.Values, int(s.Count), width, a.Normalized)
		for i, element := range f.decode(s.Indices, int(s.Count), 1, false) {
			if !(element >= 0 && element < float64(a.Count)) {
				failf("accessor %d replaces element %v of %d", index, element, a.Count)
			}
			copy(all[int(element)*width:], values[i*width:][:width])
		}
	}
	f.numbers[index] = all
	return all
}

func (f *file) decode(r run, count, width int, normalized bool) []float64 {
	le := binary.LittleEndian
	kind, ok := map[int32]struct {
		size int
		most float64
		get  func([]byte) float64
	}{
		5120: {1, math.MaxInt8, func(b []byte) float64 { return float64(int8(b[0])) }},
		5121: {1, math.MaxUint8, func(b []byte) float64 { return float64(b[0]) }},
		5122: {2, math.MaxInt16, func(b []byte) float64 { return float64(int16(le.Uint16(b))) }},
		5123: {2, math.MaxUint16, func(b []byte) float64 { return float64(le.Uint16(b)) }},
		5125: {4, math.MaxUint32, func(b []byte) float64 { return float64(le.Uint32(b)) }},
		5126: {4, 1, func(b []byte) float64 { return float64(math.Float32frombits(le.Uint32(b))) }},
	}[r.ComponentType]
	if !ok || count < 1 {
		failf("an accessor has %d elements of component type %d", count, r.ComponentType)
	}
	if f.spend(count * width); r.BufferView == nil {
		if count > mesh.MaxVertices {
			failf("an accessor has %d elements and no data", count)
		}
		return make([]float64, count*width)
	}
	data, stride := f.view(*r.BufferView)
	stride = max(stride, kind.size*width)
	if r.ByteOffset < 0 || int(r.ByteOffset)+(count-1)*stride+kind.size*width > len(data) {
		failf("an accessor of %d elements is outside buffer view %d", count, *r.BufferView)
	}
	all := make([]float64, count*width)
	for i := range all {
		if all[i] = kind.get(data[int(r.ByteOffset)+i/width*stride+i%width*kind.size:]); normalized {
			all[i] = max(all[i]/kind.most, -1)
		}
		if math.IsNaN(all[i]) || math.IsInf(all[i], 0) {
			failf("buffer view %d holds %v", *r.BufferView, all[i])
		}
	}
	return all
}
