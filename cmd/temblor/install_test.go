//go:build !js

package main

import (
	"slices"
	"strings"
	"testing"
)

func TestInstallTakesItsFlagsInAnyPlace(t *testing.T) {
	for _, line := range []string{"install a.zip b.zip -userdir u -game ad", "-userdir u install -game ad a.zip -basedir q b.zip"} {
		args, ok := installCommand(strings.Fields(line))
		if sources, o, err := parseInstall(args); !ok || err != nil || !slices.Equal(sources, []string{"a.zip", "b.zip"}) || o.UserDir != "u" || o.Game != "ad" {
			t.Errorf("%s: %q, %+v, %v", line, sources, o, err)
		}
	}
	for _, line := range []string{"", "-game install", "+map install", "-userdir"} {
		if _, ok := installCommand(strings.Fields(line)); ok {
			t.Errorf("%q installs", line)
		}
	}
}
