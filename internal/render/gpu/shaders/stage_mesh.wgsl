// shape[0] and shape[1] are the mesh's scale and offset. The vertices are not
// indexed, so that each knows its triangle, from which its tangents come.

fn corner_vertex(corner: u32) -> u32 {
    let n = wearer.first_index + corner; // in 16-bit units
    let pair = meshes[n >> 2u];
    return (select(pair.x, pair.y, (n & 2u) != 0u) >> ((n & 1u) * 16u)) & 0xffffu;
}

fn shape_vertex(index: u32) -> HostVertex {
    let instance = wearer.instance;
    let first = index / 3u * 3u;
    let v = mesh_vertex(instance, corner_vertex(index));
    let a = mesh_vertex(instance, corner_vertex(first + (index + 1u) % 3u));
    let b = mesh_vertex(instance, corner_vertex(first + (index + 2u) % 3u));
    let scale = wearer.shape[0].xyz;
    let to_a = (a.position - v.position) * scale;
    let to_b = (b.position - v.position) * scale;
    let uv_a = a.uv - v.uv;
    let uv_b = b.uv - v.uv;
    let handed = sign(uv_a.x * uv_b.y - uv_b.x * uv_a.y);
    let normal = along(v.normal, vec3f(0.0));
    let light = instances[instance].light;
    return HostVertex(
        v.position * scale + wearer.shape[1].xyz, vec4f(saturate(light.rgb * v.shade) * frame.model_brightness, light.a), normal,
        along((to_a * uv_b.y - to_b * uv_a.y) * handed, normal), along((to_b * uv_a.x - to_a * uv_b.x) * handed, normal),
        v.uv, plain_luxel(false), mesh_clip(instance, transform(instance, vec4f(v.position, 1.0))),
    );
}
