// The passes that take the scene to the finished picture, where they differ in size or colours.

@group(1) @binding(0) var source: texture_2d<f32>;
// The palette colour nearest to each of 128 x 128 x 128, as 16 x 8 tiles of one blue each.
@group(1) @binding(1) var color_map: texture_2d<f32>;

@vertex
fn screen(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn resample(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let corner = vec2u(u32(pixel.x) / frame.pixel_size, u32(pixel.y) / frame.pixel_size) * frame.samples;
    let count = frame.samples * frame.samples;
    var sum = vec3f(0.0);
    for (var i = 0u; i < count; i++) {
        sum += textureLoad(source, corner + vec2u(i % frame.samples, i / frame.samples), 0).rgb;
    }
    return vec4f(sum / f32(count), 1.0);
}

// palettize tints and grades after it has chosen a colour, as changing a video card's palette did.
@fragment
fn palettize(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let noise = screen_noise(u32(pixel.x) / frame.pixel_size, u32(frame.size.y - pixel.y) / frame.pixel_size);
    let wanted = roughen(textureLoad(source, vec2u(pixel.xy), 0).rgb, noise * frame.palette_dither);
    let cell = vec3u(min(wanted, vec3f(1.0)) * 127.0 + 0.5);
    let color = textureLoad(color_map, cell.xy + vec2u(cell.z & 15u, cell.z >> 4u) * 128u, 0).rgb;
    let tinted = color * frame.palette_tint.a + frame.palette_tint.rgb;
    return vec4f(pow(tinted * frame.contrast, vec3f(frame.gamma)), 1.0);
}
