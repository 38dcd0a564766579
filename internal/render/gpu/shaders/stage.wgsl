// The renderer's half of a material's stage: see shader.Host. A file for each
// shape says where vertices come from, and the stage's bindings end with "wearer".

struct Wearer {
    color_scale: vec4f, // from a vertex's own colour to the one that the program gets
    color_bias: vec4f,
    least: vec4f,       // of the colour that the program gives
    most: vec4f,
    fog: vec4f,         // as the frame's, but the colour is the one that this stage's blend cannot show
    shape: array<vec4f, 3>,
    lens: vec2f,        // the tangents of half the field of view
    alpha_test: f32,
    instance: u32,
    first_index: u32,
}

struct HostInput { @builtin(vertex_index) index: u32 }

fn host_vertex(in: HostInput) -> HostVertex {
    var v = shape_vertex(in.index);
    v.color = v.color * wearer.color_scale + wearer.color_bias;
    return v;
}

fn host_color(given: vec4f, pixel: vec4f) -> vec4f {
    var color = min(max(given, wearer.least), wearer.most);
    if color.a <= wearer.alpha_test {
        discard;
    }
    if wearer.fog.w > 0.0 {
        let ray = vec3f(((pixel.xy - frame.viewport.xy) / frame.viewport.zw * 2.0 - 1.0) * wearer.lens, 1.0) / pixel.w;
        color = vec4f(mix(wearer.fog.rgb, color.rgb, exp2(-wearer.fog.w * dot(ray, ray))), color.a);
    }
    return color;
}

// along returns the part of v that lies in a surface, as a direction.
fn along(v: vec3f, normal: vec3f) -> vec3f {
    let within = v - normal * dot(v, normal);
    return within * inverseSqrt(max(dot(within, within), 1e-30));
}

// The lightmap atlas begins with a white luxel and then a black one.
fn plain_luxel(dark: bool) -> vec2f { return vec2f(select(0.5, 1.5, dark), 0.5) * frame.luxel_size; }
