
// For each texture's handle, what texel_of needs. The first is white.
@group(0) @binding(3) var<storage, read> places: array<vec4u>;

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) look: vec4u, // the texture's place, and the colour
}

@vertex
fn vertex_main(@builtin(instance_index) instance: u32, @builtin(vertex_index) vertex: u32) -> Corner {
    let nowhere = Corner(vec4f(2.0, 2.0, 0.0, 1.0), vec2f(0.0), vec4u(0u));
    let item = item_of(instance, vertex);
    if item == NO_ITEM {
        return nowhere;
    }
    let q = quads[item];
    if !shows(q) {
        return nowhere;
    }
    let at = corner_of(vertex);
    var offset = (at - 0.5) * q.size;
    if q.rotation != 0.0 {
        let angle = q.rotation - 6.2831853 * round(q.rotation / 6.2831853); // sin is accurate only within a half turn
        offset = turned(offset, vec2f(cos(angle), sin(angle)));
    }
    let place = places[select(0u, q.texture, q.texture < call.stride)];
    let low = min(q.uv0, q.uv1);
    let high = max(q.uv0, q.uv1);
    let repeats = select(0u, 1u, min(low.x, low.y) < 0.0 || max(high.x, high.y) > 1.0);
    return Corner(to_clip(to_pixels(q.center) + turned(offset, call.axis)), mix(q.uv0, q.uv1, at), vec4u(place.x, place.y, place.z | repeats, q.color));
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f { return texel_of(in.look.xyz, in.uv) * unpack4x8unorm(in.look.w); }
