// What every 2D shader knows of its call. Package gpu/flat has its twin, callRecord.
struct Call {
    eye: vec2f,    // these three are a stream.View
    center: vec2f,
    axis: vec2f,
    size: vec2f,   // of the picture
    clip: vec4f,
    first: u32,
    count: u32,    // of items
    first_span: u32,
    spans: u32,
    work: u32,     // where its part of the work buffer begins; 0 if it is not sorted
    layers: u32,   // a bit for each that shows
    bins: u32,     // the layers that it sorts into
    stride: u32,   // words in an item, or cells in a row
    culled: u32,
    smoothed: u32,
    zoom: f32,
    mitre_limit: f32,
    across: vec2f, // with down and start: from a mesh to the world, or from pixels to cells
    down: vec2f,
    start: vec2f,
    base: vec2i,
    grid: vec4f,   // the corner, and the size of a cell
    uv: vec4f,
    texture: vec4u,
    params: array<vec4f, 4>,
}

@group(0) @binding(0) var<uniform> call: Call;

// A call's part of the work buffer is an indirect draw, these, and the chosen items in order.
const WORK_CHOSEN: u32 = 5u;
const WORK_TOTALS: u32 = 8u; // for each layer
const WORK_LIST: u32 = 40u;

// An instance is this many sprites or segments, since GPUs are slow to start tiny instances.
const BUNDLE: u32 = 64u;
const NO_ITEM: u32 = 0xffffffffu;

// turned multiplies as complex numbers do.
fn turned(v: vec2f, by: vec2f) -> vec2f { return vec2f(by.x * v.x - by.y * v.y, by.y * v.x + by.x * v.y); }

fn to_pixels(world: vec2f) -> vec2f { return turned(world - call.eye, call.axis) + call.center; }

fn to_clip(pixel: vec2f) -> vec4f {
    let p = pixel / call.size;
    return vec4f(p.x * 2.0 - 1.0, 1.0 - p.y * 2.0, 0.0, 1.0);
}

// in_view says whether a box of pixels may show, with one to spare.
fn in_view(low: vec2f, high: vec2f) -> bool {
    let gap = max(call.clip.xy - high, low - call.clip.zw);
    return call.culled == 0u || max(gap.x, gap.y) < 1.0;
}

fn corner_of(vertex: u32) -> vec2f { return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u)); }
