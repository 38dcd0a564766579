// What a user's WGSL is checked against. Package compile/shader/wgsl reads this, and no GPU does.

struct Vertex { position: vec2f, uv: vec2f, color: vec4f, instance: u32 }
struct Fragment { pixel: vec2f, world: vec2f, uv: vec2f, color: vec4f }

// These stand in for the functions of draw_mesh.wgsl and call.wgsl.
fn param(n: u32) -> vec4f { return vec4f(); }
fn texel(uv: vec2f) -> vec4f { return vec4f(); }
fn to_pixels(world: vec2f) -> vec2f { return vec2f(); }
fn zoom() -> f32 { return 0.0; }

// The user replaces either of these, or both.
fn place(v: Vertex) -> Vertex { return v; }
fn paint(f: Fragment) -> vec4f { return texel(f.uv) * f.color; }

fn mesh_place(position: vec2f, uv: vec2f, color: vec4f, instance: u32) -> mat2x4f {
    let v: Vertex = place(Vertex(position, uv, color, instance));
    return mat2x4f(vec4f(v.position, v.uv), v.color);
}

fn mesh_paint(pixel: vec2f, world: vec2f, uv: vec2f, color: vec4f) -> vec4f { return paint(Fragment(pixel, world, uv, color)); }
