// The flat picture over the scene: one instance for each quad, all from one atlas.

struct Quad {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) place: vec4u, // corner and size in the atlas, in texels
    @location(3) @interpolate(flat) layer: u32,
}

@vertex
fn quad(
    @builtin(vertex_index) vertex: u32,
    @location(0) rect: vec4f, @location(1) uv: vec4f, @location(2) color: vec4f, @location(3) place: vec4u, @location(4) layer: u32,
) -> Quad {
    let at = quad_corner(vertex);
    let p = mix(rect.xy, rect.zw, at) / frame.size;
    return Quad(vec4f(p.x * 2.0 - 1.0, 1.0 - p.y * 2.0, 0.0, 1.0), mix(uv.xy, uv.zw, at), color, place, layer);
}

@fragment
fn quad_color(in: Quad) -> @location(0) vec4f {
    return textureLoad(picture, in.place.xy + vec2u(fract(in.uv) * vec2f(in.place.zw)), in.layer, 0) * in.color;
}
