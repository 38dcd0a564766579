package server_test

import "github.com/temblor-engine/temblor/internal/testenv"

func init() { testenv.SeedProperties() }
