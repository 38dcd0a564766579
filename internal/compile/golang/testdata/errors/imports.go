package main

import (
	"math"
	"strings"
)

//quake:builtin 62
func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func shout(s string) string { return strings.ToUpper(s) } // want 38: no package strings

func wrong() int { return "one" } // want 27: cannot use "one"
