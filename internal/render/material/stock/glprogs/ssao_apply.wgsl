// Doubles the blurred occlusion, taking each pixel from the neighbours that are at its own depth.

var<uniform> fog: vec4f;
var<uniform> strength: f32;
var source: texture_2d<f32>;
var depths: texture_2d<f32>;
var smoothly: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let far = textureSample(depths, smoothly, uv).r;
    let weights = 1.0 / (0.02 + abs(textureGather(1, source, smoothly, uv) - far) / far);
    let filled = dot(textureGather(0, source, smoothly, uv), weights) / dot(weights, vec4f(1.0));
    return vec4f(vec3f(1.0 - saturate(strength) * filled * exp2(-fog.w * far * far)), 1.0);
}
