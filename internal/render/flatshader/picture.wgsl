
@group(0) @binding(1) var pictures: texture_2d_array<f32>;
@group(0) @binding(2) var smoothly: sampler;

// texel_of samples a texture of the atlas. x and y of whence are its corner and its size, in 16 bits
// each way; z is its page, times 2, plus 1 if it repeats. Around it is a copy of its far edges.
fn texel_of(whence: vec3u, uv: vec2f) -> vec4f {
    let corner = vec2u(whence.x & 0xffffu, whence.x >> 16u);
    let size = vec2f(vec2u(whence.y & 0xffffu, whence.y >> 16u));
    var at = clamp(uv * size, vec2f(0.5), size - 0.5);
    if (whence.z & 1u) != 0u {
        at = min(fract(uv), vec2f(0.9999999)) * size;
    }
    if call.smoothed != 0u {
        return textureSampleLevel(pictures, smoothly, (vec2f(corner) + at) / vec2f(textureDimensions(pictures)), whence.z >> 1u, 0.0);
    }
    return textureLoad(pictures, corner + vec2u(at), whence.z >> 1u, 0);
}
