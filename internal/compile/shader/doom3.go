package shader

// Where Doom 3's programs look in program.env, and so where a renderer puts things.
// "Local" is the model's own space. Attributes are in InputNamed: vertex.attrib
// 8 is the UV, 9 the tangent, 10 the bitangent and 11 the normal.
const (
	// In the vertex program of every stage.
	EnvLocalViewOrigin = 5

	// In the vertex program of an ambient stage.
	EnvViewOrigin  = 1 // in the world
	EnvModelMatrix = 6 // three rows, from the model to the world

	// In both programs of an ambient stage: the share of _currentRender that
	// the view covers, as (x, y, 0, 1).
	EnvRenderScale = 0
	// In the fragment program of an ambient stage: (1/width, 1/height, 0, 1).
	EnvPixelSize = 1

	// In the vertex program of a lighting stage.
	EnvLocalLightOrigin = 4
	EnvLightProject     = 6  // three local planes: S, T and Q
	EnvLightFalloff     = 9  // a local plane
	EnvBumpMatrix       = 10 // two rows each: S and T
	EnvDiffuseMatrix    = 12
	EnvSpecularMatrix   = 14
	EnvColorModulate    = 16 // the vertex colour is scaled by this
	EnvColorAdd         = 17 // and this is added

	// In the fragment program of a lighting stage.
	EnvDiffuseColor  = 0
	EnvSpecularColor = 1
)
