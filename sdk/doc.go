// Package sdk makes a program of a game: the same engine as cmd/temblor, with
// the game's name, data and Go code inside.
//
//	//go:embed all:data
//	var files embed.FS
//
//	func main() {
//		data, _ := fs.Sub(files, "data")
//		if err := sdk.Run(sdk.Config{Name: "My Game", Data: data}); err != nil {
//			log.Fatal(err)
//		}
//	}
//
// "qcmod init" writes such a program. Its rules are written with sdk/quake and
// tested with sdk/sim; docs/modding.md shows how.
package sdk
