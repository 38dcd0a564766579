// Package logic is the least game that qcmod can be asked to build.
package logic

import "github.com/temblor-engine/temblor/sdk/quake"

func init() { quake.Export("heal", heal) }

func heal() {
	quake.Self.Health += 25
}
