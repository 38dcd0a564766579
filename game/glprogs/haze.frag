uniform sampler2D scene;
uniform vec4 view;
uniform vec3 eye;
uniform float strength, phase;
varying vec3 place;
varying float heat;

void main() {
	// Waves that bend one another never quite repeat.
	vec2 p = place.xy / 9.0;
	vec2 sway = sin(p.yx + 1.7 * sin(0.6 * p + phase * vec2(0.8, 1.1)) + phase * vec2(1.3, -1.7));
	float reach = strength * heat * min(1.4 / distance(place, eye), 0.009);
	vec2 shift = sway * reach * vec2(view.y / view.x, 1.0);
	gl_FragColor = vec4(texture2D(scene, gl_FragCoord.xy * view.zw + shift).rgb, 1.0);
}
