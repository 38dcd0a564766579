
// A stream.Quad.
struct Quad {
    center: vec2f,
    size: vec2f,
    rotation: f32,
    color: u32,
    uv0: vec2f,
    uv1: vec2f,
    texture: u32,
    layer: u32,
}

@group(1) @binding(0) var<storage, read> quads: array<Quad>;

// magnitude returns bits that order numbers by size, with NaN above them all. A GPU may assume that a float is never NaN.
fn magnitude(v: vec2f) -> u32 { return max(bitcast<u32>(v.x) << 1u, bitcast<u32>(v.y) << 1u); }

// shows is Quad.Shows.
fn shows(q: Quad) -> bool {
    let most = max(max(magnitude(q.center), magnitude(q.size)), max(magnitude(q.uv0), magnitude(q.uv1)));
    return q.color >= 0x1000000u && max(most, magnitude(vec2f(q.rotation))) < 0x9cdcd650u; // 1e9
}

// bin_of returns the layer that an item is drawn in, or NO_ITEM if it is not.
fn bin_of(item: u32) -> u32 {
    let q = quads[item];
    let layer = min(q.layer, 31u);
    let middle = to_pixels(q.center);
    let reach = length(q.size) * 0.501 * call.zoom;
    return select(NO_ITEM, layer, shows(q) && ((call.layers >> layer) & 1u) != 0u && in_view(middle - reach, middle + reach));
}
