package gltf

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// scene returns a file of one triangle, whose corners are one unit along each axis, and its buffer.
// Accessor 1 is the times 0 and 1, and those after it are the arguments, each a type and its numbers.
func scene(rest string, more ...any) (text string, buffer []byte) {
	var accessors []string
	all := append([]any{"VEC3", []float32{1, 0, 0, 0, 1, 0, 0, 0, 1}, "SCALAR", []float32{0, 1}}, more...)
	for i := 0; i < len(all); i += 2 {
		numbers := all[i+1].([]float32)
		count := len(numbers) / map[any]int{"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[all[i]]
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":0,"byteOffset":%d,"componentType":5126,"type":%q,"count":%d}`, len(buffer), all[i], count))
		buffer, _ = binary.Append(buffer, binary.LittleEndian, numbers)
	}
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"buffers":[{"uri":"a%%20b.bin"}],"bufferViews":[{"byteLength":%d}],"accessors":[%s],%s}`,
		len(buffer), strings.Join(accessors, ","), rest), buffer
}

func reader(buffer []byte) func(string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if name != "a b.bin" {
			return nil, fs.ErrNotExist
		}
		return buffer, nil
	}
}

const triangle = `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}]`

func channel(node int, path, interpolation string, output int) string {
	return fmt.Sprintf(`,"animations":[{"channels":[{"target":{"node":%d,"path":%q}}],"samplers":[{"input":1,"output":%d,"interpolation":%q}]}]`, node, path, output, interpolation)
}

func skinned() (string, []byte) {
	return scene(`"nodes":[{"children":[1,2]},{"mesh":0,"skin":0,"translation":[9,9,9]},{"translation":[0,5,0]}],
		"skins":[{"joints":[0,2],"inverseBindMatrices":4}],"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":2,"WEIGHTS_0":3}}]}]`+channel(2, "translation", "LINEAR", 5),
		"VEC4", []float32{0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "VEC4", []float32{0.5, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
		"MAT4", []float32{0: 1, 5: 1, 10: 1, 15: 1, 16: 1, 21: 1, 26: 1, 29: -5, 31: 1}, "VEC3", []float32{0, 5, 0, 0, 13, 0})
}

func TestAnimationsMoveTheFirstCornerAsTheSpecificationSays(t *testing.T) {
	const half = math.Sqrt2 / 2
	check := func(name string, want geom.Vec3) func(string, []byte) { // a quarter of the way through
		return func(text string, buffer []byte) {
			m, err := Decode(name, []byte(text), reader(buffer), 4)
			if err != nil || len(m.Poses) != 5 || m.Poses[1].Positions[0].Sub(want).Length() > 1e-5 {
				t.Errorf("%s: got %+v, %v; want five poses and %v", name, m, err, want)
			}
		}
	}
	lone := `"nodes":[{"mesh":0}],` + triangle
	check("half a turn about z", geom.Vec3{half, half, 0})(scene(lone+channel(0, "rotation", "LINEAR", 2), "VEC4", []float32{0, 0, 0, 1, 0, 0, 1, 0}))
	check("a step", geom.Vec3{2, 0, 0})(scene(lone+channel(0, "scale", "STEP", 2), "VEC3", []float32{2, 2, 2, 9, 9, 9}))
	check("a spline", geom.Vec3{1 + 10 + 9, 0, 0})(scene(lone+channel(0, "translation", "CUBICSPLINE", 2), "VEC3", []float32{6: 64, 12: 64, 17: 0}))
	check("a parent", geom.Vec3{0, 4, 7})(scene(`"nodes":[{"children":[1],"translation":[0,0,7],"rotation":[0,0,1,1],"scale":[2,1,1]},{"mesh":0}],`+triangle+
		channel(1, "translation", "LINEAR", 2), "VEC3", []float32{0, 0, 0, 4, 0, 0}))
	check("a morph", geom.Vec3{1, 2, 0})(scene(`"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":2}]}]}]`+
		channel(0, "weights", "LINEAR", 1), "VEC3", []float32{1: 8, 8: 0}))
	check("a skin", geom.Vec3{1, 1, 0})(skinned())
}

func glb(text string, buffer []byte) []byte {
	out := []byte("glTF\x02\x00\x00\x00\x00\x00\x00\x00")
	out = append(append(binary.LittleEndian.AppendUint32(out, uint32(len(text))), "JSON"...), text...)
	return append(append(binary.LittleEndian.AppendUint32(out, uint32(len(buffer))), "BIN\x00"...), buffer...)
}

func TestAMirroredNodeKeepsItsOutsideOut(t *testing.T) {
	m, err := Decode("a.glb", glb(scene(`"nodes":[{"mesh":0,"scale":[-1,1,1]}],`+triangle)), reader(nil), 10)
	if err != nil || m.Triangles[0] != [3]int{1, 0, 2} || m.Poses[0].Positions[0][0] != -1 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for rest, words := range map[string]string{
		`"nodes":[{"children":[0]}]`: "node 0 comes twice",
		`"nodes":[{"mesh":3}]`:       "mesh 3, but there are 0",
		`"nodes":[{}]`:               "no triangles",
		`"extensionsRequired":["KHR_draco_mesh_compression"]`: "needs the extension KHR_draco",
	} {
		text, buffer := scene(rest)
		_, err := Decode("a.gltf", []byte(text), reader(buffer), 10)
		testenv.WantError(t, err, "a.gltf: ", words)
	}
}

func FuzzDecode(f *testing.F) {
	text, buffer := skinned()
	f.Add([]byte(text), buffer)
	f.Add(glb(text, buffer), []byte{})
	f.Fuzz(func(t *testing.T, text, buffer []byte) {
		if m, err := Decode("a", text, reader(buffer), 10); err == nil && len(m.Poses[0].Positions) != len(m.Vertices) {
			t.Error("some vertex has no position")
		}
	})
}
