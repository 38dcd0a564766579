package asset

import (
	"cmp"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/md5"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// buildSkinned turns an MD5 mesh into the form that GPUs skin: each vertex
// once, at rest, and for each frame what takes each joint from rest to there.
func buildSkinned(name string, model *md5.Model, m *md5.Mesh, frames [][]md5.Placement) *stream.Mesh {
	mesh := &stream.Mesh{Name: name, Scale: geom.Vec3{1, 1, 1}, Indices: m.Indices, NumJoints: len(model.Joints), Extent: geom.EmptyBox()}
	moved := slices.Repeat([]geom.Box{geom.EmptyBox()}, len(model.Joints)) // around the vertices that each joint moves
	var weights []md5.Weight
	for _, v := range m.Vertices {
		weights = append(weights[:0], m.Weights[v.FirstWeight:][:v.NumWeights]...)
		rest := restVertex(model.Joints, weights)
		for i, joint := range rest.Joints {
			if rest.Weights[i] != 0 {
				moved[joint] = moved[joint].Include(rest.Position)
			}
		}
		mesh.UVs, mesh.Rest = append(mesh.UVs, v.UV), append(mesh.Rest, rest)
	}
	addNormals(mesh)

	for _, joint := range model.Joints {
		mesh.Bones = append(mesh.Bones, stream.Bone{Rest: joint.Position, Parent: joint.Parent})
	}
	mesh.Joints = make([]stream.Transform, 0, len(frames)*len(model.Joints))
	for _, frame := range frames {
		for i, posed := range frame {
			p := posed.After(model.Joints[i].Inverse())
			t := stream.Transform{Origin: p.Position, Axes: [3]geom.Vec3{p.Turn.Apply(geom.Vec3{0: 1}), p.Turn.Apply(geom.Vec3{1: 1}), p.Turn.Apply(geom.Vec3{2: 1})}}
			// A vertex lies between the places where each of its joints alone would put it.
			if mesh.Joints = append(mesh.Joints, t); moved[i] != geom.EmptyBox() {
				box := t.ApplyBox(moved[i])
				mesh.Extent = mesh.Extent.Include(box.Min).Include(box.Max)
			}
		}
	}
	return mesh
}

// restVertex sums all of a vertex's weights, which it reorders, and keeps the four heaviest.
func restVertex(joints []md5.Joint, weights []md5.Weight) (v stream.RestVertex) {
	for _, w := range weights {
		v.Position = v.Position.AddScaled(w.Share, joints[w.Joint].Apply(w.Position))
	}
	slices.SortStableFunc(weights, func(a, b md5.Weight) int { return cmp.Compare(b.Share, a.Share) })
	weights = weights[:min(len(weights), len(v.Weights))]
	var total float64
	for _, w := range weights {
		total += float64(max(w.Share, 0))
	}
	v.Weights[0] = stream.FullWeight
	for i, w := range weights {
		if v.Joints[i] = uint16(w.Joint); i > 0 && w.Share > 0 {
			v.Weights[i] = uint16(float64(w.Share) / total * stream.FullWeight)
			v.Weights[0] -= v.Weights[i]
		}
	}
	return v
}

// addNormals makes what the format lacks. Vertices in one place share theirs, so that a skin's seams do not show.
func addNormals(mesh *stream.Mesh) {
	sums := make(map[geom.Vec3]geom.Vec3, len(mesh.Rest))
	for t := range slices.Chunk(mesh.Indices, 3) {
		a, b, c := mesh.Rest[t[0]].Position, mesh.Rest[t[1]].Position, mesh.Rest[t[2]].Position
		outward := c.Sub(a).Cross(b.Sub(a))
		for _, corner := range [3]geom.Vec3{a, b, c} {
			sums[corner] = sums[corner].Add(outward)
		}
	}
	for i := range mesh.Rest {
		normal, _ := sums[mesh.Rest[i].Position].Normalize()
		for axis, n := range normal {
			mesh.Rest[i].Normal[axis] = int8(math.Round(127 * float64(n)))
		}
	}
}
