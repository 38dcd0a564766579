
// A stream.Point.
struct Point { at: vec2f, color: u32, pen: u32 }

@group(1) @binding(0) var<storage, read> points: array<Point>;

const PEN_DOWN: u32 = 16u;
const PEN_JOINS_LAST: u32 = 32u;
const PEN_JOINS_NEXT: u32 = 64u;
const PEN_WORLD_WIDTH: u32 = 128u;

fn half_width(pen: u32) -> f32 { return bitcast<f32>(pen & 0xffffff00u) * select(0.5, 0.5 * call.zoom, (pen & PEN_WORLD_WIDTH) != 0u); }

// bin_of returns 0 for a segment that is drawn, and otherwise NO_ITEM.
fn bin_of(item: u32) -> u32 {
    let pen = points[item].pen;
    if (pen & PEN_DOWN) == 0u || ((call.layers >> (pen & 15u)) & 1u) == 0u {
        return NO_ITEM;
    }
    let a = to_pixels(points[item].at);
    let b = to_pixels(points[item + 1u].at);
    let reach = (half_width(pen) + 1.0) * max(call.mitre_limit, 1.5);
    return select(NO_ITEM, 0u, in_view(min(a, b) - reach, max(a, b) + reach));
}
