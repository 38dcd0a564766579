// How much of the space in front of each pixel is filled, from depth alone
// (McGuire, Mara and Luebke, "Scalable Ambient Obscurance", 2012). Red is that, and green the pixel's distance.

var<uniform> lens: vec2f;
var<uniform> radius: f32;
var depths: texture_2d<f32>;

const SAMPLES = 12;
const SKY = 60000.0;
const IN_HAND = 6.0; // the weapon is squeezed into the depths nearer than this

fn position(pixel: vec2i) -> vec3f {
    let size = vec2i(textureDimensions(depths));
    let halves = textureLoad(depths, clamp(pixel, vec2i(0), size - 1), 0);
    return vec3f(((vec2f(pixel) + 0.5) / vec2f(size) * 2.0 - 1.0) * lens, 1.0) * (halves.r + halves.g);
}

// slope takes the side where depth changes less, which is the one that is not across an edge.
fn slope(here: vec3f, pixel: vec2i, way: vec2i) -> vec3f {
    let ahead = position(pixel + way) - here;
    let behind = here - position(pixel - way);
    let size = vec2i(textureDimensions(depths));
    let first = any(pixel - way < vec2i(0));
    return select(behind, ahead, first || (abs(ahead.z) < abs(behind.z) && all(pixel + way < size)));
}

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let pixel = 2 * vec2i(at.xy);
    let here = position(pixel);
    let normal = normalize(cross(slope(here, pixel, vec2i(0, 1)), slope(here, pixel, vec2i(1, 0))));
    let height = f32(textureDimensions(depths).y);
    let reach = min(radius / (here.z * lens.y * 2.0), 0.15) * height;

    // Each pixel of a square of sixteen turns the spiral its own way, and the blur then averages them.
    let turn = f32(((i32(at.x) & 3) * 4 + (i32(at.y) & 3) * 7) & 15) / 16.0;
    var filled = 0.0;
    for (var i = 0; i < SAMPLES; i++) {
        let out = (f32(i) + fract(turn * 5.0) + 0.1) / f32(SAMPLES);
        let angle = 6.2831853 * (turn + f32(i) * 0.381966);
        let to = position(pixel + vec2i(round(vec2f(cos(angle), sin(angle)) * out * reach))) - here;
        let span = dot(to, to);
        let above = dot(to, normal) * inverseSqrt(span + 0.01) - 0.1;
        filled += max(above, 0.0) * max(1.0 - span / (radius * radius * 2.0), 0.0);
    }
    return vec4f(select(min(3.0 * filled / f32(SAMPLES), 1.0), 0.0, here.z > SKY || here.z < IN_HAND), here.z, 0.0, 0.0);
}
