package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
)

func shaderCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "shader FILE...",
		Short: "Check GLSL, ARB and WGSL programs, and translate them to WGSL",
		Long: `Check each program as the game would, and list what a material must give it.

ARB programs are known by their first lines, WGSL by .wgsl, and GLSL by .vert and
.frag (or .vs and .fs, .vp and .fp). Halves with one name are linked, and so are two
halves given alone. A missing half gets OpenGL's fixed-function stage.`,
		Example: `  qcmod shader glprogs/*
  qcmod shader water.vert murky.frag -o translated.wgsl
  qcmod shader heathaze.vfp -o -`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			pairs, err := files.Read(args...)
			if len(args) == 2 && len(pairs) == 2 && pairs[0].Join(pairs[1]) {
				pairs = pairs[:1]
			}
			if output != "" && err == nil {
				return writeShader(cmd.OutOrStdout(), pairs, args, output)
			}
			if err != nil {
				cmd.PrintErrln(err)
			}
			failed := err != nil
			for _, pair := range pairs {
				program, err := pair.Translate()
				if err != nil {
					cmd.PrintErrln(err)
					failed = true
				} else if _, err := io.WriteString(cmd.OutOrStdout(), describeShader(pair, program)); err != nil {
					return err
				}
			}
			if failed {
				return errors.New("not every program is valid")
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the one program's WGSL to `FILE`, or with - to standard output")
	return cmd
}

func describeShader(pair files.Pair, p *shader.Program) string {
	var params, textures, attributes []string
	for _, param := range p.Params {
		if param.HasDefault {
			param.Name += " (optional)"
		}
		params = append(params, param.Name)
	}
	for _, t := range p.Textures {
		if t.Cube {
			t.Name += " (cube)"
		}
		textures = append(textures, t.Name)
	}
	for _, a := range p.Attributes {
		attributes = append(attributes, fmt.Sprintf("%s (%s)", a.Name, a.Input))
	}
	for _, u := range p.Uniforms {
		if kind, ok := map[shader.Kind]string{shader.FromEnv: "env", shader.FromLocal: "local"}[u.Kind]; ok {
			params = append(params, fmt.Sprintf("%s %s[%d]", u.Stage, kind, u.Index))
		}
	}
	text := fmt.Sprintf("%s: valid %s\n", pair.Name, p.Language)
	for i, names := range [][]string{params, textures, attributes} {
		if len(names) > 0 {
			text += fmt.Sprintf("  %s: %s\n", []string{"parameters", "textures", "attributes"}[i], strings.Join(names, ", "))
		}
	}
	return text
}

func writeShader(stdout io.Writer, pairs []files.Pair, sources []string, output string) error {
	if len(pairs) != 1 {
		return fmt.Errorf("the files hold %d programs, and -o writes one", len(pairs))
	}
	if existing, err := os.Stat(output); err == nil {
		for _, name := range sources {
			if source, err := os.Stat(name); err == nil && os.SameFile(source, existing) {
				return fmt.Errorf("%s: is a source; name another file to write", output)
			}
		}
	}
	program, err := pairs[0].Translate()
	if err != nil {
		return err
	}
	module, err := program.Module(shader.PlainHost())
	if err != nil {
		return err
	}
	if output == "-" {
		_, err = io.WriteString(stdout, module)
		return err
	}
	return atomicfile.Write(output, []byte(module))
}
