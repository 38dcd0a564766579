// Package opengl calls the system's OpenGL, with no cgo and no display, for
// tests and benchmarks that hold our pictures against it. It works on Linux only.
package opengl
