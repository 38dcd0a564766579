// Package temblor holds only the tests that concern the whole tree. The engine
// is in cmd/temblor, and docs/architecture.md is the way into the code.
package temblor
