
// An instance is a run of chunks, a pixel larger all round. Each pixel finds its own cell.

// The first and the last cell of each run, in 16 bits each way.
@group(0) @binding(4) var<storage, read> spans: array<vec2u>;
@group(1) @binding(0) var<storage, read> cells: array<u32>; // after the ramp

const RAMP_SIZE: u32 = 1024u;

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) run: vec4i,
}

@vertex
fn vertex_main(@builtin(instance_index) instance: u32, @builtin(vertex_index) vertex: u32) -> Corner {
    let span = spans[call.first_span + instance];
    let run = vec4u(span.x & 0xffffu, span.x >> 16u, span.y & 0xffffu, span.y >> 16u);
    let at = corner_of(vertex);
    let world = call.grid.xy + mix(vec2f(run.xy), vec2f(run.zw) + 1.0, at) * call.grid.zw;
    return Corner(to_clip(to_pixels(world) + turned(2.0 * at - 1.0, call.axis / call.zoom)), vec4i(run));
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    let pixel = floor(in.pixel.xy);
    let cell = call.base + vec2i(floor(clamp(call.start + pixel.y * call.down + pixel.x * call.across, vec2f(-1e9), vec2f(1e9))));
    if cell.x < in.run.x || cell.y < in.run.y || cell.x > in.run.z || cell.y > in.run.w {
        return vec4f(0.0);
    }
    let index = u32(cell.y) * call.stride + u32(cell.x);
    let shade = (cells[RAMP_SIZE + (index >> 1u)] >> (16u * (index & 1u))) & (RAMP_SIZE - 1u);
    return unpack4x8unorm(select(cells[shade], 0u, shade == 0u));
}
