// Halves a picture, smoothly (Bjorge, "Bandwidth-Efficient Rendering", 2015).

var source: texture_2d<f32>;
var smoothly: sampler;

fn at(uv: vec2f) -> vec4f { return textureSample(source, smoothly, uv); }

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let d = 1.0 / vec2f(textureDimensions(source));
    return (4.0 * at(uv) + at(uv + d) + at(uv - d) + at(uv + vec2f(d.x, -d.y)) + at(uv + vec2f(-d.x, d.y))) / 8.0;
}
