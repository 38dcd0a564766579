
fn param(n: u32) -> vec4f { return call.params[n & 3u]; }
fn texel(uv: vec2f) -> vec4f { return texel_of(call.texture.xyz, mix(call.uv.xy, call.uv.zw, uv)); }
fn zoom() -> f32 { return call.zoom; }

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) world: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
}

@vertex
fn vertex_main(@builtin(instance_index) instance: u32, @location(0) position: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
    let placed = mesh_place(position, uv, color, instance);
    let world = call.start + placed[0].x * call.across + placed[0].y * call.down;
    return Corner(to_clip(to_pixels(world)), world, placed[0].zw, placed[1]);
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f { return mesh_paint(in.pixel.xy, in.world, in.uv, in.color); }
