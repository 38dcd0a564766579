// A tube: curved glass, a beam that widens with its brightness, a grille of three colours, and dim corners.

var<uniform> strength: f32;
var screen: texture_2d<f32>;
var smoothly: sampler;

// beam is what one line gives to a point so many lines away. It holds the same light however wide it is.
fn beam(x: f32, line: f32, lines: f32, away: f32) -> vec3f {
    let shown = textureSampleLevel(screen, smoothly, vec2f(x, line / lines), 0.0).rgb;
    let light = shown * shown;
    let width = mix(vec3f(0.26), vec3f(0.42), shown);
    return light * exp(-0.5 * away * away / (width * width)) / (width * 2.5066);
}

@fragment
fn main(@builtin(position) pixel: vec4f, @location(0) flat_uv: vec2f) -> @location(0) vec4f {
    let amount = saturate(strength);
    let size = vec2f(textureDimensions(screen));
    var p = flat_uv * 2.0 - 1.0;
    p *= 1.0 + amount * p.yx * p.yx * vec2f(0.025, 0.04);
    let uv = p * 0.5 + 0.5;

    // Lines are three pixels apart, or more on a large display, since fewer would make moire.
    let pitch = max(floor(size.y / 360.0), 3.0);
    let lines = size.y / pitch;
    let above = floor(uv.y * lines - 0.5) + 0.5;
    let away = uv.y * lines - above;
    let scanned = beam(uv.x, above, lines, away) + beam(uv.x, above + 1.0, lines, 1.0 - away);

    var grille = vec3f(0.8);
    grille[u32(pixel.x / floor(pitch / 3.0)) % 3u] = 1.4;
    let dim = 1.0 - 0.12 * dot(p, p);
    let plain = textureSampleLevel(screen, smoothly, uv, 0.0).rgb;
    let edge = saturate((1.0 - abs(p)) * size * 0.5 + 0.5);
    return vec4f(sqrt(mix(plain * plain, scanned * grille * dim, amount)) * edge.x * edge.y, 1.0);
}
