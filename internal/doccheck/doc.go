// Package doccheck is a test that README.md and the pages under docs name only what exists.
//
// It follows every relative link, and looks up what is written as code: a path in
// the tree, a Go symbol in its package or type, a flag in its program, a cvar in a
// running engine, and any other name among the words of the source. A table's row
// that starts with a link to a source file may name only what that file has.
//
// Another test keeps each number in docs/limits.md equal to the constant beside it.
//
// Names that belong to someone else, or to an example, are listed in testdata/foreign.txt.
package doccheck
