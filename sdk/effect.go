package sdk

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/wgsl"
	"github.com/temblor-engine/temblor/internal/format/mtr"
)

// Effect is a post-processing pass: a WGSL fragment shader that is drawn over the whole view.
// It needs the GPU renderer. For several passes, or images, put a .mtr file in Config.Data.
type Effect struct {
	// Name is one word. The effect takes the place of an earlier one of that name, such as
	// the engine's "bloom", and gives way to one of that name in the game's .mtr files.
	Name string
	At   Point
	// If is an expression such as "$r_sepia > 0", without which the effect is always drawn.
	If string
	// WGSL has a fragment entry point, which may take @location(0) uv: vec2f. Of these it may declare any:
	//
	//	var color: texture_2d<f32>;  // the picture so far
	//	var depth: texture_2d<f32>;  // r + g is the distance along the view
	//	var<uniform> time: f32;      // game seconds
	WGSL string
	// Params gives each other uniform its value, as in a material: {"amount": "$r_sepia", "tint": "1, 0.9, 0.7"}.
	Params map[string]string
}

// Point is when in a frame an Effect is drawn. Its zero value is AfterScene.
type Point int

// The points, in order.
const (
	AfterOpaque Point = iota - 1 // before all that is translucent
	AfterScene                   // while colours can still be brighter than white
	AfterScreen                  // over the status bar and menus too
)

// effectFolder keeps an effect's files from being taken for a game's or the engine's that have the same name.
const effectFolder = "sdk/"

// AddEffect adds a post-processing pass. At its point it comes after the engine's and those
// already added, and before those in the game's .mtr files. Add the cvars that it reads first.
func (e *Engine) AddEffect(effect Effect) {
	text, err := effect.declaration(func(cvar string) bool { return e.host.Console.Var(cvar) != nil })
	if err != nil {
		e.fail(fmt.Errorf("effect %q: %w", effect.Name, err))
		return
	}
	e.host.AddMaterialFile("glprogs/"+effectFolder+effect.Name+".wgsl", effect.WGSL)
	e.host.AddMaterialFile("materials/"+effectFolder+effect.Name+".mtr", text)
}

// declaration returns the effect as a .mtr file would have it.
func (f *Effect) declaration(isCvar func(string) bool) (string, error) {
	if f.Name == "" || strings.ContainsAny(f.Name, " \t\r\n\"{}(),/\\:") {
		return "", errors.New("its Name must be one word")
	} else if f.At < AfterOpaque || f.At > AfterScreen {
		return "", fmt.Errorf("its At is %d, which is none of sdk.AfterOpaque to sdk.AfterScreen", f.At)
	}
	program, err := wgsl.Translate(shader.Source{Name: f.Name + ".wgsl", Text: f.WGSL})
	if err != nil {
		return "", err
	}
	params := map[string]string{"time": "time"}
	maps.Copy(params, f.Params)
	var stage []string
	for _, p := range program.Params {
		if params[p.Name] == "" {
			return "", fmt.Errorf("%v: uniform %s is not in Params", p.Pos, p.Name)
		}
		stage = append(stage, "shaderParm "+p.Name+" "+params[p.Name])
	}
	for _, t := range program.Textures {
		image := map[string]string{"color": mtr.CurrentRender, "depth": mtr.CurrentDepth}[t.Name]
		if image == "" || t.Cube {
			return "", fmt.Errorf("%v: the only textures are color and depth, both 2D", t.Pos)
		}
		stage = append(stage, "shaderTexture "+t.Name+" "+image)
	}
	text := fmt.Sprintf("postProcess %s { after %s\n", f.Name, []string{"opaque", "scene", "screen"}[f.At-AfterOpaque])
	if f.If != "" {
		text += "if " + f.If + "\n"
	}
	text += fmt.Sprintf("{ wgslProgram %s.wgsl\n%s\n} }\n", effectFolder+f.Name, strings.Join(stage, "\n"))
	return text, checkDeclaration(text, isCvar)
}

func checkDeclaration(text string, isCvar func(string) bool) error {
	set := mtr.Parse(mtr.File{Name: "its declaration", Text: text})
	if len(set.Problems) > 0 {
		return set.Problems[0]
	} else if len(set.Effects) != 1 || len(set.Effects[0].Stages) != 1 || len(set.Materials) > 0 {
		return errors.New("its If or Params hold more than expressions")
	}
	effect := set.Effects[0]
	cvars := effect.Condition.AppendCvars(effect.Stages[0].Cvars)
	if i := slices.IndexFunc(cvars, func(name string) bool { return !isCvar(name) }); i >= 0 {
		return fmt.Errorf("there is no cvar %s", cvars[i])
	}
	return effect.Stages[0].Fault
}
