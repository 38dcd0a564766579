package main

import "github.com/temblor-engine/temblor/sdk/quake"

var table = map[string]int{"a": 1} // want 5: no maps; use a switch
var pipe chan int                  // want 5: no channels
var anything any                   // want 5: no interfaces; use a func field
var count *int                     // want 5: only pointers to structs
var huge [1 << 20]float32          // want 5: more than 32768 values
var nothing [9]struct{}            // want 5: hold nothing
var nested struct{ x complex64 }   // want 5: field x: QuakeGo has no complex64

type list[T any] struct{ first T }

var numbers list[int] // want 5: no generic types

func first[T any](x T) T { return x } // want 6: no generic functions

func values(s string, n int, e *quake.Entity) {
	x := 1.5 // want 2: no float64; use float32
	_ = x
	_ = s + "!"         // want 8: cannot join strings
	_ = s < "b"         // want 8: only with == and !=
	_ = len(s)          // want 6: compare it with ""
	_ = s[0]            // want 6: cannot index a string
	_ = s[1:]           // want 6: cannot slice a string
	_ = string(rune(n)) // want 13: cannot make strings
	_ = []byte(s)       // want 13: cannot convert a string to a []byte
	_ = n + 1<<25       // want 10: 33554432 is outside ±16777216
	_ = "a\x00"         // want 6: ends a string
	_ = *e              // want 6: an entity cannot be copied
	_ = make([]int, n)  // want 6: no make
	_ = cap([]int{1})   // want 6: no capacity
	_ = []int{1}[0:1:1] // want 6: no capacity
	_ = []int{n}        // want 6: these elements must be constants; use an array
	_ = &quake.Vec3{}   // want 6: cannot allocate
	_ = &quake.Forward  // want 7: only to the program's package variables
	_ = &e.Origin       // want 9: only to the program's package variables
	println(s)          // want 2: use quake.DebugPrint
	for range s {       // want 12: cannot range over a string
	}
	defer values(s, n, e) // want 2: no defer
	go values(s, n, e)    // want 2: no goroutines
	panic(n)              // want 8: only with a string
}

func shared() {
	names := []bool{true} // want 11: every call would share this []bool
	names[0] = false
}

type tally struct{ n int }

func (t *tally) add() { t.n++ }

var total tally

func receivers() {
	var local tally
	local.add()   // want 2: use this main.tally by value
	_ = total.add // want 6: a method value can hold only an entity
}

var wide [20000]float32

func limits(i int) {
	var deep [5000]int // want 6: make it a package variable
	_ = deep
	_ = wide[i] // want 6: any of 20000 values of type float32, and the limit is 16333
}

var scores [3000]int

func arrays() {
	for i, n := range scores { // want 20: range over the indices alone
		scores[i] = n + 1
	}
	var few [3]int
	_ = few[:] // want 6: use the array itself
}
