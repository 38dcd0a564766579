struct HostInput {
    @location(0) position: vec3f,
    @location(1) color: vec4f,
    @location(2) normal: vec3f,
    @location(3) tangent: vec3f,
    @location(4) bitangent: vec3f,
    @location(5) uv: vec2f,
    @location(6) lightmap_uv: vec2f,
}

fn host_vertex(in: HostInput) -> HostVertex {
    return HostVertex(in.position, in.color, in.normal, in.tangent, in.bitangent, in.uv, in.lightmap_uv, vec4f(0.0));
}

fn host_color(color: vec4f, pixel: vec4f) -> vec4f { return saturate(color); }
