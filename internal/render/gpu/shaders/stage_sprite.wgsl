// shape is the sprite's corner, with 1 if it lies on a surface, and its two sides. Its own space has its middle as origin.

fn shape_vertex(index: u32) -> HostVertex {
    let at = quad_corner(index);
    let across = wearer.shape[1].xyz;
    let down = wearer.shape[2].xyz;
    let normal = along(cross(down, across), vec3f(0.0));
    return HostVertex(
        across * (at.x - 0.5) + down * (at.y - 0.5), vec4f(1.0), normal, along(across, normal), along(down, normal), at, plain_luxel(false),
        sprite_clip(sprite_point(wearer.shape[0].xyz, across, down, at), wearer.shape[0].w),
    );
}
