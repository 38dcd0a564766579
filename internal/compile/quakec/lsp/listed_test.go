package lsp

import (
	"fmt"
	"path/filepath"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// Limits: lsp.maxListed.
func TestALongListIsCutAndSaysSo(t *testing.T) {
	text := "\n"
	for i := range 600 {
		text += fmt.Sprintf("float a%d;\n", i)
	}
	w := newWorkspace(nil)
	file := protocol.TextDocumentIdentifier{URI: w.uriOf(filepath.Join(t.TempDir(), "a.qc"))}
	w.edit(file.URI, text, 1)
	list, _ := w.completion(protocol.TextDocumentPositionParams{TextDocument: file})
	symbols, _ := w.workspaceSymbols(protocol.WorkspaceSymbolParams{})
	if len(list.Items) != 500 || !list.IsIncomplete || len(symbols) != 500 {
		t.Errorf("%d completions (incomplete: %t), and %d symbols", len(list.Items), list.IsIncomplete, len(symbols))
	}
}
