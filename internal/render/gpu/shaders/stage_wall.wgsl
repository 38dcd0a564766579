// shape[0] is the scale from texels to the texture, then 1 if it is a liquid's.

struct Vertex { position: vec3f, face: u32 }

@group(0) @binding(5) var<storage, read> vertices: array<Vertex>;

fn shape_vertex(index: u32) -> HostVertex {
    let job = jobs[index >> 16u];
    let vertex = vertices[job.first_vertex + (index & 0xffffu)];
    let face = faces[vertex.face];
    let liquid = wearer.shape[0].z;
    let p = vec4f(vertex.position, 1.0 - liquid); // liquids ignore their texture's offset
    var luxel = luxel_of(vertex.face, vertex.position) * frame.luxel_size;
    if face.unlit != 0u || frame.no_lightmaps != 0u || (liquid != 0.0 && frame.lit_liquids == 0u) {
        luxel = plain_luxel(false);
    } else if face.styles == 0xffffffffu {
        luxel = plain_luxel(true);
    }
    // The tangent is the way in which s grows while t stays the same, which is not along s if the texture is sheared.
    let normal = face.plane.xyz;
    let handed = sign(dot(cross(face.s.xyz, face.t.xyz), normal));
    return HostVertex(
        vertex.position, vec4f(1.0, 1.0, 1.0, job.alpha), normal,
        along(cross(face.t.xyz, normal) * handed, normal), along(cross(normal, face.s.xyz) * handed, normal),
        vec2f(dot(p, face.s), dot(p, face.t)) * wearer.shape[0].xy, luxel,
        wall_clip(job.instance, transform(job.instance, vec4f(vertex.position, 1.0))),
    );
}
