// The triangles of stream.Immediate, which come already lit and placed. A
// draw's paint is its one instance, so the shader needs no buffer bound.

@group(0) @binding(0) var first_image: texture_2d<f32>;
@group(0) @binding(1) var first_sampler: sampler;
@group(1) @binding(0) var second_image: texture_2d<f32>;
@group(1) @binding(1) var second_sampler: sampler;

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) color: vec4f,
    @location(1) first: vec4f, // s, t and their divisor; w is the distance
    @location(2) second: vec3f,
    @location(3) @interpolate(flat) first_color: vec3f,
    @location(4) @interpolate(flat) second_color: vec3f,
    @location(5) @interpolate(flat) fog: vec4f, // FogLinear, then FogExp
    @location(6) @interpolate(flat) fog_color: vec3f,
    @location(7) @interpolate(flat) choices: vec4u, // each unit's Combine, AlphaTest and AlphaReference
}

@vertex
fn corner(
    @location(0) place: vec4f, @location(1) color: vec4f, @location(2) first: vec3f, @location(3) second: vec4f,
    @location(4) size: vec2f, @location(5) first_color: vec3f, @location(6) second_color: vec3f,
    @location(7) fog: vec4f, @location(8) fog_color: vec3f, @location(9) choices: vec4u,
) -> Fragment {
    let device = (place.xy * 2.0 - size) / size;
    return Fragment(
        vec4f(device.x, -device.y, place.z, 1.0) * place.w, color, vec4f(first, second.w), second.xyz,
        first_color, second_color, fog, fog_color, choices,
    );
}

fn combine(how: u32, under: vec4f, texel: vec4f, constant_color: vec3f) -> vec4f {
    var result = under * texel;
    switch how {
        case 1u: { result = texel; }
        case 2u: { result = vec4f(mix(under.rgb, texel.rgb, vec3f(texel.a)), under.a); }
        case 3u: { result = vec4f(mix(under.rgb, constant_color, texel.rgb), result.a); }
        case 4u: { result = vec4f(min(under.rgb + texel.rgb, vec3f(1.0)), result.a); }
        default: {}
    }
    return result;
}

@fragment
fn paint(in: Fragment) -> @location(0) vec4f {
    // A unit that is off modulates by white.
    let first = textureSample(first_image, first_sampler, in.first.xy / in.first.z);
    let second = textureSample(second_image, second_sampler, in.second.xy / in.second.z);
    let color = combine(in.choices.y, combine(in.choices.x, in.color, first, in.first_color), second, in.second_color);

    let alpha = u32(color.a * 255.0 + 0.5);
    let outcome = select(select(2u, 4u, alpha > in.choices.w), 1u, alpha < in.choices.w);
    if (in.choices.z & outcome) == 0u {
        discard;
    }
    let d = abs(in.first.w);
    let shows = clamp((in.fog.x + in.fog.y * d) * exp2(-(in.fog.z + in.fog.w * d) * d), 0.0, 1.0);
    return vec4f(mix(in.fog_color, color.rgb, vec3f(shows)), color.a);
}
