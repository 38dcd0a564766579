// Package logic is the rules of Quake, in QuakeGo.
package logic
