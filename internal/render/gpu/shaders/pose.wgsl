// Poses the vertices of meshes, in the three forms of stream.Mesh.

const FINE: u32 = 1u;
const JOINTS: u32 = 2u;

// A vertex between two poses, in the mesh's units.
struct Posed { position: vec3f, normal: vec3f, uv: vec2f, shade: f32 }

// Quake's table of shades runs from 2 facing the sun down to 31/44 facing away.
fn shading(normal: vec3f, sun: vec3f) -> f32 {
    let facing = dot(normal, sun);
    return 1.0 + max(facing, facing * (13.0 / 44.0));
}

fn floats(at: u32) -> vec2f { return vec2f(bitcast<f32>(meshes[at].x), bitcast<f32>(meshes[at].y)); }

fn shaded(instance: u32, vertex: u32, position: vec3f, normal: vec3f) -> Posed {
    return Posed(position, normal, floats(instances[instance].uvs + vertex), shading(normal, instances[instance].sun));
}

fn byte_position(v: vec2u) -> vec3f { return vec3f(vec3u(v.x & 255u, (v.x >> 8u) & 255u, (v.x >> 16u) & 255u)); }

fn pose_bytes(instance: u32, vertex: u32) -> Posed {
    let a = meshes[instances[instance].poses.x + vertex];
    let b = meshes[instances[instance].poses.y + vertex];
    let blend = instances[instance].blend;
    let sun = instances[instance].sun;
    let first = unpack4x8snorm(a.y).xyz;
    let second = unpack4x8snorm(b.y).xyz;
    let shade = mix(shading(first, sun), shading(second, sun), blend);
    return Posed(mix(byte_position(a), byte_position(b), blend), mix(first, second, blend), floats(instances[instance].uvs + vertex), shade);
}

fn fine_position(v: vec2u) -> vec3f {
    return vec3f(vec3u((v.x & 0xffffu) ^ 0x8000u, (v.x >> 16u) ^ 0x8000u, (v.y & 0xffffu) ^ 0x8000u)) - 32768.0;
}

fn fine_normal(v: vec2u) -> vec3f {
    let angles = vec2f(f32((v.y >> 16u) & 255u), f32(v.y >> 24u)) * (6.28318531 / 255.0);
    return vec3f(cos(angles.y) * sin(angles.x), sin(angles.y) * sin(angles.x), cos(angles.x));
}

fn pose_fine(instance: u32, vertex: u32) -> Posed {
    let a = meshes[instances[instance].poses.x + vertex];
    let b = meshes[instances[instance].poses.y + vertex];
    let blend = instances[instance].blend;
    return shaded(instance, vertex, mix(fine_position(a), fine_position(b), blend), mix(fine_normal(a), fine_normal(b), blend));
}

// joint_part returns a third of a stream.Transform, between the instance's poses.
fn joint_part(instance: u32, at: u32) -> vec4f {
    let poses = instances[instance].poses + vec2u(at);
    return mix(vec4f(floats(poses.x), floats(poses.x + 1u)), vec4f(floats(poses.y), floats(poses.y + 1u)), instances[instance].blend);
}

// pose_joints moves a stream.RestVertex by the weighted sum of its joints' transforms.
fn pose_joints(instance: u32, vertex: u32) -> Posed {
    let at = instances[instance].rest + 4u * vertex;
    var joints = meshes[at + 2u];
    var weights = meshes[at + 3u];
    var a = vec4f(0.0);
    var b = vec4f(0.0);
    var c = vec4f(0.0);
    while weights.x != 0u {
        let joint = 6u * (joints.x & 0xffffu);
        let weight = f32(weights.x & 0xffffu) / 65535.0;
        a += weight * joint_part(instance, joint);
        b += weight * joint_part(instance, joint + 2u);
        c += weight * joint_part(instance, joint + 4u);
        joints = vec2u((joints.x >> 16u) | (joints.y << 16u), joints.y >> 16u);
        weights = vec2u((weights.x >> 16u) | (weights.y << 16u), weights.y >> 16u);
    }
    let turn = mat3x3f(a.xyz, vec3f(a.w, b.xy), vec3f(b.zw, c.x));
    let normal = turn * unpack4x8snorm(meshes[at + 1u].y).xyz;
    return shaded(instance, vertex, turn * vec3f(floats(at), floats(at + 1u).x) + c.yzw, normal);
}

fn mesh_vertex(instance: u32, vertex: u32) -> Posed {
    if instances[instance].form == JOINTS {
        return pose_joints(instance, vertex);
    }
    if instances[instance].form == FINE {
        return pose_fine(instance, vertex);
    }
    return pose_bytes(instance, vertex);
}
