package sdk_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"github.com/temblor-engine/temblor/sdk"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// scratch returns a user directory that the example may throw away.
func scratch() (dir string, remove func()) {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	return dir, func() { _ = os.RemoveAll(dir) }
}

func Example() {
	dir, remove := scratch()
	defer remove()
	config := sdk.Config{
		Name: "Hard Times", Builtin: true, UserDir: dir, Skill: sdk.Hard,
		Data: fstest.MapFS{"autoexec.cfg": {Data: []byte("greet stranger\n")}}, // usually an embed.FS
	}
	err := sdk.Run(config, sdk.Headless(), sdk.Output(io.Discard), sdk.Args("-renderer", "none", "+quit"),
		sdk.Setup(func(e *sdk.Engine) {
			e.AddCvar("greeting", "Welcome", "What greet says.")
			e.AddCommand("greet", "greet NAME: be polite.", func(args []string) {
				greeting, _ := e.Cvar("greeting")
				_, skill := e.Cvar("skill")
				fmt.Printf("%s, %s, to skill %v\n", greeting, strings.Join(args, " "), skill)
			})
		}))
	if err != nil {
		fmt.Println(err)
	}
	// Output: Welcome, stranger, to skill 2
}

func ExampleEngine_Draw3D() {
	dir, remove := scratch()
	defer remove()
	err := sdk.Run(sdk.Config{Builtin: true, UserDir: dir}, sdk.Headless(), sdk.Output(io.Discard),
		sdk.Args("-renderer", "soft", "-width", "320", "-height", "200", "+map", "start"),
		sdk.Setup(func(e *sdk.Engine) {
			drawn := false
			e.Draw3D(func(c *draw3d.Context) {
				if !c.UseGameCamera() { // no level is on the screen
					return
				}
				c.Color(1, 0, 0, 1)
				c.Begin(draw3d.Lines)
				c.Vertex(0, 0, 0)
				c.Vertex(0, 0, 512)
				c.End()
				if !drawn {
					drawn = true
					fmt.Println("a beacon stands at the level's origin")
					e.Exec("quit")
				}
			})
		}))
	if err != nil {
		fmt.Println(err)
	}
	// Output: a beacon stands at the level's origin
}
