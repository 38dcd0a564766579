
// A mesh with no pipeline of the user's. mesh_place returns the position and the uv, and then the colour.

fn mesh_place(position: vec2f, uv: vec2f, color: vec4f, instance: u32) -> mat2x4<f32> { return mat2x4<f32>(vec4f(position, uv), color); }

fn mesh_paint(pixel: vec2f, world: vec2f, uv: vec2f, color: vec4f) -> vec4f { return texel(uv) * color; }
