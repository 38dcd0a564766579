// Animated meshes.

struct Skin {
    @invariant @builtin(position) pixel: vec4f,
    @location(0) uv: vec3f, // and what it is to be divided by
    @location(1) position: vec3f,
    @location(2) light: vec4f,
    @location(3) @interpolate(flat) place: vec4f,
    @location(4) @interpolate(flat) layer: u32,
    @location(5) @interpolate(flat) below: vec3f, // the instance's holes, glow and last_level
}

@vertex
fn skin(@builtin(vertex_index) index: u32) -> Skin {
    let instance = instances[index >> 16u];
    let posed = mesh_vertex(index >> 16u, index & 0xffffu);
    let position = transform(index >> 16u, vec4f(posed.position, 1.0));
    let clip = mesh_clip(index >> 16u, position);
    return Skin(
        clip,
        vec3f(posed.uv, 1.0) * select(1.0, clip.w, frame.affine_skins != 0u), // which cancels the perspective
        position,
        vec4f(clamp(instance.light.rgb * posed.shade, vec3f(0.0), vec3f(1.0)) * frame.model_brightness, instance.light.a),
        instance.skin, instance.skin_layer, vec3f(instance.holes, instance.glow, f32(instance.last_level)),
    );
}

// level_place finds a mipmap in the column to the right of its skin. Each has a border of one texel.
fn level_place(skin: vec4f, level: u32) -> vec4f {
    let page = vec2f(textureDimensions(picture));
    let size = vec2u(skin.zw * page + 0.5);
    var down = 0u;
    for (var above = 1u; above < level; above++) {
        down += (size.y >> above) + 2u;
    }
    let smaller = vec4f(skin.xy + vec2f(f32(size.x + 2u), f32(down)) / page, vec2f(f32(size.x >> level), f32(size.y >> level)) / page);
    return select(smaller, skin, level == 0u);
}

// skin_point returns a pixel's place in its skin, and its mipmap level.
fn skin_point(in: Skin) -> vec3f {
    if !RICH {
        return vec3f(fract(in.uv.xy), 0.0);
    }
    let uv = in.uv.xy / in.uv.z;
    let size = in.place.zw * vec2f(textureDimensions(picture));
    let across = dpdx(uv) * size;
    let down = dpdy(uv) * size;
    let level = 0.5 * log2(max(sqrt(dot(across, across) * dot(down, down)), 0.0001));
    return vec3f(fract(uv), clamp(level, 0.0, in.below.z));
}

fn atlas_texel(place: vec4f, uv: vec2f, down: f32, layer: u32) -> vec4f {
    return textureSampleLevel(picture, picture_sampler, place.xy + uv * place.zw + vec2f(0.0, down), layer, 0.0);
}

fn skin_texel(in: Skin, at: vec3f, down: f32) -> vec4f {
    if !RICH || at.z <= 0.0 {
        return atlas_texel(in.place, at.xy, down, in.layer);
    }
    let finer = atlas_texel(level_place(in.place, u32(at.z)), at.xy, down, in.layer);
    return mix(finer, atlas_texel(level_place(in.place, u32(ceil(at.z))), at.xy, down, in.layer), fract(at.z));
}

fn shade(in: Skin, at: vec3f) -> vec3f {
    var color = apply_light(skin_texel(in, at, 0.0), in.light.rgb);
    if RICH && in.below.y > 0.0 {
        color = min(color + skin_texel(in, at, in.below.y).rgb * frame.texel_scale.a, vec3f(frame.ceiling));
    }
    return through_fog(color, in.position, in.pixel);
}

fn is_hole(in: Skin, at: vec3f) -> bool { return in.below.x > 0.0 && skin_texel(in, at, in.below.x).a < SOLID; }

fn see_through(in: Skin) -> vec4f {
    let at = skin_point(in);
    return vec4f(shade(in, at), select(in.light.a, 0.0, is_hole(in, at)));
}

@fragment
fn solid(in: Skin) -> @location(0) vec4f { return vec4f(shade(in, skin_point(in)), 1.0); }

@fragment
fn cutout(in: Skin) -> @location(0) vec4f {
    let at = skin_point(in);
    if is_hole(in, at) {
        discard;
    }
    return vec4f(shade(in, at), 1.0);
}

@fragment
fn blended(in: Skin) -> @location(0) vec4f { return see_through(in); }

@fragment
fn weighted(in: Skin) -> Weighted { return weigh(see_through(in), in.pixel); }
