// The faces of the level and of brush models: walls, fences, liquids and sky.

struct Vertex { position: vec3f, face: u32 }

struct Material {
    scale: vec2f, // from texels to its layer
    layer: u32,
    kind: u32,    // a stream.Kind
    glow: u32,    // how many layers on its glow map is; 0 if it has none
}

const CUTOUT: u32 = 1u;
const FIRST_LIQUID: u32 = 3u;
const LUXEL: f32 = 16.0;
const LAST_BAND: f32 = 63.0;
const CLUSTERS: u32 = 32u;

// Only a driver that runs on the processor is given this as true.
const EMULATED: bool = true;

@group(0) @binding(5) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(6) var<storage, read> materials: array<Material>;
@group(0) @binding(7) var<storage, read> face_lights: array<vec2u>;
@group(0) @binding(8) var lightmaps: texture_2d<f32>;
@group(0) @binding(9) var lightmap_sampler: sampler;
@group(0) @binding(10) var skybox: texture_cube<f32>;

struct Surface {
    @invariant @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) position: vec3f,
    @location(2) @interpolate(flat) styles: vec4f,
    @location(3) @interpolate(flat) normal: vec3f,
    @location(4) @interpolate(flat) lights: vec2u,
    @location(5) @interpolate(flat) layer: u32,
    @location(6) @interpolate(flat) kind: u32,
    @location(7) @interpolate(flat) next_style: f32, // across the atlas; 0 if there is one style
    @location(8) @interpolate(flat) alpha: f32,
    @location(9) @interpolate(flat) glow: u32,
    // In the lightmap atlas. A pixel's middle may be off the face when it has several samples, and so in another's lightmap.
    @location(10) @interpolate(perspective, centroid) luxel: vec2f,
}

@vertex
fn surface(@builtin(vertex_index) index: u32) -> Surface {
    let job = jobs[index >> 16u];
    let vertex = vertices[job.first_vertex + (index & 0xffffu)];
    let material = materials[job.material];
    let face = vertex.face;
    let liquid = material.kind >= FIRST_LIQUID;

    var out = Surface();
    out.position = transform(job.instance, vec4f(vertex.position, 1.0));
    out.pixel = wall_clip(job.instance, out.position);
    out.normal = normalize(transform(job.instance, vec4f(faces[face].plane.xyz, 0.0)));
    out.layer = material.layer;
    out.kind = material.kind;
    out.alpha = job.alpha;
    out.glow = material.glow;

    // Liquids ignore their texture's offset.
    let along = vec2f(dot(vertex.position, faces[face].s.xyz), dot(vertex.position, faces[face].t.xyz));
    let texel = along + vec2f(faces[face].s.w, faces[face].t.w);
    let uv = select(texel, along, liquid) * material.scale;

    // The atlas begins with one white luxel.
    var luxel = vec2f(0.5);
    out.styles = vec4f(0.5, 0.0, 0.0, 0.0);
    if faces[face].unlit == 0u && (!liquid || frame.lit_liquids != 0u) {
        out.lights = face_lights[(index >> 16u) * JOB_SIZE + face - job.first];
        if frame.no_lightmaps == 0u {
            let styles = faces[face].styles;
            luxel = luxel_of(face, vertex.position);
            out.styles = vec4f(brightness(styles), brightness(styles >> 8u), brightness(styles >> 16u), brightness(styles >> 24u));
            out.next_style = faces[face].light_width * frame.luxel_size.x;
        }
    }
    out.uv = uv;
    out.luxel = luxel * frame.luxel_size;
    return out;
}

fn lightmap(uv: vec2f, across: f32) -> vec3f {
    return textureSampleLevel(lightmaps, lightmap_sampler, vec2f(uv.x + across, uv.y), 0.0).rgb;
}

// A cluster's lights are those that reach its column, its row and its slice.
fn cluster_lights(pixel: vec4f) -> vec2u {
    let place = vec3f(pixel.xy - frame.viewport.xy, -log2(pixel.w)) * frame.cluster_scale.xyz + vec3f(0.0, 0.0, frame.cluster_scale.w);
    let cell = vec3u(clamp(place, vec3f(0.0), vec3f(f32(CLUSTERS - 1u))));
    return frame.clusters[cell.x].xy & frame.clusters[CLUSTERS + cell.y].xy & frame.clusters[2u * CLUSTERS + cell.z].xy;
}

// A light spends its radius first on reaching the plane and then along it. C: R_AddDynamicLights.
fn dynamic_light(mask: u32, first: u32, position: vec3f, normal: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    for (var rest = mask; rest != 0u; rest &= rest - 1u) {
        let i = first + firstTrailingBit(rest);
        let offset = frame.lights[i].origin - position;
        let height = dot(offset, normal);
        let left = frame.lights[i].radius - abs(height) - length(offset - normal * height);
        let edge = clamp((left - frame.lights[i].min_light) / 16.0, 0.0, 1.0);
        sum += frame.lights[i].color * (edge * max(left, 0.0) / 256.0);
    }
    return sum;
}

// Lavapipe's anisotropic filter visits every texel between a pixel and its neighbours, and at a
// wall's horizon that can take hours. From this far apart all get the last mipmap's one texel.
const FARTHEST_IN_QUAD: f32 = 32.0;

fn near_its_quad(wanted: vec2f, pixel: vec2f) -> vec2f {
    let uv = clamp(wanted, vec2f(-1e6), vec2f(1e6));
    let odd = vec2f(vec2u(pixel) & vec2u(1u));
    let left = uv - odd.x * dpdxFine(uv);
    let corner = left - odd.y * dpdyFine(left);
    return clamp(uv, corner - FARTHEST_IN_QUAD, corner + FARTHEST_IN_QUAD);
}

fn wall_texel(in: Surface, wanted: vec2f, layer: u32) -> vec4f {
    var uv = wanted;
    if EMULATED {
        uv = near_its_quad(uv, in.pixel.xy);
    }
    if RICH {
        return textureSampleBias(picture, picture_sampler, uv, layer, frame.mip_bias);
    }
    return textureSample(picture, picture_sampler, uv, layer);
}

fn glow_of(in: Surface) -> vec3f {
    if RICH && frame.walls_glow != 0u {
        return wall_texel(in, in.uv, in.layer + in.glow).rgb * select(1.0, 0.0, in.glow == 0u);
    }
    return vec3f(0.0);
}

// add_grain gives each sixteenth of a luxel, which is usually a texel, noise of its own.
fn add_grain(color: vec3f, in: Surface) -> vec3f {
    let cell = vec2u(in.luxel / frame.luxel_size * LUXEL);
    var hash = (cell.x * 0x9e3779b1u) ^ (cell.y * 0x85ebca6bu);
    hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
    let noise = (f32(hash >> 24u) - f32((hash >> 16u) & 255u)) / 255.0;
    return roughen(color, noise * frame.grain * (1.0 - farness(in.pixel)) * dot(sqrt(color), vec3f(0.25, 0.625, 0.125)));
}

fn shade(in: Surface, texel: vec4f, glow: vec3f) -> vec3f {
    var luxel = in.luxel;
    if RICH && frame.blocky_light != 0u {
        luxel = (floor(luxel / frame.luxel_size * LUXEL) + 0.5) * frame.luxel_size / LUXEL;
    }
    var light = lightmap(luxel, 0.0) * in.styles.x;
    if in.next_style > 0.0 {
        light += lightmap(luxel, in.next_style) * in.styles.y;
        if in.styles.z + in.styles.w > 0.0 {
            light += lightmap(luxel, 2.0 * in.next_style) * in.styles.z + lightmap(luxel, 3.0 * in.next_style) * in.styles.w;
        }
    }
    if (in.lights.x | in.lights.y) != 0u {
        let mask = in.lights & cluster_lights(in.pixel);
        let added = dynamic_light(mask.x, 0u, in.position, in.normal) + dynamic_light(mask.y, 32u, in.position, in.normal);
        light = max(light, min(light + added, vec3f(1.0)));
    }
    if RICH && frame.banded_light != 0u {
        light = floor(light * LAST_BAND + 0.5) / LAST_BAND;
    }
    var color = apply_light(texel, light * 2.0);
    if RICH {
        color = min(color + glow, vec3f(frame.ceiling));
    }
    if RICH && frame.grain != 0.0 {
        color = add_grain(color, in);
    }
    return through_fog(color, in.position, in.pixel);
}

fn ripple(uv: vec2f) -> vec2f { return uv + 0.125 * sin(uv.yx * 3.14159265 + frame.time); }

@fragment
fn solid(in: Surface) -> @location(0) vec4f {
    return vec4f(shade(in, wall_texel(in, in.uv, in.layer), glow_of(in)), 1.0);
}

@fragment
fn cutout(in: Surface) -> @location(0) vec4f {
    let texel = wall_texel(in, in.uv, in.layer);
    let glow = glow_of(in);
    if wall_texel(in, in.uv, in.layer + 1u).a < SOLID {
        discard;
    }
    return vec4f(shade(in, texel, glow), 1.0);
}

@fragment
fn liquid(in: Surface) -> @location(0) vec4f {
    return vec4f(shade(in, wall_texel(in, ripple(in.uv), in.layer), vec3f(0.0)), 1.0);
}

// see_through takes any kind of surface, so that sorting them needs no change of pipeline.
fn see_through(in: Surface) -> vec4f {
    let uv = select(in.uv, ripple(in.uv), in.kind >= FIRST_LIQUID);
    let texel = wall_texel(in, uv, in.layer);
    let has_holes = in.kind == CUTOUT;
    let cover = wall_texel(in, uv, in.layer + select(0u, 1u, has_holes)).a;
    return vec4f(shade(in, texel, glow_of(in)), select(in.alpha, 0.0, has_holes && cover < SOLID));
}

@fragment
fn blended(in: Surface) -> @location(0) vec4f { return see_through(in); }

@fragment
fn weighted(in: Surface) -> Weighted { return weigh(see_through(in), in.pixel); }

fn sky(color: vec3f, pixel: vec4f) -> vec4f { return vec4f(finish(mix(color, frame.fog.rgb, frame.sky_fog), pixel), SKY_ALPHA); }

// Two layers of cloud drift over a dome a third as high as it is wide.
@fragment
fn clouds(in: Surface) -> @location(0) vec4f {
    let uv = normalize(in.position * vec3f(1.0, 1.0, 3.0)).xy * (189.0 / 64.0);
    let back = textureSampleLevel(picture, picture_sampler, uv + frame.time / 16.0, in.layer, 0.0);
    let front = textureSampleLevel(picture, picture_sampler, uv + frame.time / 8.0, in.layer + 1u, 0.0);
    return sky(mix(back.rgb, front.rgb, front.a * frame.sky_alpha) * frame.texel_scale.rgb + frame.texel_bias.rgb, in.pixel);
}

fn box_toward(d: vec3f) -> vec4f { return textureSample(skybox, picture_sampler, vec3f(-d.y, d.z, d.x)); }

// Wind slides two copies of the box along, half a period apart. Each fades out before it jumps back.
@fragment
fn box(in: Surface) -> @location(0) vec4f {
    var color = box_toward(in.position).rgb;
    if dot(frame.wind, frame.wind) > 0.0 {
        let direction = normalize(in.position);
        let shift = frame.wind_phase - 0.5;
        let one = box_toward(direction + frame.wind * shift);
        let other = box_toward(direction + frame.wind * (fract(shift) - 0.5));
        let share = vec2f(one.a * (1.0 - abs(2.0 * shift)), other.a * abs(2.0 * shift));
        color = color * (1.0 - share.x - share.y) + one.rgb * share.x + other.rgb * share.y;
    }
    return sky(color, in.pixel);
}
