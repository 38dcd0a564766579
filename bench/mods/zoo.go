package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// classes returns the mod's spawn functions, and for each whether it is made of brushes. A function is
// one if the mod's editor definitions name it, or if it has a class's kind of name and nothing calls it.
func (t *trial) classes() (isBrush map[string]bool, err error) {
	data, err := os.ReadFile(filepath.Join(t.dir, "progs.dat"))
	if err != nil {
		return nil, err
	}
	program, err := progs.Decode("progs.dat", data)
	if err != nil {
		return nil, err
	}
	m, err := vm.New("progs.dat", program, vm.Options{})
	if err != nil {
		return nil, err
	}
	used := map[vm.Func]bool{}
	for _, s := range program.Statements {
		for _, global := range [...]uint16{s.A, s.B} {
			if int(global) < len(program.Globals) && s.Op != progs.OpGoto && (global == s.A || s.Op != progs.OpIf && s.Op != progs.OpIfNot) {
				used[vm.Func(program.Globals[global])] = true
			}
		}
	}
	isBrush = map[string]bool{}
	usual := regexp.MustCompile(`^(air|ambient|effect|env|event|func|info|item|light|misc|monster|path|play|target|trap|trigger|weapon)(_|$)`)
	helper := regexp.MustCompile(`_(use|controller)$`) // those that mods have left unused
	for i, f := range program.Functions {
		if name := m.FuncName(vm.Func(i)); f.FirstStatement > 0 && f.NumParms == 0 && !used[vm.Func(i)] && usual.MatchString(name) && !helper.MatchString(name) {
			isBrush[name] = strings.HasPrefix(name, "func_") || strings.HasPrefix(name, "trigger_")
		}
	}
	defined := regexp.MustCompile(`/\*QUAKED\s+(\w+)\s*\([^)]*\)\s*(\?)?|(?i:@(?:(solid)|point)class)[^=]*=\s*(\w+)`)
	for _, dir := range slices.Compact([]string{t.code, cmp.Or(t.files, t.code)}) {
		root := os.DirFS(filepath.Join(t.sources, dir))
		err = fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !slices.Contains([]string{".qc", ".def", ".fgd"}, path.Ext(name)) {
				return err
			}
			text, err := fs.ReadFile(root, name)
			for _, d := range defined.FindAllStringSubmatch(string(text), -1) {
				if class := d[1] + d[4]; builtin.Entry(m, class) != 0 && class != "worldspawn" {
					isBrush[class] = d[2]+d[3] != ""
				}
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return isBrush, nil
}

// zoo returns a hall with a pen for each class.
func zoo(game string, isBrush map[string]bool) []qmap.Entity {
	const pen, height, wall = 256, 512, 16
	side := int(math.Ceil(math.Sqrt(float64(len(isBrush) + 1))))
	reach := float64(side*pen) / 2
	box := func(x0, y0, z0, x1, y1, z1 float64) qmap.Brush {
		return mapgen.Box([3]float64{x0, y0, z0}, [3]float64{x1, y1, z1}, "stone")
	}
	entities := []qmap.Entity{{Brushes: []qmap.Brush{
		box(-reach, -reach, -wall, reach, reach, 0), box(-reach, -reach, height, reach, reach, height+wall),
		box(-reach-wall, -reach, 0, -reach, reach, height), box(reach, -reach, 0, reach+wall, reach, height),
		box(-reach, -reach-wall, 0, reach, -reach, height), box(-reach, reach, 0, reach, reach+wall, height),
	}}}
	entities[0].Set("classname", "worldspawn")
	add := func(class, keys string, brushes ...qmap.Brush) {
		e := qmap.Entity{Brushes: brushes}
		e.Set("classname", class)
		for pair := range strings.SplitSeq(keys, ";") {
			if key, value, ok := strings.Cut(pair, "="); ok {
				e.Set(key, value)
			}
		}
		entities = append(entities, e)
	}
	at := func(x, y float64) string { return fmt.Sprintf("origin=%g %g 72;", x, y) }
	// What the others aim at, in the first pen.
	first := pen/2 - reach
	add("path_corner", at(first-64, first)+"targetname=mark;target=other_mark")
	add("path_corner", at(first+64, first)+"targetname=other_mark;target=mark")
	for i, class := range slices.Sorted(maps.Keys(isBrush)) {
		x, y := first+float64((i+1)%side*pen), first+float64((i+1)/side*pen)
		if keys := keysFor(game, class); isBrush[class] {
			add(class, keys, box(x-32, y-32, 0, x+32, y+32, 64))
		} else {
			add(class, at(x, y)+keys)
		}
	}
	return entities
}

// playZoo returns how many classes were spawned, of how many.
func (t *trial) playZoo() string {
	if !t.levels.MatchString("zoo") {
		return ""
	}
	classes, err := t.classes()
	var compiled *qbsp.Result
	if err == nil {
		compiled, err = qbsp.Compile("zoo.map", zoo(t.game, classes), qbsp.Defaults())
	}
	var data []byte
	if err == nil {
		data, err = compiled.BSP.Encode()
	}
	if err == nil {
		err = t.put("maps/zoo.bsp", data)
	}
	if err != nil {
		t.failures = append(t.failures, fmt.Errorf("%s: the generated level: %w", t.name, err))
		return "failed"
	}
	output, ok := t.play("zoo")
	if !ok {
		return "failed"
	}
	// objerror is how a mod says that a mapper has left something out. It removes the entity, and play goes on.
	refusals := regexp.MustCompile(`object error in (.*)|(no spawn function.*)`).FindAllStringSubmatch(output, -1)
	for _, refusal := range refusals {
		if refusal[1] == "trigger_voteexit: no target" { // id's source has lost the if before it
			t.notes = append(t.notes, "trigger_voteexit calls objerror whatever its keys")
			continue
		}
		t.failures = append(t.failures, fmt.Errorf("%s on zoo: %s", t.name, refusal[1]+refusal[2]))
	}
	return fmt.Sprintf("%d of %d", len(classes)-len(refusals), len(classes))
}
