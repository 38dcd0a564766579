// One thread follows one ray down the trees of package ray. gpu.go puts STACK, JOBS_IN_ROW and WHOLE in front.

struct Header {
    opaque: i32,
    sky: i32,
    special: i32,
    sky_gap: f32,
    jobs: u32,
    normals: u32,
    directions: array<vec4<f32>, 64>,
}

// Each pair of vectors holds one side of the boxes of eight children.
struct Node {
    low: array<vec4<f32>, 6>,
    high: array<vec4<f32>, 6>,
    children: array<vec4<i32>, 2>,
}

struct Quad {
    plane: vec4<f32>,
    edges: array<vec4<f32>, 4>,
}

struct Job {
    x: f32,
    y: f32,
    z: f32,
    first: u32,
    count: u32,
    kind: u32,
}

@group(0) @binding(0) var<uniform> header: Header;
@group(0) @binding(1) var<storage, read> nodes: array<Node>;
@group(0) @binding(2) var<storage, read> quads: array<Quad>;
@group(1) @binding(0) var<storage, read> points: array<f32>;
@group(1) @binding(1) var<storage, read> normals: array<f32>;
@group(1) @binding(2) var<storage, read> jobs: array<Job>;
@group(1) @binding(3) var<storage, read_write> results: array<atomic<u32>>;
@group(1) @binding(4) var<storage, read_write> cleared: array<atomic<u32>>;

// How far, in units, rounding may move a point. It is well under ray.Margin, so
// that a ray through the seam between two polygons is a sure hit on both.
const DOUBT: f32 = 0.004;
// A fraction of a ray that stands for no hit.
const MISS: f32 = 2.0;

const BLOCKED: u32 = 0u;
const CLEAR: u32 = 1u;
const UNSURE: u32 = 2u;

const TO_SKY: u32 = 1u;
const DECLINE: u32 = 2u;

// Returns where a ray hits a quad: in x if it surely does, and in y if it may.
fn meet(index: i32, start: vec3<f32>, delta: vec3<f32>, reach: f32) -> vec2<f32> {
    let plane = quads[index].plane;
    let rise = dot(plane.xyz, delta);
    let t = (plane.w - dot(plane.xyz, start)) / rise;
    // The flatter a ray lies to the plane, the less sure t is.
    let slack = DOUBT / abs(rise);
    var hit = vec2<f32>(MISS, MISS);
    if abs(rise) > 0.000001 && t > -slack && t < reach + slack {
        let p = start + t * delta;
        var inside = true;
        var outside = false;
        for (var i = 0; i < 4; i++) {
            let edge = quads[index].edges[i];
            let depth = dot(edge.xyz, p) - edge.w;
            let doubt = DOUBT + 0.25 * slack * abs(dot(edge.xyz, delta));
            inside = inside && depth > doubt;
            outside = outside || depth < -doubt;
        }
        if !outside {
            hit.y = clamp(t, 0.0, 1.0);
        }
        if inside && t > slack && t < reach - slack {
            hit.x = t;
        }
    }
    return hit;
}

// Returns the least of meet over a tree. Unless nearest is set, it stops at the first sure hit.
fn trace(root: i32, start: vec3<f32>, delta: vec3<f32>, reach: f32, nearest: bool) -> vec2<f32> {
    let tiny = vec3<f32>(1e-20, 1e-20, 1e-20);
    let slowness = vec3<f32>(1.0, 1.0, 1.0) / select(delta, tiny, abs(delta) < tiny);
    var best = vec2<f32>(MISS, MISS);
    var stack: array<i32, STACK>;
    stack[0] = root;
    var waiting = 1;
    while waiting > 0 {
        waiting--;
        let at = stack[waiting];
        if at < 0 {
            best = min(best, meet(-1 - at, start, delta, reach));
            if !nearest && best.x < MISS {
                waiting = 0;
            }
            continue;
        }
        let far = min(reach, best.x);
        for (var half = 0; half < 2; half++) {
            let x0 = (nodes[at].low[half] - start.x) * slowness.x;
            let y0 = (nodes[at].low[2 + half] - start.y) * slowness.y;
            let z0 = (nodes[at].low[4 + half] - start.z) * slowness.z;
            let x1 = (nodes[at].high[half] - start.x) * slowness.x;
            let y1 = (nodes[at].high[2 + half] - start.y) * slowness.y;
            let z1 = (nodes[at].high[4 + half] - start.z) * slowness.z;
            let enter = max(max(min(x0, x1), min(y0, y1)), max(min(z0, z1), vec4<f32>(0.0, 0.0, 0.0, 0.0)));
            let leave = min(min(max(x0, x1), max(y0, y1)), min(max(z0, z1), vec4<f32>(far, far, far, far)));
            let children = select(vec4<i32>(0, 0, 0, 0), nodes[at].children[half], enter <= leave);
            if children.x != 0 { stack[waiting] = children.x; waiting++; }
            if children.y != 0 { stack[waiting] = children.y; waiting++; }
            if children.z != 0 { stack[waiting] = children.z; waiting++; }
            if children.w != 0 { stack[waiting] = children.w; waiting++; }
        }
    }
    if waiting > 0 {
        best.y = 0.0; // some drivers cut a long loop short
    }
    return best;
}

fn point(i: u32) -> vec3<f32> {
    return vec3<f32>(points[3u * i], points[3u * i + 1u], points[3u * i + 2u]);
}

fn look(start: vec3<f32>, goal: vec3<f32>, kind: u32) -> u32 {
    if kind == DECLINE {
        return UNSURE;
    }
    var delta = goal - start;
    var reach = 1.0;
    if kind == TO_SKY {
        delta = goal;
        let sky = trace(header.sky, start, delta, 1.0, true);
        if sky.y < sky.x {
            return UNSURE;
        }
        if sky.x == MISS {
            return BLOCKED;
        }
        reach = max(sky.x - header.sky_gap / length(delta), 0.0);
    }
    let wall = trace(header.opaque, start, delta, reach, false);
    if wall.x < MISS {
        return BLOCKED;
    }
    if wall.y < MISS || trace(header.special, start, delta, reach, false).y < MISS {
        return UNSURE;
    }
    return CLEAR;
}

// A group is a job, and a thread one of its rays. A result is four words,
// cleared beforehand: 64 bits of clear rays, then 64 of unsure ones.
@compute @workgroup_size(64)
fn sight(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) i: u32) {
    let index = group.y * JOBS_IN_ROW + group.x;
    if index >= header.jobs {
        return;
    }
    let job = jobs[index];
    if i < job.count {
        let answer = look(point(job.first + i), vec3<f32>(job.x, job.y, job.z), job.kind);
        if answer != BLOCKED {
            atomicOr(&results[index * 4u + (answer - CLEAR) * 2u + i / 32u], 1u << (i % 32u));
        }
    }
}

// A thread is one direction (y) from one point (x). It adds its clear fraction to the point's
// total, in fixed point, or sets the total's top bit. The twin of measureDirt in package light.
@compute @workgroup_size(64)
fn clearance(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= header.normals {
        return;
    }
    let start = point(id.x);
    let normal = vec3<f32>(normals[3u * id.x], normals[3u * id.x + 1u], normals[3u * id.x + 2u]);
    var sure = dot(normal, normal) > 0.0;
    if sure {
        let other = select(vec3<f32>(1.0, 0.0, 0.0), vec3<f32>(0.0, 1.0, 0.0), abs(normal.x) > 0.75);
        let side = normalize(cross(normal, other));
        let local = header.directions[id.y];
        let delta = side * local.x + cross(side, normal) * local.y + normal * local.z;
        let wall = trace(header.opaque, start, delta, 1.0, true);
        let clear = min(wall.x, 1.0);
        // A doubtful hit matters only if it is well before the sure one.
        sure = wall.y > clear - 0.01 && trace(header.special, start, delta, clear, false).y == MISS;
        if sure && wall.y < MISS {
            sure = trace(header.sky, start, delta, min(clear + 0.01, 1.0), false).y == MISS;
        }
        atomicAdd(&cleared[id.x], u32(clear * f32(WHOLE)));
    }
    if !sure {
        atomicOr(&cleared[id.x], 1u << 31u);
    }
}
