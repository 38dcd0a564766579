// Passes over the whole picture, which read what earlier passes drew.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var clearness: texture_2d<f32>;

fn cover_screen(vertex: u32, depth: f32) -> vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, depth, 1.0);
}

@vertex
fn screen(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f { return cover_screen(vertex, 0.0); }

// The void is drawn last, on the far plane, so that the depth test skips nearly all of it.
@vertex
fn far_plane(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f { return cover_screen(vertex, 0.0); }

@fragment
fn void_color() -> @location(0) vec4f { return vec4f(frame.nothing.rgb * frame.tint.a + frame.tint.rgb, 1.0); }

@vertex
fn near_plane(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f { return cover_screen(vertex, 1.0); }

// Before any translucent layer, the sum is nothing and all is let through.
@fragment
fn no_layers() -> Weighted { return Weighted(vec4f(0.0), 1.0); }

// resolve lays the weighted average of the translucent layers over the rest.
@fragment
fn resolve(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let clear = textureLoad(clearness, vec2u(pixel.xy), 0).r;
    if clear >= 1.0 {
        discard;
    }
    let sum = min(textureLoad(source, vec2u(pixel.xy), 0), vec4f(65504.0)); // many layers overflow a half float
    return vec4f(sum.rgb / max(sum.a, 0.00001), 1.0 - clear);
}

// warp sways the view, which it first shrinks so that nothing comes from outside it.
@fragment
fn warp(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let size = frame.viewport.zw;
    let inside = (pixel.xy - frame.viewport.xy) / size;
    let reach = size.x / 256.0;
    let p = reach + vec2f(inside.x, 1.0 - inside.y) * (size - 2.0 * reach); // in pixels from the bottom left
    let swayed = p + reach * sin(p.yx * (8.0 * 3.14159265 / size.x) + frame.time);
    return textureLoad(source, vec2u(frame.viewport.xy + clamp(vec2f(swayed.x, size.y - swayed.y), vec2f(0.0), size - 1.0)), 0);
}

@fragment
fn gamma(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(pow(textureLoad(source, vec2u(pixel.xy), 0).rgb * frame.contrast, vec3f(frame.gamma)), 1.0);
}

// show squeezes colours brighter than white, for a dump of a render target.
@fragment
fn show(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = textureLoad(source, vec2u(pixel.xy), 0);
    return vec4f(texel.rgb / max(texel.a, 1.0), 1.0);
}

// The depth buffer cannot be sampled, so it is shown by drawing sheets, each
// nearer the far plane and darker than the last, which the depth test cuts out.
struct Sheet {
    @builtin(position) pixel: vec4f,
    @location(0) grey: f32,
}

const SHEETS: f32 = 48.0;

@vertex
fn sheet(@builtin(vertex_index) vertex: u32, @builtin(instance_index) number: u32) -> Sheet {
    return Sheet(cover_screen(vertex, exp2(f32(number) * -0.25)), 1.0 - f32(number + 1u) / SHEETS);
}

@fragment
fn sheet_color(in: Sheet) -> @location(0) vec4f { return vec4f(vec3f(in.grey), 1.0); }
