// The share of the way to white that the glow takes each pixel. What is bright
// already gains less than by adding, so a well lit wall does not burn out.

var<uniform> strength: f32;
var source: texture_2d<f32>;
var smoothly: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(1.0 - exp(-0.8 * strength * textureSample(source, smoothly, uv).rgb), 0.0);
}
