package overlay

import "github.com/temblor-engine/temblor/sdk/draw3d"

// drawSkeletons joins each joint of each skeletal model to its parent.
func (o *Overlay) drawSkeletons(c *draw3d.Context) {
	v, w := &o.view, &o.wires
	c.Depth.Test = false
	for i := range v.Models {
		m := &v.Models[i]
		mesh := lookUp(v.resources.Meshes, m.Mesh)
		if mesh == nil || mesh.Bones == nil {
			continue
		}
		w.shape.Set(mesh, m.Poses, m.Blend)
		for joint, bone := range mesh.Bones {
			if at := w.add(m.Apply(w.shape.Joints[joint].Apply(bone.Rest))); bone.Parent >= 0 {
				w.indices = append(w.indices, uint32(bone.Parent), at)
			}
		}
		w.flush(c)
	}
}
