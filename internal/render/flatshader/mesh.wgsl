
// What a user's functions place and paint work with.

struct Vertex { position: vec2f, uv: vec2f, color: vec4f, instance: u32 }

struct Fragment { pixel: vec2f, world: vec2f, uv: vec2f, color: vec4f }

fn param(n: u32) -> vec4f { return call.params[n & 3u]; }

fn zoom() -> f32 { return call.zoom; }

fn texel(uv: vec2f) -> vec4f { return texel_of(call.texture.xyz, mix(call.uv.xy, call.uv.zw, uv)); }
