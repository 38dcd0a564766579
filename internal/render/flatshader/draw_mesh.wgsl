
struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) world: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
}

@vertex
fn vertex_main(@builtin(instance_index) instance: u32, @location(0) position: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
    let v: Vertex = place(Vertex(position, uv, color, instance));
    let world = call.start + v.position.x * call.across + v.position.y * call.down;
    return Corner(to_clip(to_pixels(world)), world, v.uv, v.color);
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    let color: vec4f = paint(Fragment(in.pixel.xy, in.world, in.uv, in.color));
    return color;
}
