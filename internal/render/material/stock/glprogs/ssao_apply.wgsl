// Doubles the blurred occlusion, taking each pixel from the neighbours that are at its own depth.

var<uniform> fog: vec4f;
var<uniform> strength: f32;
var source: texture_2d<f32>;
var depths: texture_2d<f32>;
var smoothly: sampler;

fn across_an_edge(uv: vec2f, far: f32) -> f32 {
    let size = vec2i(textureDimensions(source));
    let at = uv * vec2f(size) - 0.249; // each texel stands for the first of its four pixels
    var sum = vec2f(0.0);
    for (var i = 0; i < 4; i++) {
        let corner = vec2i(i & 1, i >> 1u);
        let near = textureLoad(source, min(vec2i(at) + corner, size - 1), 0);
        let share = 1.01 - abs(fract(at) - vec2f(corner));
        sum += vec2f(near.r, 1.0) * share.x * share.y / (0.02 + abs(near.g - far) / far);
    }
    return sum.x / sum.y;
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let far = textureSample(depths, smoothly, uv).r;
    var filled = textureSample(source, smoothly, uv).rg;
    if abs(filled.g - far) > 0.02 * far {
        filled.r = across_an_edge(uv, far);
    }
    return vec4f(vec3f(1.0 - saturate(strength) * filled.r * exp2(-fog.w * far * far)), 1.0);
}
