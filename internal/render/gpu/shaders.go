package gpu

import (
	"embed"
	"strconv"
	"strings"
)

//go:embed shaders/*.wgsl
var shaderFiles embed.FS

// shaderSource returns a shader with the declarations that it builds on, since WGSL has no imports.
func shaderSource(name string) string {
	switch name {
	case "cull", "screen", "picture", "develop":
		return shaderText("common", name)
	case "model":
		return shaderText("common", "shade", "pose", name)
	}
	return shaderText("common", "shade", name)
}

// withConstant sets one of a shader's switches, which are all true in its source.
func withConstant(source, name string, value bool) string {
	return strings.Replace(source, name+": bool = true", name+": bool = "+strconv.FormatBool(value), 1)
}

func shaderText(parts ...string) string {
	var source strings.Builder
	for _, part := range parts {
		text, err := shaderFiles.ReadFile("shaders/" + part + ".wgsl")
		if err != nil {
			panic(err) // they are embedded
		}
		source.Write(text)
	}
	return source.String()
}
