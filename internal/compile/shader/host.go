package shader

import _ "embed" // for the WGSL

//go:embed host.wgsl
var hostWGSL string

//go:embed plain.wgsl
var plainWGSL string

// PlainHost returns a host with no bindings of its own, which reads each Input
// from a vertex buffer at location Input-1. Its Code is a pattern for others.
func PlainHost() Host { return Host{Code: plainWGSL} }
