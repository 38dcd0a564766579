// Declarations that go in front of every shader. records.go has their twins.
// Positions "from the eye" keep the world's axes but have the eye as origin,
// which keeps them precise far from the middle of a map.

struct Light { origin: vec3f, radius: f32, color: vec3f, min_light: f32 }

struct Frame {
    project: mat4x4f,         // from the eye to clip space; depth is 1 near and 0 far
    frustum: array<vec4f, 4>, // normals of planes through the eye
    viewport: vec4f,          // left, top, width and height
    fog: vec4f,               // colour, and halvings of visibility by distance squared
    tint: vec4f,              // the view blend: what is added, and how much is kept
    nothing: vec4f,           // the colour where the scene covers nothing
    texel_scale: vec4f,       // with texel_bias, turns off textures or their glow
    texel_bias: vec4f,
    cluster_scale: vec4f,     // from pixels and log depth to clusters; w is added to z
    wind: vec3f,
    wind_phase: f32,
    size: vec2f,
    luxel_size: vec2f,
    particle_size: vec2f,
    time: f32,
    dither: f32,
    sky_fog: f32,
    sky_alpha: f32,
    gamma: f32,
    contrast: f32,
    model_brightness: f32,
    no_lightmaps: u32,
    lit_liquids: u32,
    light_count: u32,
    palette_tint: vec4f,      // as tint
    scene_size: vec2f,        // of the scene's targets, in which viewport is; size is the picture's
    pixel_size: u32,          // this and samples are stream.Sampling; the next few stream.Retro
    samples: u32,
    palette_dither: f32,
    grain: f32,
    fog_dither: f32,
    pixel_span: f32,          // the width of a pixel, one unit away
    blocky_light: u32,
    banded_light: u32,
    affine_skins: u32,
    walls_glow: u32,          // some have glow maps
    mip_bias: f32,
    ceiling: f32,             // of a colour: above 1 in a target of floats
    late_tint: vec4f,         // the view blend, if it waits until such a target is developed
    styles: array<vec4f, 16>,
    // The lights that reach each column, row and depth slice of the view, as 64 bits in x and y.
    clusters: array<vec4u, 96>,
    lights: array<Light, 64>,
}

// The world, a brush model or a mesh, standing somewhere.
struct Instance {
    x: vec4f, // the rows of its transform to a position from the eye
    y: vec4f,
    z: vec4f,
    light: vec4f, // colour and opacity
    sun: vec3f,   // where shading comes from, in the mesh's axes
    blend: f32,
    skin: vec4f,  // corner and size in the atlas, 0..1
    poses: vec2u,
    uvs: u32,
    skin_layer: u32,
    holes: f32,   // from the skin down to its map of holes; 0 if it has none
    depth_floor: f32,
    depth_nudge: f32,
    form: u32,    // of its poses, which are vertices, or joints that move the vertices at rest
    rest: u32,
    last_level: u32, // of the skin's mipmaps
    glow: f32,    // as holes, for its glow map
}

// One workgroup's share of the frame: up to 64 faces of one material, or some of a mesh's triangles.
struct Job {
    first: u32,
    count: u32,
    instance: u32,
    material: u32,
    draw: u32, // an index of the indirect draws, or one of the three below
    first_index: u32,
    first_vertex: u32,
    alpha: f32,
}

const STAGED: u32 = 0xfffffffdu;
const IN_ORDER: u32 = 0xfffffffeu;
const MESH: u32 = 0xffffffffu;
const JOB_SIZE: u32 = 64u;

// Enough to win over the wall, or the door, that something lies on.
const TOWARD_EYE: f32 = 0.004;

// In a target of floats this tells the sky, which is far away, from the faces that it is painted on.
const SKY_ALPHA: f32 = 1.001953125;

struct Face {
    plane: vec4f,
    center: vec3f,
    first_leaf: u32,
    extent: vec3f,
    leaves: u32,
    s: vec4f,
    t: vec4f,
    light_s: vec4f,      // as s and t, to luxels of the lightmap atlas
    light_t: vec4f,
    light_width: f32,    // from one style's lightmap to the next
    styles: u32,
    first_vertex: u32,   // this and first_index count from the job's
    first_index: u32,
    corners: u32,
    unlit: u32,
}

// McGuire and Bavoil, "Weighted Blended Order-Independent Transparency", 2013.
struct Weighted {
    @location(0) sum: vec4f,
    @location(1) cover: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> instances: array<Instance>;
@group(0) @binding(2) var<storage, read> jobs: array<Job>;
@group(0) @binding(3) var<storage, read> faces: array<Face>;
@group(0) @binding(4) var<storage, read> meshes: array<vec2u>;

fn transform(instance: u32, p: vec4f) -> vec3f {
    return vec3f(dot(instances[instance].x, p), dot(instances[instance].y, p), dot(instances[instance].z, p));
}

fn from_eye(p: vec3f) -> vec3f { return transform(0u, vec4f(p, 1.0)); }

fn project(position: vec3f) -> vec4f { return frame.project * vec4f(position, 1.0); }

// A material's stages call these four too, and so get exactly the depth of the plain surface.

fn wall_clip(instance: u32, position: vec3f) -> vec4f { return project(position) + vec4f(0.0, 0.0, instances[instance].depth_nudge, 0.0); }

fn mesh_clip(instance: u32, position: vec3f) -> vec4f {
    let clip = project(position);
    return vec4f(clip.xy, mix(clip.z, clip.w, instances[instance].depth_floor), clip.w);
}

fn sprite_point(corner: vec3f, across: vec3f, down: vec3f, at: vec2f) -> vec3f { return from_eye(corner) + across * at.x + down * at.y; }

fn sprite_clip(position: vec3f, on_surface: f32) -> vec4f { return project(position) + vec4f(0.0, 0.0, TOWARD_EYE * on_surface, 0.0); }

// quad_corner returns 0 or 1 each way, for a strip of two triangles.
fn quad_corner(vertex: u32) -> vec2f { return vec2f(f32(vertex & 1u), f32(vertex >> 1u)); }

// brightness is that of the light style in the low byte.
fn brightness(packed: u32) -> f32 {
    let style = packed & 255u;
    let four = frame.styles[(style >> 2u) & 15u];
    let pair = select(four.xy, four.zw, (style & 2u) != 0u);
    return select(select(pair.x, pair.y, (style & 1u) != 0u), 0.0, style == 255u);
}

// luxel_of returns where a point on a face is in the lightmap atlas, in luxels.
fn luxel_of(face: u32, p: vec3f) -> vec2f { return vec2f(dot(vec4f(p, 1.0), faces[face].light_s), dot(vec4f(p, 1.0), faces[face].light_t)); }

// screen_noise is Bayer's matrix of 16 x 16, reshaped to run from -1 to 1 and be most often small.
fn screen_noise(x: u32, y: u32) -> f32 {
    var rank = 0u;
    for (var bit = 0u; bit < 4u; bit++) {
        rank = (rank << 2u) | ((((x ^ y) >> bit) & 1u) << 1u) | ((x >> bit) & 1u);
    }
    let even = f32(rank) / 128.0 - 1.0;
    return select(1.0, -1.0, even < 0.0) * (sqrt(abs(even)) - 1.0);
}

// roughen adds noise to the square root of a colour, so that it shows as much in the dark.
fn roughen(color: vec3f, noise: f32) -> vec3f {
    let root = sqrt(max(color, vec3f(0.0))) + noise;
    return root * root;
}
