// Writes the frame's index buffer. An index names no entry of a vertex buffer:
// its high half is a job or an instance, its low half a vertex of that, and the
// vertex shader fetches the rest. So one draw can cover any number of models.

struct Draw {
    index_count: atomic<u32>,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

// A bit for each leaf that may be in sight, then each face's list of leaves.
@group(0) @binding(5) var<storage, read> leaves: array<u32>;
@group(0) @binding(6) var<storage, read_write> draws: array<Draw>;
@group(0) @binding(7) var<storage, read_write> indices: array<u32>;
@group(0) @binding(8) var<storage, read_write> face_lights: array<vec2u>;

// A face's plane and box, from the eye.
struct Placed { normal: vec3f, dist: f32, center: vec3f, extent: vec3f }

fn place(instance: u32, face: u32) -> Placed {
    let plane = faces[face].plane;
    let e = faces[face].extent;
    let normal = normalize(transform(instance, vec4f(plane.xyz, 0.0)));
    return Placed(
        normal,
        dot(normal, transform(instance, vec4f(plane.xyz * plane.w, 1.0))),
        transform(instance, vec4f(faces[face].center, 1.0)),
        vec3f(dot(abs(instances[instance].x.xyz), e), dot(abs(instances[instance].y.xyz), e), dot(abs(instances[instance].z.xyz), e)),
    );
}

fn in_view(p: Placed) -> bool {
    var inside = p.dist < 0.0; // the eye is in front of it
    for (var i = 0u; i < 4u; i++) {
        let n = frame.frustum[i].xyz;
        inside = inside && dot(n, p.center) + dot(abs(n), p.extent) >= 0.0;
    }
    return inside;
}

fn in_visible_leaf(face: u32) -> bool {
    let end = faces[face].first_leaf + faces[face].leaves;
    var found = false;
    for (var i = faces[face].first_leaf; i < end && !found; i++) {
        let leaf = leaves[i];
        found = (leaves[leaf >> 5u] & (1u << (leaf & 31u))) != 0u;
    }
    return found;
}

// lights_touching spares most faces' pixels from looking at the clusters at all.
fn lights_touching(p: Placed) -> vec2u {
    var mask = vec2u(0u);
    for (var i = 0u; i < frame.light_count; i++) {
        let origin = frame.lights[i].origin;
        let radius = frame.lights[i].radius;
        let outside = max(abs(origin - p.center) - p.extent, vec3f(0.0));
        if abs(dot(origin, p.normal) - p.dist) < radius && dot(outside, outside) < radius * radius {
            let bit = 1u << (i & 31u);
            mask = mask | select(vec2u(0u, bit), vec2u(bit, 0u), i < 32u);
        }
    }
    return mask;
}

fn cull_face(number: u32, lane: u32) {
    let job = jobs[number];
    let face = job.first + lane;
    let placed = place(job.instance, face);
    // A stage may move a face into view, or show its back.
    let visible = (job.draw == STAGED || in_view(placed)) && (job.instance != 0u || in_visible_leaf(face));
    let triangles = faces[face].corners - 2u;

    // An ordered face keeps its place, and if unseen fills it with triangles of no area.
    var at = job.first_index + faces[face].first_index;
    if job.draw < STAGED {
        if !visible {
            return;
        }
        at = draws[job.draw].first_index + atomicAdd(&draws[job.draw].index_count, triangles * 3u);
    }
    face_lights[number * JOB_SIZE + lane] = lights_touching(placed);
    let hub = (number << 16u) | faces[face].first_vertex;
    let stride = select(0u, 1u, visible);
    for (var i = 0u; i < triangles; i++) {
        indices[at] = hub;
        indices[at + 1u] = hub + (i + 1u) * stride;
        indices[at + 2u] = hub + (i + 2u) * stride;
        at += 3u;
    }
}

fn copy_triangles(number: u32, lane: u32) {
    let job = jobs[number];
    for (var i = lane; i < job.count; i += JOB_SIZE) {
        let n = job.first + i; // in 16-bit units
        let pair = meshes[n >> 2u];
        let word = select(pair.x, pair.y, (n & 2u) != 0u);
        indices[job.first_index + i] = (job.instance << 16u) | ((word >> ((n & 1u) * 16u)) & 0xffffu);
    }
}

@compute @workgroup_size(64)
fn cull(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    if jobs[group.x].draw == MESH {
        copy_triangles(group.x, lane);
    } else if lane < jobs[group.x].count {
        cull_face(group.x, lane);
    }
}
