
fn place(v: Vertex) -> Vertex { return v; }
