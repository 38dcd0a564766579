package protocol

import "github.com/temblor-engine/temblor/internal/testenv"

func init() { testenv.SeedProperties() }
