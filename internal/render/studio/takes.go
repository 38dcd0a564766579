package studio

import (
	"testing"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Takes returns the scenes that every renderer must draw, by the rule that each protects.
func Takes() map[string]func(*Studio) {
	return map[string]func(*Studio){
		"textures of any size repeat":           texturesRepeat,
		"filters":                               filters,
		"a wall at its horizon":                 horizon,
		"lightmaps are smooth and overbright":   smoothLightmaps,
		"four styles add up":                    fourStyles,
		"fullbrights ignore the light":          fullbrights,
		"faces out of sight are culled":         culling,
		"animated and alternate textures":       animation,
		"fences have holes":                     fences,
		"liquids ripple":                        liquids,
		"clouds drift":                          clouds,
		"the skybox faces the right ways":       skyboxSides,
		"fog thickens with distance":            fog,
		"brushes move and lose to flush walls":  brushes,
		"sorted and weighted translucency":      translucency,
		"water, glass and fences keep in order": layers,
		"poses blend and are shaded":            poses,
		"skins glow, have holes and fade":       skinAlpha,
		"the weapon does not sink into walls":   weapon,
		"sprites":                               sprites,
		"particles":                             particles,
		"decals":                                decals,
		"the overlay":                           overlay,
		"view blend, gamma and dither":          grading,
		"the warp sways the viewport":           warp,
		"resources come and go":                 churn,
		"fine poses blend and are shaded":       finePoses,
		"vertices follow their joints":          joints,
		"glow maps add to the light":            glowMaps,
		"large skins have mipmaps":              skinMipmaps,
		"lightmaps need not follow textures":    decoupledLight,
		"mipmaps can be biased and limited":     mipmapChoice,
		"the scene can be drawn smaller":        largePixels,
		"edges alone can be smoothed":           smoothEdges,
		"samples smooth edges":                  supersampling,
		"the picture can keep to a palette":     palettized,
		"light can be blocky and banded":        bandedLight,
		"walls can have grain":                  grain,
		"skins can ignore perspective":          affineSkins,
	}
}

// Film runs each take as a test, all on one renderer.
func Film(t *testing.T, r stream.Consumer, takes map[string]func(*Studio)) {
	for name, take := range takes {
		t.Run(name, func(t *testing.T) { take(New(t, r)) })
	}
}
