package platform

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// The text is tried as a record, and as a folder's name within one. No folder is looked at.
func FuzzStoresRecords(f *testing.F) {
	f.Add("\"libraryfolders\"\r\n{\r\n\t\"0\"\r\n\t{\r\n\t\t\"path\"\t\t\"D:\\\\Steam \\\"2\\\"\"\r\n\t}\r\n\t\"1\"\t\t\"/old disk\"\r\n}\r\n")
	f.Add(`{"InstallationList": [{"AppName": "other"}, {"AppName": "` + epicAppName + `", "InstallLocation": "C:\\Quake"}]}`)
	f.Add("\ufeff" + `{"AppName": "` + epicAppName + `", "InstallLocation": "/Qu\u00e4ke"}`)
	escaper := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	f.Fuzz(func(t *testing.T, text string) {
		names := slices.Concat([]string{text}, steamValues([]byte(text), steamLibraryKeys), epicLocations([]byte(text)))
		var steam []byte
		var epic struct{ InstallationList []map[string]string }
		for _, name := range names {
			steam = append(steam, "\t\"label\"\t\t\"other\"\r\n\t\"path\"\t\t\""+escaper.Replace(name)+"\"\r\n"...)
			for _, app := range []string{"other", epicAppName} {
				epic.InstallationList = append(epic.InstallationList, map[string]string{"AppName": app, "InstallLocation": name})
			}
		}
		if got := steamValues(steam, steamLibraryKeys); !slices.Equal(got, names) {
			t.Errorf("%q came back from Steam's record as %q", names, got)
		}
		record, err := json.Marshal(epic)
		if got := epicLocations(record); err != nil || utf8.ValidString(text) && !slices.Equal(got, names) {
			t.Errorf("%q came back from Epic's record as %q: %v", names, got, err)
		}
	})
}
