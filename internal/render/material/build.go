package material

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// stock is the engine's own effects and programs. A game's file of the same name replaces one.
//
//go:embed stock
var stock embed.FS

// projectedMaterial is how a projector lights a surface that has no lighting stage.
const projectedMaterial = "_projected"

// builder makes a Shading from files. It remembers enough of the last to reuse what has not changed.
type builder struct {
	files     *vfs.FS
	versions  *versions
	watcher   watcher
	added     []mtr.File // to the stock files
	translate func(files.Pair) (*shader.Program, error)

	pictures map[digest]*stream.Picture
	inputs   digest // of all that the last build read
	last     *stream.Shading
}

// request is what a build is to make.
type request struct {
	wants
	reload reload
	cvars  map[string]bool // those that an expression may read
}

type result struct {
	set     *mtr.Set
	shading *stream.Shading // nil if it would be empty
	cvars   []string
}

// build is one run of a builder.
type build struct {
	*builder
	request
	result
	read       hash.Hash
	programs   map[mtr.Program]*version
	images     map[mtr.Image]loadedImage
	used       map[digest]*stream.Picture
	imageBytes int
	warnings   []warning
}

type warning struct {
	version *version
	reason  string
}

func (b *builder) build(r request) result {
	b.versions.beginBuild()
	b.watcher.beginBuild()
	run := build{
		builder: b, request: r, read: sha256.New(), result: result{shading: &stream.Shading{}},
		programs: map[mtr.Program]*version{}, images: map[mtr.Image]loadedImage{}, used: map[digest]*stream.Picture{},
	}
	run.parse()
	run.addMaterials()
	run.addLamps()
	run.addEffects()

	inputs := digest(run.read.Sum(nil))
	switch s := run.shading; {
	case len(s.Materials)+len(s.Effects) == 0:
		run.shading = nil
	case inputs == b.inputs && r.reload != commanded:
		run.shading = b.last
	}
	if r.reload == commanded || r.reload == fileSaved && inputs != b.inputs {
		b.versions.forgetReports()
		b.versions.log.Printf("Materials reloaded; programs in use: %d\n", len(run.programs))
	}
	for _, w := range run.warnings {
		b.versions.warn(w.version, w.reason)
	}
	b.pictures, b.inputs, b.last = run.used, inputs, run.shading
	return run.result
}

func (b *build) warnf(format string, args ...any) {
	b.warnings = append(b.warnings, warning{reason: fmt.Sprintf(format, args...)})
}

// depend makes something count among the build's inputs.
func (b *build) depend(facts ...any) { _, _ = fmt.Fprintln(b.read, facts...) } // a hash takes all that it is given

func (b *build) watch(name string) {
	if err := b.watcher.watch(b.files, name); err != nil {
		b.warnf("saved materials will not reload by themselves: %v", err)
	}
}

// file returns a game's file, or else the stock one. Past the limit it reads one byte, so that a parser can refuse it.
func (b *build) file(name string, limit int) ([]byte, error) {
	b.watch(name)
	var data []byte
	r, err := b.files.Open(name)
	if err == nil {
		defer r.Close()
		data, err = io.ReadAll(io.LimitReader(r, int64(limit)+1))
	} else if own, ok := b.stockFile(name); ok && errors.Is(err, fs.ErrNotExist) {
		data, err = own, nil
	}
	b.depend(name, err, sha256.Sum256(data))
	return data, err
}

func (b *builder) stockFile(name string) ([]byte, bool) {
	for _, f := range b.added {
		if strings.EqualFold(f.Name, name) {
			return []byte(f.Text), true
		}
	}
	data, err := stock.ReadFile("stock/" + strings.ToLower(name))
	return data, err == nil
}

func (b *build) parse() {
	own, _ := b.stockFile("stock.mtr")
	texts := []mtr.File{{Name: "(stock)", Text: string(own)}}
	b.watch("materials/.mtr") // no file has that name: it has the folder watched for new ones
	ranks := map[string]int{}
	var names []string
	for _, f := range b.added {
		if strings.HasSuffix(f.Name, ".mtr") {
			names = append(names, f.Name)
		}
	}
	for _, stem := range b.files.List("materials", ".mtr") {
		if name := "materials/" + stem + ".mtr"; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		if data, err := b.file(name, mtr.MaxFileSize); err != nil {
			b.warnf("%v", err)
		} else {
			texts = append(texts, mtr.File{Name: name, Text: string(data)})
			ranks[name], _ = b.files.Find(name)
		}
	}
	// A mod's declarations replace those of the games under it, whatever their files are called.
	slices.SortStableFunc(texts[1:], func(x, y mtr.File) int { return cmp.Compare(ranks[x.Name], ranks[y.Name]) })
	b.set = mtr.Parse(texts...)
	for _, problem := range b.set.Problems {
		b.warnf("%v", problem)
	}
	for _, c := range b.set.Cvars {
		if _, exists := b.request.cvars[c.Name]; !exists {
			b.request.cvars[c.Name] = true
		}
	}
}

func (b *build) addMaterials() {
	b.shading.Materials = map[stream.Subject]*stream.Authored{}
	add := func(w wearer) {
		if b.shading.Materials[w.Subject] != nil {
			return
		}
		b.depend(w.Subject, w.holes)
		m := &stream.Authored{Material: w.material, Holes: w.holes}
		for _, s := range w.material.Stages {
			m.Stages, m.Lit = append(m.Stages, b.link(s, nil)), m.Lit || s.Lighting
		}
		b.shading.Materials[w.Subject] = m
	}
	for w := range b.wearers(b.set) {
		add(w)
	}
	if b.projectors {
		for _, shape := range []stream.Geometry{stream.OnWall, stream.OnMesh} {
			for holes := range 2 {
				add(wearer{stream.Subject{Geometry: shape, Number: holes}, b.set.Materials[projectedMaterial], holes == 1})
			}
		}
	}
}

func (b *build) addLamps() {
	b.shading.Lamps = map[string]*stream.Lamp{}
	lit := slices.ContainsFunc(slices.Collect(maps.Values(b.shading.Materials)), func(m *stream.Authored) bool { return m.Lit })
	for _, name := range slices.Sorted(maps.Keys(b.set.Materials)) {
		if lit && name == stream.PointLamp || b.projectors && strings.HasPrefix(name, "lights/") {
			if lamp, err := b.lamp(b.set.Materials[name]); err != nil {
				b.warnf("%s gives no light: %v", name, err)
			} else {
				b.shading.Lamps[name] = lamp
			}
		}
	}
}

func (b *build) lamp(m *mtr.Material) (lamp *stream.Lamp, err error) {
	if len(m.Stages) == 1 && m.Stages[0].Fault != nil {
		return nil, m.Stages[0].Fault
	} else if len(m.Stages) != 1 || m.Stages[0].TexGen != mtr.TexGenBase {
		return nil, &mtr.Error{Place: m.Place, Cause: "a light's material has one stage, with a map and no program"}
	}
	lamp = &stream.Lamp{Stage: m.Stages[0]}
	lamp.Image.Image, lamp.Falloff.Image = lamp.Map, cmp.Or(m.Falloff, mtr.Image{Name: "_beam", Wrap: mtr.Clamp, Linear: true})
	if lamp.Image.Picture, err = b.picture(lamp.Image.Image); err == nil {
		lamp.Falloff.Picture, err = b.picture(lamp.Falloff.Image)
	}
	if err = cmp.Or(err, b.needCvars(lamp.Cvars)); err != nil {
		return nil, &mtr.Error{Place: m.Place, Cause: err.Error()}
	}
	return lamp, nil
}

func (b *build) addEffects() {
	for _, e := range b.set.Effects {
		if err := b.needCvars(e.Condition.AppendCvars(nil)); err != nil {
			b.warnf("%v: %v", e.Place, err)
			continue
		}
		if !b.effects[e.Name] {
			continue
		}
		b.depend(e.Name)
		effect, outputs := &stream.Effect{Effect: e}, map[string]int{}
		for _, s := range e.Stages {
			linked := b.link(s, outputs)
			if effect.Stages = append(effect.Stages, linked); s.Output != "" && linked.Skip == "" {
				outputs[s.Output] = s.Shrink
			}
		}
		b.shading.Effects = append(b.shading.Effects, effect)
	}
}

func (b *build) needCvars(names []string) error {
	for _, name := range names {
		if b.depend(b.request.cvars[name]); !b.request.cvars[name] {
			return errors.New("there is no cvar " + name)
		}
	}
	b.result.cvars = append(b.result.cvars, names...)
	return nil
}
