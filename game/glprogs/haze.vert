uniform vec3 eye;
uniform float height;
varying vec3 place;
varying float heat;

void main() {
	// The sheet sinks as the eye comes down to it, so that it is never seen edge on.
	float lift = clamp(0.6 * (eye.z - gl_Vertex.z), 0.0, height) * max(gl_Normal.z, 0.0);
	place = gl_Vertex.xyz + vec3(0.0, 0.0, lift);
	heat = lift / height;
	gl_Position = gl_ModelViewProjectionMatrix * vec4(place, 1.0);
}
