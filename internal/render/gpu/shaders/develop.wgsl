// The engine's own passes around materials and effects.

@group(0) @binding(8) var lightmaps: texture_2d<f32>;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var depths: texture_depth_2d;

const FARTHEST: f32 = 65000.0; // that a half float can hold

@vertex
fn screen(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f { return vec4f(quad_corner(vertex) * 4.0 - 1.0, 0.0, 1.0); }

// develop turns the scene's floats into a picture.
@fragment
fn develop(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(saturate(textureLoad(source, vec2u(pixel.xy), 0).rgb) * frame.late_tint.a + frame.late_tint.rgb, 1.0);
}

// Vertices 3 to 5 cut the viewport out of a target, and 0 to 2 take all of it.
struct Copy {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) corner: vec2f,
}

@vertex
fn cutting(@builtin(vertex_index) vertex: u32) -> Copy {
    return Copy(vec4f(quad_corner(vertex % 3u) * 4.0 - 1.0, 0.0, 1.0), select(vec2f(0.0), frame.viewport.xy, vertex >= 3u));
}

@fragment
fn copy(in: Copy) -> @location(0) vec4f { return textureLoad(source, vec2u(in.pixel.xy + in.corner), 0); }

// measure turns depth into distance along the view. A filter can blend only
// half floats, so it is kept as two whose sum is nearly as exact as a whole one.
@fragment
fn measure(in: Copy) -> @location(0) vec4f {
    let at = vec2u(in.pixel.xy + in.corner);
    let depth = textureLoad(depths, at, 0);
    let slope = length(vec3f(frame.project[0].z, frame.project[1].z, frame.project[2].z));
    let far = select(min(frame.project[3].z / (depth + slope), FARTHEST), FARTHEST, depth == 0.0 || textureLoad(source, at, 0).a == SKY_ALPHA);
    let coarse = bitcast<f32>(bitcast<u32>(far) & 0xffffe000u);
    return vec4f(coarse, far - coarse, 0.0, 1.0);
}

// A face's lightmaps lie side by side. A material gets one, with the styles mixed, in the first one's place.
struct Block {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) styles: vec4f,
    @location(1) @interpolate(flat) width: u32,
}

@vertex
fn block(@builtin(vertex_index) vertex: u32, @location(0) place: vec4u, @location(1) styles: u32) -> Block {
    let p = (vec2f(place.xy) + vec2f(place.zw) * quad_corner(vertex)) * frame.luxel_size;
    let mixed = 2.0 * vec4f(brightness(styles), brightness(styles >> 8u), brightness(styles >> 16u), brightness(styles >> 24u));
    return Block(vec4f(p.x * 2.0 - 1.0, 1.0 - p.y * 2.0, 0.0, 1.0), select(mixed, vec4f(1.0, 0.0, 0.0, 0.0), styles == 0xffffffffu), place.z);
}

@fragment
fn mix_styles(in: Block) -> @location(0) vec4f {
    var light = vec3f(0.0);
    for (var i = 0u; i < 4u; i++) {
        if in.styles[i] != 0.0 {
            light += textureLoad(lightmaps, vec2u(in.pixel.xy) + vec2u(i * in.width, 0u), 0).rgb * in.styles[i];
        }
    }
    return vec4f(light, 1.0);
}
