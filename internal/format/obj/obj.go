// Package obj reads Wavefront OBJ models, and the colours and pictures of their MTL libraries.
package obj

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/mesh"
	"github.com/temblor-engine/temblor/internal/geom"
)

type decoder struct {
	mesh.Mesh
	read           mesh.Reader
	positions, uvs []geom.Vec3
	library        map[string]*mesh.Material
	used           map[string]int // of Materials
	material       string
	corners        map[corner]int // of Vertices
}

type corner struct{ position, uv, material int }

// Decode reads a model of one pose. Polygons are cut into fans.
func Decode(name string, data []byte, read mesh.Reader) (*mesh.Mesh, error) {
	d := decoder{read: read, library: map[string]*mesh.Material{}, used: map[string]int{}, corners: map[corner]int{}}
	d.Poses = []mesh.Pose{{Name: strings.TrimSuffix(path.Base(name), path.Ext(name))}}
	if err := eachStatement(name, data, d.statement); err != nil {
		return nil, err
	}
	if len(d.Triangles) == 0 {
		return nil, fmt.Errorf("%s: has no faces; it must be an OBJ file saved as ASCII or UTF-8", name)
	}
	return &d.Mesh, nil
}

func eachStatement(name string, data []byte, run func(verb string, words []string) error) error {
	line, pending := 0, new(strings.Builder)
	ends := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	for text := range strings.Lines(ends.Replace(strings.TrimPrefix(string(data), "\ufeff"))) {
		line++
		text, _, _ = strings.Cut(text, "#")
		text, continues := strings.CutSuffix(strings.TrimSpace(text), `\`)
		if pending.WriteString(text + " "); continues {
			continue
		}
		words := strings.Fields(pending.String())
		if pending.Reset(); len(words) == 0 {
			continue
		}
		if err := run(strings.ToLower(words[0]), words[1:]); err != nil {
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
	}
	return nil
}

func numbers(words []string, least int) (v geom.Vec3, err error) {
	if len(words) < least {
		return v, fmt.Errorf("needs %d numbers, and has %d", least, len(words))
	}
	for i, word := range words[:min(len(words), len(v))] {
		x, err := strconv.ParseFloat(word, 32)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return v, fmt.Errorf("%q is not a number", word)
		}
		v[i] = float32(x)
	}
	return v, nil
}

func fileName(words []string) string { return strings.ReplaceAll(strings.Join(words, " "), `\`, "/") }

func (d *decoder) statement(verb string, words []string) error {
	switch verb {
	case "v":
		v, err := numbers(words, 3)
		d.positions = append(d.positions, v)
		return err
	case "vt":
		v, err := numbers(words, 1)
		d.uvs = append(d.uvs, v)
		return err
	case "usemtl":
		d.material = strings.Join(words, " ")
	case "mtllib":
		return d.readLibrary(fileName(words))
	case "f":
		return d.face(words)
	}
	return nil
}

func (d *decoder) readLibrary(name string) error {
	data, err := d.read(name)
	if err != nil {
		return err
	}
	m := new(mesh.Material)
	return eachStatement(name, data, func(verb string, words []string) (err error) {
		switch verb {
		case "newmtl":
			m = new(mesh.Plain())
			d.library[strings.Join(words, " ")] = m
		case "kd":
			m.Color, err = numbers(words, 3)
		case "map_kd":
			if len(words) > 0 && strings.HasPrefix(words[0], "-") {
				return fmt.Errorf("the option %s of a picture is not supported", words[0])
			}
			m.PictureName = path.Join(path.Dir(name), fileName(words))
		}
		return err
	})
}

func (d *decoder) currentMaterial() (index int, err error) {
	index, ok := d.used[d.material]
	if ok {
		return index, nil
	}
	m := *cmp.Or(d.library[d.material], new(mesh.Plain()))
	if m.PictureName != "" {
		m.Color = [3]float32{1, 1, 1} // exporters leave a grey there that they do not mean
		m.Picture, err = d.read(m.PictureName)
	}
	d.used[d.material], d.Materials = len(d.Materials), append(d.Materials, m)
	return len(d.Materials) - 1, err
}

// index reads a number that counts from 1, or back from the last.
func index(word string, count int, what string) (int, error) {
	n, err := strconv.Atoi(word)
	if n < 0 {
		n += count + 1
	}
	if err != nil || n < 1 || n > count {
		return 0, fmt.Errorf("%q is not one of the %d %s so far", word, count, what)
	}
	return n - 1, nil
}

func (d *decoder) face(words []string) error {
	if len(words) < 3 {
		return fmt.Errorf("a face needs 3 corners, and has %d", len(words))
	}
	material, err := d.currentMaterial()
	if err != nil {
		return err
	}
	var fan []int
	for _, word := range words {
		c, parts := corner{uv: -1, material: material}, strings.Split(word, "/")
		if c.position, err = index(parts[0], len(d.positions), "vertices"); err == nil && len(parts) > 1 && parts[1] != "" {
			c.uv, err = index(parts[1], len(d.uvs), "texture coordinates")
		}
		if err != nil {
			return err
		}
		if fan = append(fan, d.vertex(c)); len(fan) >= 3 {
			d.Triangles = append(d.Triangles, [3]int{fan[0], fan[len(fan)-2], fan[len(fan)-1]})
		}
	}
	if len(d.Vertices) > mesh.MaxVertices || len(d.Triangles) > mesh.MaxTriangles {
		return fmt.Errorf("there are over %d vertices or %d triangles", mesh.MaxVertices, mesh.MaxTriangles)
	}
	return nil
}

func (d *decoder) vertex(c corner) int {
	if n, ok := d.corners[c]; ok {
		return n
	}
	v := mesh.Vertex{Material: c.material}
	if c.uv >= 0 {
		v.U, v.V = d.uvs[c.uv][0], 1-d.uvs[c.uv][1]
	}
	d.corners[c], d.Vertices = len(d.Vertices), append(d.Vertices, v)
	d.Poses[0].Positions = append(d.Poses[0].Positions, d.positions[c.position])
	return d.corners[c]
}
