package arena

import "github.com/temblor-engine/temblor/internal/sandbox"

// The parts of a scene are the sandbox's.
type (
	Box   = sandbox.Box
	Thing = sandbox.Thing
)

// These make them.
var Point, Brush, Block, WorldKeys = sandbox.Point, sandbox.Brush, sandbox.Block, sandbox.WorldKeys
