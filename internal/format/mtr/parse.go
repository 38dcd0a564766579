package mtr

import (
	"fmt"
	"slices"
	"strings"
)

// File is a file's name and text.
type File struct{ Name, Text string }

// Parse reads files in order. It always returns all that it could understand.
func Parse(files ...File) *Set {
	set := &Set{Materials: map[string]*Material{}, tables: map[string]*table{}}
	set.addStockTables()
	p := parser{set: set, effects: map[string]int{}}
	for _, f := range files {
		p.readFile(f)
	}
	for _, m := range set.Materials {
		checkTables(m.Stages...)
	}
	for i, e := range set.Effects {
		if checkTables(e.Stages...); checkTables(p.conditions[i]) {
			continue
		}
		p.note(p.conditions[i].Fault)
		e.Condition = Constant(0)
	}
	return set
}

// checkTables faults the stages that use a table that no file declares, and reports whether all are sound.
func checkTables(stages ...*Stage) bool {
	sound := true
	for _, s := range stages {
		for _, use := range s.tables {
			if use.table.values == nil && s.Fault == nil {
				s.Fault = &Error{use.Place, "there is no table " + use.name}
			}
		}
		sound = sound && s.Fault == nil
	}
	return sound
}

type parser struct {
	scanner
	set        *Set
	stage      *Stage         // that the expressions being read belong to
	wrap       Wrap           // of the images in the rest of a material, unless they say otherwise
	effects    map[string]int // where each is in the set
	conditions []*Stage       // for each effect, what its own condition uses
}

// attempt runs a step of parsing. If that fails it returns why, and puts the scanner back.
func (p *parser) attempt(parse func()) (err error) {
	start := p.scanner
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			p.scanner, err = start, failure
		default:
			panic(failure)
		}
	}()
	parse()
	return nil
}

func (p *parser) note(err error) {
	if len(p.set.Problems) < MaxProblems {
		p.set.Problems = append(p.set.Problems, err)
	}
}

func (p *parser) readFile(f File) {
	if len(f.Text) > MaxFileSize {
		p.note(fmt.Errorf("%s: is larger than the limit of %d bytes", f.Name, MaxFileSize))
		return
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(strings.TrimPrefix(f.Text, "\ufeff"))
	if at := strings.IndexByte(text, 0); at >= 0 {
		p.note(&Error{Place{f.Name, 1 + strings.Count(text[:at], "\n")}, "has a NUL byte: save the file as UTF-8 text"})
		return
	}
	for p.scanner = (scanner{f.Name, text, 1}); !p.atEnd(); {
		err := p.attempt(p.declaration)
		if err == nil {
			continue
		}
		if p.note(err); !p.accept("}") {
			if p.skipLine(); p.accept("{") {
				p.skipBlock()
			}
		}
	}
}

func (p *parser) declaration() {
	switch word := p.word("a material's name"); strings.ToLower(word) {
	case "table":
		p.table()
	case "cvar":
		c := Cvar{Name: strings.ToLower(p.name("a cvar's name")), Default: p.argument("its default value")}
		if !p.atLineEnd() {
			c.Help = p.word("its description")
		}
		p.set.Cvars = append(p.set.Cvars, c)
	case "postprocess":
		p.effect(strings.ToLower(p.argument("an effect's name")))
	case "material":
		p.material(p.argument("a material's name"))
	default:
		p.material(word)
	}
}

// body parses a block of stages and keywords.
func (p *parser) body(name string, keyword func(string)) (stages []*Stage) {
	start := p.place()
	p.expect("{")
	p.wrap = Repeat
	for !p.accept("}") {
		switch {
		case p.atEnd():
			panic(&Error{start, name + " has no closing brace"})
		case !p.accept("{"):
			if err := p.attempt(func() { keyword(strings.ToLower(p.word("a keyword"))) }); err != nil {
				p.note(err)
				p.anything()
				p.skipLine()
			}
		case len(stages) < MaxStages:
			stages = append(stages, p.readStage())
		default:
			p.note(&Error{p.place(), fmt.Sprintf("%s has more than %d stages", name, MaxStages)})
			p.skipBlock()
		}
	}
	return stages
}

// ignored is the keywords for Doom 3's editor, physics, sound and shadows.
const ignored = " qer_editorimage description renderbump nonsolid solid water playerclip monsterclip moveableclip ikclip blood trigger " +
	"aassolid aasobstacle flashlight_trigger nullnormal areaportal qer_nocarve discrete nofragment slick collision noimpact nodamage ladder " +
	"nosteps metal stone flesh wood cardboard liquid glass plastic ricochet materialtype noshadows noselfshadow forceshadows nooverlays " +
	"forceoverlays decalinfo noportalfog unsmoothedtangents forceopaque "

func (p *parser) material(name string) {
	m := &Material{Place: p.place(), Name: Canonical(name)}
	var sorted, translucent, noFog bool
	var maps []*Stage
	m.Stages = p.body(name, func(keyword string) {
		switch keyword {
		case "translucent":
			translucent, m.NoBase = true, true
		case "nobase":
			m.NoBase = true
		case "twosided":
			m.Cull = TwoSided
		case "backsided":
			m.Cull = BackSided
		case "nofog":
			noFog = true
		case "polygonoffset":
			if m.PolygonOffset = 1; !p.atLineEnd() {
				m.PolygonOffset = float32(p.number())
			}
		case "decal_macro":
			m.PolygonOffset, m.Sort, sorted = 1, SortDecal, true
		case "clamp":
			p.wrap = Clamp
		case "zeroclamp", "alphazeroclamp":
			p.wrap = ZeroClamp
		case "reach":
			m.Reach = float32(max(p.number(), 0))
		case "sort":
			m.Sort, sorted = p.sort(), true
		case "lightfalloffimage":
			m.Falloff = p.image(Image{Wrap: Clamp, Linear: true})
		case "diffusemap", "bumpmap", "specularmap":
			s := newStage(p.place())
			s.Map, s.Output = p.image(Image{Wrap: p.wrap}), keyword
			maps = append(maps, s)
		default:
			if !strings.Contains(ignored, " "+keyword+" ") {
				p.fail("a material has no keyword %.40q", keyword)
			}
			p.skipLine()
		}
	})
	m.Stages = gatherInteraction(append(maps, m.Stages...))
	for _, s := range m.Stages {
		if s.NoFog = s.NoFog || noFog; s.Output != "" && s.Fault == nil {
			s.Fault = &Error{s.Place, "only a postProcess stage can have an output"}
		}
	}
	switch {
	case sorted:
	case slices.ContainsFunc(m.Stages, func(s *Stage) bool { return s.Reads(CurrentRender) || s.Reads(CurrentDepth) }):
		m.Sort = SortPostProcess
	case m.PolygonOffset != 0:
		m.Sort = SortDecal
	case translucent:
		m.Sort = SortMedium
	}
	p.set.Materials[m.Name] = m
}

func (p *parser) sort() Sort {
	ahead := p.scanner
	name := strings.ToLower(ahead.argument("a sort"))
	sort, named := map[string]Sort{
		"opaque": SortOpaque, "decal": SortDecal, "far": 3, "medium": SortMedium, "close": 5, "almostnearest": 6, "nearest": 7,
		"postprocess": SortPostProcess,
	}[name]
	if !named {
		return Sort(p.number())
	}
	p.scanner = ahead
	return sort
}

// Interaction is the stock program that lights a surface from its bump, diffuse and specular maps.
const Interaction = "interaction.vfp"

// gatherInteraction makes one lighting stage of those that are only a map for
// it, which until now have that map's kind as their Output. The last gives the
// transform and the colour, unless one is the diffuse map.
func gatherInteraction(stages []*Stage) (gathered []*Stage) {
	kinds := []string{"bumpmap", "diffusemap", "specularmap"}
	textures := []Texture{{"texture[1]", Image{Name: "_flat"}}, {"texture[4]", Image{Name: OwnTexture}}, {"texture[5]", Image{Name: "_black"}}}
	var lit *Stage
	for _, s := range stages {
		kind := slices.Index(kinds, s.Output)
		if kind < 0 || s.Fault != nil {
			gathered = append(gathered, s)
			continue
		}
		if textures[kind].Image = s.Map; lit == nil || lit.Output != "diffusemap" {
			lit = s
		}
	}
	if lit == nil {
		return gathered
	}
	lit.Output, lit.Map, lit.Lighting, lit.Source, lit.Destination = "", Image{}, true, One, One
	lit.Program, lit.Textures = Program{ARB, Interaction, Interaction}, textures
	return append(gathered, lit)
}

func (p *parser) effect(name string) {
	e := &Effect{Place: p.place(), Name: name, At: AfterScene}
	condition := new(Stage)
	e.Stages = p.body(name, func(keyword string) {
		switch keyword {
		case "after":
			e.At = Point(p.choice("opaque", "scene", "screen"))
		case "if":
			p.stage, e.Condition = condition, Constant(0) // so a condition that cannot be read is not met
			e.Condition = p.expression()
		default:
			p.fail("an effect has no keyword %.40q", keyword)
		}
	})
	for _, s := range e.Stages {
		if s.Fault == nil && (s.Lighting || s.Output != "" && s.Shrink == 0) {
			s.Fault = &Error{s.Place, "a postProcess stage cannot be lit"}
		}
	}
	if i, known := p.effects[name]; known {
		p.set.Effects[i], p.conditions[i] = e, condition
		return
	}
	p.effects[name] = len(p.set.Effects)
	p.set.Effects, p.conditions = append(p.set.Effects, e), append(p.conditions, condition)
}

// choice takes one of some words, and returns which.
func (p *parser) choice(words ...string) int {
	all := strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
	word := p.argument(all)
	i := slices.Index(words, strings.ToLower(word))
	if i < 0 {
		p.fail("expected %s, but found %.40q", all, word)
	}
	return i
}
