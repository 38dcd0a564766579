package main

import "github.com/temblor-engine/temblor/sdk/quake"

var calls int

func next() int { calls++; return calls }

func digits(a, b, c int) int { return 100*a + 10*b + c }

func eleven(a, b, c, d, e, f, g, h, i int, v quake.Vec3, s string) (string, quake.Vec3, int) {
	if a > 0 {
		s, v, i = eleven(a-1, b, c, d, e, f, g, h, i+1, v.Scale(2), s)
	}
	return s, v, i + a
}

func fibonacci(n int) int {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func three() (int, int, int) { return 3, 2, 1 }

func init() { quake.Export("calls", testCalls) }

func testCalls() {
	out := quake.ToAll
	out.Long(digits(next(), digits(0, 0, next()), next())) // want 123
	out.Long(digits(three()))                              // want 321
	out.Long(fibonacci(10))                                // want 55
	s, v, n := eleven(2, 0, 0, 0, 0, 0, 0, 0, 0, quake.V(1, 2, 3), "s")
	out.String(s) // want "s"
	out.Point(v)  // want 4; 8; 12
	out.Long(n)   // want 5
	if calls < 0 && next() > 0 || calls > 0 || next() > 0 {
		out.Long(calls) // want 3
	}
	write, add := quake.Dest.Long, quake.Vec3.Add
	write(out, int(add(v, v).Z)) // want 24
	panic("the end")             // want panic
}
