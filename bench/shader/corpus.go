//go:build linux

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
)

var (
	version       = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*version[ \t]+(\d+).*\n`)
	jitterProgram = regexp.MustCompile(`(?s)<program[^>]*type="(vertex|fragment)"[^>]*>\s*<!\[CDATA\[(.*?)\]\]>`)
	piglitSection = regexp.MustCompile(`(?m)^\[([a-z ]+)\]\s*$`)
	piglitVersion = regexp.MustCompile(`GLSL (?:ES )?>= (\d)\.(\d\d)`)
)

// collect returns the distinct programs under a folder. Unless alone, it joins halves, and GLSL needs both.
func collect(folder string, alone bool) (pairs []files.Pair, err error) {
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(path)
		if pair, ok := unpack(shader.Source{Name: path, Text: string(text)}); ok {
			if i := slices.IndexFunc(pairs, func(p files.Pair) bool { return p.Name == pair.Name }); alone || i < 0 || !pairs[i].Join(pair) {
				pairs = append(pairs, pair)
			}
		}
		return err
	})
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(pairs, func(p files.Pair) bool {
		texts := [2]string{p.Sources[0].Text, p.Sources[1].Text}
		unwanted := seen[texts]
		seen[texts] = true
		for _, text := range texts {
			m := version.FindStringSubmatch(text)
			unwanted = unwanted || m != nil && m[1] != "110" && m[1] != "120" || text == "" && p.Language == shader.GLSL && !alone
		}
		return unwanted
	}), err
}

// unpack finds the sources in a file, as the program that it was written for would.
func unpack(file shader.Source) (pair files.Pair, ok bool) {
	pair.Name = file.Name
	set := func(stage, text string) {
		pair.Sources[strings.Count(stage, "fragment")] = shader.Source{Name: file.Name + " (" + stage + ")", Text: text}
	}
	switch ending := filepath.Ext(file.Name); {
	case ending == ".c" || ending == ".py":
		return pair, false
	case ending == ".jxs":
		for _, m := range jitterProgram.FindAllStringSubmatch(file.Text, -1) {
			set(m[1], m[2])
		}
	case ending == ".shader_test":
		return unpackPiglit(file)
	case ending == ".glsl" && strings.Contains(file.Text, "defined(VERTEX)"):
		first := version.FindString(file.Text)
		for _, stage := range []string{"vertex", "fragment"} {
			set(stage, first+"#define "+strings.ToUpper(stage)+"\n"+strings.Replace(file.Text, first, "", 1))
		}
	default:
		pair, err := files.Classify(file)
		return pair, err == nil
	}
	return pair, true
}

func unpackPiglit(file shader.Source) (pair files.Pair, ok bool) {
	if strings.Contains(file.Text, "\nrlimit ") { // it is meant to make a driver take all the memory there is, and Mesa does
		return pair, false
	}
	pair.Name = file.Name
	bodies := piglitSection.Split(file.Text, -1)
	for i, m := range piglitSection.FindAllStringSubmatch(file.Text, -1) {
		stage, text := strings.Count(m[1], "fragment"), bodies[i+1]
		switch m[1] {
		case "require", "test", "vertex data":
			continue
		case "vertex program", "fragment program":
			pair.Language = shader.ARB
		case "vertex shader passthrough":
			text = "void main() { gl_Position = gl_Vertex; }"
		case "vertex shader", "fragment shader":
			if v := piglitVersion.FindStringSubmatch(file.Text); v != nil && !version.MatchString(text) {
				text = "#version " + v[1] + v[2] + text
			}
		default:
			return pair, false
		}
		if !pair.Sources[stage].Missing() { // several shaders in one stage
			return pair, false
		}
		pair.Sources[stage] = shader.Source{Name: file.Name + " (" + m[1] + ")", Text: text}
	}
	return pair, pair.Sources != [2]shader.Source{}
}
