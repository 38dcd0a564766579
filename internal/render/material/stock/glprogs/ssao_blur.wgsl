// Averages the sixteen turns of ssao.wgsl's spiral, but not across a step in depth.

var source: texture_2d<f32>;
var smoothly: sampler;

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let last = vec2i(textureDimensions(source)) - 1;
    let far = textureLoad(source, vec2i(at.xy), 0).g;

    // Away from edges, four samples between texels take in all sixteen.
    let texel = 1.0 / vec2f(last + 1);
    let a = textureSampleLevel(source, smoothly, (at.xy + vec2f(-1.5, -1.5)) * texel, 0.0);
    let b = textureSampleLevel(source, smoothly, (at.xy + vec2f(0.5, -1.5)) * texel, 0.0);
    let c = textureSampleLevel(source, smoothly, (at.xy + vec2f(-1.5, 0.5)) * texel, 0.0);
    let d = textureSampleLevel(source, smoothly, (at.xy + vec2f(0.5, 0.5)) * texel, 0.0);
    if all(abs(vec4f(a.g, b.g, c.g, d.g) - far) < vec4f(0.03 * far)) {
        return vec4f((a.r + b.r + c.r + d.r) / 4.0, far, 0.0, 0.0);
    }
    var sum = vec2f(0.0);
    for (var i = 0; i < 16; i++) {
        let near = textureLoad(source, clamp(vec2i(at.xy) + vec2i((i & 3) - 2, (i >> 2u) - 2), vec2i(0), last), 0);
        sum += vec2f(near.r, 1.0) * max(1.0 - 8.0 * abs(near.g - far) / far, 0.0);
    }
    return vec4f(sum.x / sum.y, far, 0.0, 0.0);
}
