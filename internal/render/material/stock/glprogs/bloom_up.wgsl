// Doubles a picture. Four samples between texels make a tent of three by three.

var source: texture_2d<f32>;
var smoothly: sampler;

fn at(uv: vec2f) -> vec4f { return textureSample(source, smoothly, uv); }

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let d = 0.5 / vec2f(textureDimensions(source));
    return (at(uv + d) + at(uv - d) + at(uv + vec2f(d.x, -d.y)) + at(uv + vec2f(-d.x, d.y))) / 4.0;
}
