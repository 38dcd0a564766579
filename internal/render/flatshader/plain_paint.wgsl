
fn paint(f: Fragment) -> vec4f { return texel(f.uv) * f.color; }
