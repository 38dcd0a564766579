// GLSL and ARB may sample a texture under any condition.
diagnostic(off, derivative_uniformity);

// One vertex as the renderer hands it to a program, in the model's own space.
struct HostVertex {
    position: vec3f,
    color: vec4f,
    normal: vec3f,
    tangent: vec3f,
    bitangent: vec3f,
    uv: vec2f,
    lightmap_uv: vec2f,
    // Where the base pass put this vertex, in the renderer's clip space. A
    // program that does not move the vertex gets these very bits. If w is 0
    // there is no base pass to match.
    clip: vec4f,
}

// tb_place turns a position in OpenGL's clip space into one in the renderer's.
// There are many ways to write "leave the vertex where it is", and they round
// differently, so all within rounding error of mvp * position count as that.
fn tb_place(clip: vec4f, mvp: mat4x4f, v: HostVertex) -> vec4f {
    let p = vec4f(v.position, 1.0);
    let size = mat4x4f(abs(mvp[0]), abs(mvp[1]), abs(mvp[2]), abs(mvp[3])) * abs(p);
    let over = abs(clip - mvp * p) - 1e-6 * max(max(size.x, size.y), max(size.z, size.w));
    if v.clip.w != 0.0 && max(max(over.x, over.y), max(over.z, over.w)) <= 0.0 {
        return v.clip;
    }
    return vec4f(clip.xy, 0.5 * (clip.w - clip.z), clip.w);
}

fn tb_flip(uv: vec2f, top_down: f32) -> vec2f { return vec2f(uv.x, select(uv.y, 1.0 - uv.y, top_down != 0.0)); }

