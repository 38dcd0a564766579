// One triangle that covers the view. shape[0].x is 1 if v runs down it, as in WGSL, and 0 if up, as in OpenGL.

fn shape_vertex(index: u32) -> HostVertex {
    let at = quad_corner(index) * 2.0;
    let position = vec3f(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0);
    let uv = vec2f(at.x, mix(1.0 - at.y, at.y, wearer.shape[0].x));
    return HostVertex(position, vec4f(1.0), vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), uv, uv, vec4f(0.0));
}
