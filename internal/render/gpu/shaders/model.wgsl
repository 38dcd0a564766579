// Animated meshes. A vertex in a pose is four bytes of position and four of normal.

struct Skin {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) position: vec3f,
    @location(2) light: vec4f,
    @location(3) @interpolate(flat) place: vec4f,
    @location(4) @interpolate(flat) layer: u32,
    @location(5) @interpolate(flat) holes: f32,
}

fn pose_position(packed: u32) -> vec3f { return vec3f(vec3u(packed & 255u, (packed >> 8u) & 255u, (packed >> 16u) & 255u)); }

// Quake's table of shades runs from 2 facing the sun down to 31/44 facing away.
fn shading(packed: u32, sun: vec3f) -> f32 {
    let facing = dot(unpack4x8snorm(packed).xyz, sun);
    return 1.0 + max(facing, facing * (13.0 / 44.0));
}

@vertex
fn skin(@builtin(vertex_index) index: u32) -> Skin {
    let instance = instances[index >> 16u];
    let vertex = index & 0xffffu;
    let a = meshes[instance.poses.x + vertex];
    let b = meshes[instance.poses.y + vertex];
    let uv = meshes[instance.uvs + vertex];
    let position = transform(index >> 16u, vec4f(mix(pose_position(a.x), pose_position(b.x), instance.blend), 1.0));
    let light = instance.light.rgb * mix(shading(a.y, instance.sun), shading(b.y, instance.sun), instance.blend);
    let clip = project(position);
    return Skin(
        vec4f(clip.xy, mix(clip.z, clip.w, instance.depth_floor), clip.w),
        vec2f(bitcast<f32>(uv.x), bitcast<f32>(uv.y)),
        position,
        vec4f(clamp(light, vec3f(0.0), vec3f(1.0)) * frame.model_brightness, instance.light.a),
        instance.skin, instance.skin_layer, instance.holes,
    );
}

fn skin_texel(in: Skin, down: f32) -> vec4f {
    return textureSampleLevel(picture, picture_sampler, in.place.xy + fract(in.uv) * in.place.zw + vec2f(0.0, down), in.layer, 0.0);
}

fn shade(in: Skin) -> vec3f { return through_fog(apply_light(skin_texel(in, 0.0), in.light.rgb), in.position, in.pixel); }

fn is_hole(in: Skin) -> bool { return in.holes > 0.0 && skin_texel(in, in.holes).a < SOLID; }

fn see_through(in: Skin) -> vec4f { return vec4f(shade(in), select(in.light.a, 0.0, is_hole(in))); }

@fragment
fn solid(in: Skin) -> @location(0) vec4f { return vec4f(shade(in), 1.0); }

@fragment
fn cutout(in: Skin) -> @location(0) vec4f {
    if is_hole(in) {
        discard;
    }
    return vec4f(shade(in), 1.0);
}

@fragment
fn blended(in: Skin) -> @location(0) vec4f { return see_through(in); }

@fragment
fn weighted(in: Skin) -> Weighted { return weigh(see_through(in), in.pixel); }
