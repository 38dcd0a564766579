// Keeps what is brighter than the threshold, at half the size.

var<uniform> threshold: f32;
var source: texture_2d<f32>;
var smoothly: sampler;

// A knee under the threshold keeps things from starting to glow all at once.
fn excess(uv: vec2f) -> vec4f {
    let color = textureSample(source, smoothly, uv).rgb;
    let level = max(color.r, max(color.g, color.b));
    let knee = clamp(level - threshold * 0.75, 0.0, threshold * 0.5);
    let over = max(level - threshold, knee * knee / max(threshold, 0.001));
    // The brightest count for less, or a spark one pixel wide would flicker as it moved (Karis, 2013).
    return vec4f(color * over / max(level, 0.001), 1.0) / (1.0 + over);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let d = 1.0 / vec2f(textureDimensions(source));
    let sum = excess(uv + d) + excess(uv - d) + excess(uv + vec2f(d.x, -d.y)) + excess(uv + vec2f(-d.x, d.y));
    return vec4f(sum.rgb / sum.a, 0.0);
}
