// What the shaders that draw have in common. A texture's alpha is how much of
// it needs light: 0 glows. If it has holes they are the alpha of a second image.

@group(1) @binding(0) var picture: texture_2d_array<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

// Most frames have no glow maps, skins' mipmaps, mipmap bias or palette look. Theirs
// are built with this false, so that no pixel pays for even the questions.
const RICH: bool = true;

// With less alpha than this, a cut-out is a hole.
const SOLID: f32 = 0.666;

fn apply_light(sampled: vec4f, light: vec3f) -> vec3f {
    let texel = sampled * frame.texel_scale + frame.texel_bias;
    return min(texel.rgb * mix(vec3f(1.0), light, texel.a), vec3f(frame.ceiling));
}

// finish applies the view blend, and an ordered dither that starts at the
// bottom left, as Ironwail's does. Blending colours and then tinting them is
// the same as the reverse, so the view blend needs no pass of its own.
fn finish(color: vec3f, pixel: vec4f) -> vec3f {
    let x = u32(pixel.x);
    let diagonal = x ^ u32(frame.scene_size.y - pixel.y);
    let rank = ((diagonal & 1u) << 3u) | ((x & 1u) << 2u) | (diagonal & 2u) | ((x >> 1u) & 1u);
    return color * frame.tint.a + frame.tint.rgb + (f32(rank) - 7.5) * frame.dither;
}

// farness goes from 0 to 1 as texels become smaller than pixels.
fn farness(pixel: vec4f) -> f32 {
    let far = clamp(frame.pixel_span / pixel.w * 0.75 - 0.125, 0.0, 1.0);
    return far * far;
}

fn through_fog(color: vec3f, position: vec3f, pixel: vec4f) -> vec3f {
    var seen = color;
    if frame.fog.w > 0.0 {
        seen = mix(frame.fog.rgb, color, exp2(-frame.fog.w * dot(position, position)));
        if RICH && frame.fog_dither != 0.0 {
            seen = roughen(seen, screen_noise(u32(pixel.x), u32(frame.scene_size.y - pixel.y)) * frame.fog_dither * farness(pixel));
        }
    }
    return finish(seen, pixel);
}

fn weigh(unclamped: vec4f, pixel: vec4f) -> Weighted {
    let color = clamp(unclamped, vec4f(0.0), vec4f(1.0));
    let depth = 1.0 / pixel.w;
    let weight = color.a * clamp(color.a * color.a * 300000.0 / (100.0 + depth), 0.01, 3000.0);
    return Weighted(vec4f(color.rgb, 1.0) * weight, color.a);
}
