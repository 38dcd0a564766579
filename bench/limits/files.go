//go:build linux

package main

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"slices"

	"github.com/temblor-engine/temblor/game"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

func fileRefusals(system gameLogic) []refusal {
	model := func(skin, vertices int32) job {
		return system.loading("a.mdl", "IDPO"+words(6)+repeat("\x00", 40)+words(1, skin, skin, vertices, 1, 1, 0, 0, 0))
	}
	material := func(text string) job { return mod("materials/a.mtr", text, "+map dm1") }
	level := func(change func(*bsp.File)) func() job {
		return func() job { return mod("maps/a.bsp", builtInLevel(change), "+map a") }
	}
	return []refusal{
		{"mdl.MaxVertices", "32767", func() job { return model(8, 1<<30) }},
		{"mdl.MaxSkinSize", "8192", func() job { return model(1<<16, 3) }},
		{"spr.MaxSize", "8192", func() job {
			return system.loading("a.spr", "IDSP"+words(1, 0, 0, 8, 8, 1, 0, 0, 0, 0, 0, 1<<16, 1<<16))
		}},
		{"picture.MaxSize", "8192", func() job {
			return tool("qcmod model -o a.lmp", "a.tga", "\x00\x00\x0a"+repeat("\x00", 9)+"\xff\xff\xff\xff\x20\x00")
		}},
		{"mtr.MaxFileSize", "1048576", func() job { return material(repeat("a { }\n", many)) }},
		{"mtr.MaxStages", "64 stages", func() job { return material("a {" + repeat("{ map a\n}\n", 1000) + "}") }},
		{"mtr.MaxNesting", "32 deep", func() job { return material("postProcess a {\nif " + nested(100_000, "(", "1", ")") + "\n}") }},
		{"wad.MaxTextureSize", "8192", level(func(f *bsp.File) { f.Textures[0].Width = 1 << 30 })},
		{"bsp.MaxDepth", "4096 deep", level(func(f *bsp.File) {
			for range 4097 {
				f.ClipNodes = append(f.ClipNodes, bsp.ClipNode{Children: [2]int32{int32(len(f.ClipNodes)) - 1, int32(bsp.Empty)}})
			}
		})},
		{"asset.MaxLightmapSize", "2048 luxels", level(func(f *bsp.File) {
			f.Lighting = make([]byte, 4<<20) // so that it is the width that is wrong
			f.Extensions = []bsp.Extension{{Name: bsp.LumpDecoupled, Data: raw.Bytes(slices.Repeat([]bsp.Lightmap{{Size: [2]uint16{2049, 1}}}, len(f.Faces)))}}
		})},
		{"mesh.MaxTriangles", "131072", func() job {
			return tool("qcmod model -o a.mdl", "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n"+repeat("f 1 2 3\n", many))
		}},
		{"mesh.MaxVertices", "65536", func() job {
			return tool("qcmod model -o a.mdl", "a.obj", "v 0 0 0\n"+numbered(70_000, "v # 1 0\nf 1 1 -1\n"))
		}},
		{"mdl.MaxSkinSize, of materials with one picture", "8192 pixels high", func() job {
			j := tool("qcmod model -o a.mdl", "a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"+numbered(2000, "usemtl m#\nf 1 2 3\n"))
			j.files["a.mtl"] = numbered(2000, "newmtl m#\nmap_Kd a.tga\n")
			j.files["a.tga"] = "\x00\x00\x02" + repeat("\x00", 9) + "\x00\x02\x00\x02\x20\x00" + repeat("\xff", 1<<20)
			return j
		}},
		{"mesh.MaxPoses", "1024 frames", func() job { return gltf(3, 1) }},
		{"gltf.maxWork", "67108864", func() job { return gltf(60_000, 1000) }},
		{"inputfile.MaxSize, of a picture", "1073741824", func() job { return grown(tool("qcmod model -o a.lmp", "a.tga", ""), "a.tga", 3<<30) }},
		{"inputfile.MaxSize, of a model", "1073741824", func() job { return grown(tool("qcmod model -o a.mdl", "a.obj", ""), "a.obj", 3<<30) }},
	}
}

// builtInLevel returns the arena of the built-in game, changed.
func builtInLevel(change func(*bsp.File)) string {
	data := must(fs.ReadFile(game.Files(), "maps/dm1.bsp"))
	f := must(bsp.Decode("dm1.bsp", data))
	change(f)
	return string(must(f.Encode()))
}

// gltf converts a model of so many vertices and morph targets, all at the origin, whose animation lasts for a day.
func gltf(vertices, targets int) job {
	times := base64.StdEncoding.EncodeToString(raw.Bytes([]float32{0, 86400}))
	return tool("qcmod model -o a.mdl", "a.gltf", fmt.Sprintf(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [%s {}]}]}], "animations": [{"samplers": [{"input": 1}]}],
		"accessors": [{"type": "VEC3", "componentType": 5126, "count": %d}, {"type": "SCALAR", "componentType": 5126, "count": 2, "bufferView": 0}],
		"bufferViews": [{"byteLength": 8}], "buffers": [{"uri": "data:;base64,%s"}]}`, repeat("{},", targets-1), vertices, times))
}

func archiveRefusals() []refusal {
	// In these, a thousand entries are the same 64 KB.
	const size, count = 1 << 16, 1000
	pak := "PACK" + words(12+size, 64*count) + repeat("\x00", size)
	lumps := "WAD2" + words(count, 12+size) + repeat("\x00", size)
	for i := range count {
		name := fmt.Sprint(i) + repeat("\x00", 56)
		pak += name[:56] + words(12, size)
		lumps += words(12, size, size, int32(wad.TypeMipTex)) + name[:16]
	}
	return []refusal{
		{"install.MaxFiles", "100000", func() job { return tool(install, "a.zip", zipped(100_001, "maps/#.bsp", "")) }},
		{"install.MaxExpansion", "would expand", func() job { return tool(install, "a.zip", zipped(4, "maps/#.bsp", repeat("\x00", 16<<20))) }},
		{"install.MaxUnpacked", "17179869184", func() job {
			return grown(job{files: emptyFiles("d/maps/a.bsp"), commands: []string{install + " d"}}, "d/maps/a.bsp", 17<<30)
		}},
		{"pak.MaxName", "most is 55", func() job {
			return job{files: map[string]string{"d/" + repeat("a", 56): ""}, commands: []string{"qcmod pak create a.pak d"}}
		}},
		{"archive.MaxFiles", "2048", func() job {
			return job{files: emptyFiles(numbered(2049, "d/# ")), commands: []string{"qcmod pak create a.pak d"}}
		}},
		{"archive.MaxGrowth, of a PAK", "16 times", func() job { return tool("qcmod pak extract", "a.pak", pak) }},
		{"archive.MaxGrowth, of a WAD", "16 times", func() job { return tool("qcmod wad extract", "a.wad", lumps) }},
		{"wad.MaxName", "1 to 15", func() job { return tool("qcmod wad create a.wad", "0123456789abcdef.tga", "") }},
		{"inputfile.MaxSize, of a WAD", "1073741824", func() job { return grown(tool("qcmod wad list", "a.wad", ""), "a.wad", 3<<30) }},
	}
}
