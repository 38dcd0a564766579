// Sprites, particles and decals: one instance for each.

struct Mark {
    @invariant @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) position: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) layer: u32,
}

@vertex
fn sprite(
    @builtin(vertex_index) vertex: u32,
    @location(0) corner: vec3f, @location(1) across: vec3f, @location(2) down: vec3f,
    @location(3) place: vec4f, @location(4) layer: u32, @location(5) on_surface: f32,
) -> Mark {
    let at = quad_corner(vertex);
    let position = sprite_point(corner, across, down, at);
    return Mark(sprite_clip(position, on_surface), place.xy + at * place.zw, position, vec4f(1.0), layer);
}

@fragment
fn sprite_color(in: Mark) -> @location(0) vec4f {
    let texel = textureSampleLevel(picture, picture_sampler, in.uv, in.layer, 0.0);
    if texel.a < SOLID {
        discard;
    }
    return vec4f(through_fog(texel.rgb, in.position, in.pixel), 1.0);
}

// Particles grow with distance, so that they never vanish.
@vertex
fn particle(@builtin(vertex_index) vertex: u32, @location(0) origin: vec3f, @location(1) color: vec4f) -> Mark {
    let at = quad_corner(vertex) * 2.0 - 1.0;
    let position = from_eye(origin);
    let center = project(position);
    return Mark(center + vec4f(at * frame.particle_size * max(1.0 + center.w * 0.004, 1.08), 0.0, 0.0), at, position, color, 0u);
}

@fragment
fn square(in: Mark) -> @location(0) vec4f { return vec4f(through_fog(in.color.rgb, in.position, in.pixel), 1.0); }

fn disc(in: Mark) -> vec4f {
    let radius = length(in.uv);
    let cover = clamp((1.0 - radius) / max(fwidth(radius), 0.000001), 0.0, 1.0);
    return vec4f(through_fog(in.color.rgb, in.position, in.pixel), in.color.a * cover);
}

@fragment
fn blended(in: Mark) -> @location(0) vec4f { return disc(in); }

// A little clearer, so that a nearer particle does not quite hide the rest from the average.
@fragment
fn weighted(in: Mark) -> Weighted { return weigh(disc(in) * vec4f(1.0, 1.0, 1.0, 0.9), in.pixel); }

@vertex
fn decal(
    @builtin(vertex_index) vertex: u32,
    @location(0) a: vec3f, @location(1) b: vec3f, @location(2) c: vec3f,
    @location(3) disc_a: vec2f, @location(4) disc_b: vec2f, @location(5) disc_c: vec2f, @location(6) darkness: f32,
) -> Mark {
    let position = from_eye(select(select(a, b, vertex == 1u), c, vertex == 2u));
    let uv = select(select(disc_a, disc_b, vertex == 1u), disc_c, vertex == 2u);
    return Mark(project(position) + vec4f(0.0, 0.0, TOWARD_EYE, 0.0), uv, position, vec4f(darkness), 0u);
}

@fragment
fn decal_color(in: Mark) -> @location(0) vec4f {
    return vec4f(through_fog(vec3f(0.0), in.position, in.pixel), in.color.a * max(1.0 - dot(in.uv, in.uv), 0.0));
}
