// How much of the space in front of each pixel is filled, from depth alone
// (McGuire, Mara and Luebke, "Scalable Ambient Obscurance", 2012). Red is that, and green the pixel's distance.

var<uniform> lens: vec2f;
var<uniform> radius: f32;
var depths: texture_2d<f32>;

const SAMPLES = 8;
const GOLDEN = vec2f(-0.737369, 0.675490); // the cosine and sine of the golden angle
const SKY = 60000.0;
const IN_HAND = 6.0; // the weapon is squeezed into the depths nearer than this

var<private> size: vec2i;
var<private> pixel_span: vec2f; // one unit away

fn position(pixel: vec2i) -> vec3f {
    let halves = textureLoad(depths, clamp(pixel, vec2i(0), size - 1), 0);
    return vec3f((vec2f(pixel) + 0.5) * pixel_span - lens, 1.0) * (halves.r + halves.g);
}

// slope takes the side where depth changes less, which is the one that is not across an edge.
fn slope(here: vec3f, pixel: vec2i, way: vec2i) -> vec3f {
    let ahead = position(pixel + way) - here;
    let behind = here - position(pixel - way);
    let first = any(pixel - way < vec2i(0));
    return select(behind, ahead, first || (abs(ahead.z) < abs(behind.z) && all(pixel + way < size)));
}

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    size = vec2i(textureDimensions(depths));
    pixel_span = 2.0 * lens / vec2f(size);
    let pixel = 2 * vec2i(at.xy);
    let here = position(pixel);
    if here.z > SKY || here.z < IN_HAND {
        return vec4f(0.0, here.z, 0.0, 0.0);
    }
    let normal = normalize(cross(slope(here, pixel, vec2i(0, 1)), slope(here, pixel, vec2i(1, 0))));
    let stride = min(radius / (here.z * pixel_span.y), 0.15 * f32(size.y)) / f32(SAMPLES);
    let fade = 0.5 / (radius * radius);

    // Each pixel of a square of sixteen turns the spiral its own way, and the blur then averages them.
    let turn = f32(((i32(at.x) & 3) * 4 + (i32(at.y) & 3) * 7) & 15) / 16.0;
    var way = vec2f(cos(6.2831853 * turn), sin(6.2831853 * turn));
    var out = (fract(turn * 5.0) + 0.1) * stride;
    var filled = 0.0;
    for (var i = 0; i < SAMPLES; i++) {
        let to = position(pixel + vec2i(round(way * out))) - here;
        let span = dot(to, to);
        filled += max(dot(to, normal) * inverseSqrt(span + 0.01) - 0.1, 0.0) * max(1.0 - span * fade, 0.0);
        way = way * GOLDEN.x + vec2f(-way.y, way.x) * GOLDEN.y;
        out += stride;
    }
    return vec4f(min(3.0 * filled / f32(SAMPLES), 1.0), here.z, 0.0, 0.0);
}
