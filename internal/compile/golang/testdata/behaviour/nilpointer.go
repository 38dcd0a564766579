package main

import "github.com/temblor-engine/temblor/sdk/quake"

type link struct {
	n    int
	next *link
}

var list = &link{1, &link{2, nil}}

func init() {
	quake.Export("nilpointer", func() {
		for l := list; ; l = l.next {
			quake.ToAll.Long(l.n) // want 1; 2; panic
		}
	})
}
