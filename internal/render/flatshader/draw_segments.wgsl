
// A segment is a rectangle a little larger than its ink, which the fragment shader cuts to shape.
// Where two meet they share out the pixels along the line that halves their corner, so that a
// translucent stroke has no darker joints. Package soft/flat has the same sums.

// The flags of an end. One with none is mitred.
const CAPPED: u32 = 1u;
const BEVELLED: u32 = 2u;
const LOOSE: u32 = 4u; // a segment is too short to cover its share inside the corner, so there they overlap

struct End {
    bend: vec2f, // the sum of the two segments' directions, which is square to the line between their shares
    flags: u32,
    reach: f32,  // of the ink, past the point
}

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) ends: vec4f,
    @location(1) @interpolate(flat) bends: vec4f,
    @location(2) @interpolate(flat) way: vec3f,  // the direction, and half the width
    @location(3) @interpolate(flat) look: vec3u, // the colours of the ends, and their flags
}

// way_of returns a segment's direction in the picture, and its length.
fn way_of(item: u32) -> vec3f {
    let v = turned(points[item + 1u].at - points[item].at, call.axis);
    let span = sqrt(v.x * v.x + v.y * v.y);
    return vec3f(v / max(span, 1e-15), span);
}

fn end_of(own: vec3f, other: vec3f, half: f32) -> End {
    let bend = own.xy + other.xy;
    let cosine = 0.5 * length(bend); // of half the turn
    if cosine < 0.001 || other.z < 1e-15 {
        return End(vec2f(0.0), CAPPED, 0.5);
    }
    let reach = (half + 0.5) * sqrt(max(1.0 - cosine * cosine, 0.0)) / cosine;
    let loose = select(0u, LOOSE, reach > min(own.z, other.z));
    if cosine * call.mitre_limit < 1.0 {
        return End(bend, loose | BEVELLED, min(reach, half + 1.0));
    }
    return End(bend, loose, reach);
}

@vertex
fn vertex_main(@builtin(instance_index) instance: u32, @builtin(vertex_index) vertex: u32) -> Corner {
    let nowhere = Corner(vec4f(2.0, 2.0, 0.0, 1.0), vec4f(0.0), vec4f(0.0), vec3f(0.0), vec3u(0u));
    let item = item_of(instance, vertex);
    if item == NO_ITEM {
        return nowhere;
    }
    let point = points[item];
    if (point.pen & PEN_DOWN) == 0u {
        return nowhere;
    }
    let next = points[item + 1u];
    let way = way_of(item);
    if way.z < 1e-15 {
        return nowhere;
    }
    let half = half_width(point.pen);
    var tail = End(vec2f(0.0), CAPPED, 0.5);
    var head = End(vec2f(0.0), CAPPED, 0.5);
    if (point.pen & PEN_JOINS_LAST) != 0u {
        tail = end_of(way, way_of(item - 1u), half);
    }
    if (point.pen & PEN_JOINS_NEXT) != 0u {
        head = end_of(way, way_of(item + 1u), half);
    }
    let a = to_pixels(point.at);
    let b = to_pixels(next.at);
    let at = corner_of(vertex);
    let spare = 0.05; // for the rasteriser's rounding
    let along = mix(a - way.xy * (tail.reach + spare), b + way.xy * (head.reach + spare), at.x);
    let pixel = along + vec2f(-way.y, way.x) * (half + 0.5) * (2.0 * at.y - 1.0);
    return Corner(to_clip(pixel), vec4f(a, b), vec4f(tail.bend, head.bend), vec3f(way.xy, half), vec3u(point.color, next.color, tail.flags | (head.flags << 8u)));
}

// end_cover returns how much of a pixel an end leaves. The offset is from its point, and
// the direction is out of the segment. The pixel is the neighbour's if it is ceded.
fn end_cover(offset: vec2f, outward: vec2f, bend: vec2f, flags: u32, half: f32, ceded: bool) -> f32 {
    let beyond = dot(offset, outward);
    if (flags & CAPPED) != 0u {
        return 0.5 - beyond;
    }
    if ceded && ((flags & LOOSE) == 0u || beyond > 0.0) {
        return 0.0;
    }
    if (flags & BEVELLED) != 0u {
        return 0.5 + 0.5 * half * length(bend) - dot(offset, normalize(2.0 * outward - bend));
    }
    return 1.0;
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    let way = in.way.xy;
    let half = in.way.z;
    let from_a = in.pixel.xy - in.ends.xy;
    let from_b = in.pixel.xy - in.ends.zw;
    let tie = 0.0013; // keeps the line between two shares off the middles of pixels
    let tail = end_cover(from_a, -way, -in.bends.xy, in.look.z, half, dot(from_a, in.bends.xy) < tie);
    let head = end_cover(from_b, way, in.bends.zw, in.look.z >> 8u, half, dot(from_b, in.bends.zw) >= tie);
    let sides = min(half + 0.5 - abs(from_a.x * way.y - from_a.y * way.x), 2.0 * half);
    let along = dot(from_a, way);
    let color = mix(unpack4x8unorm(in.look.x), unpack4x8unorm(in.look.y), saturate(along / max(along - dot(from_b, way), 0.000001)));
    return vec4f(color.rgb, color.a * saturate(min(sides, min(tail, head))));
}
