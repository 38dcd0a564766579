// Package lsp is a language server for QuakeC
// (https://microsoft.github.io/language-server-protocol/), on the compiler's own front end.
//
// QuakeC has one global scope and order matters, so an edit anywhere can change
// the meaning of anything after it. Rather than track that, each edit is compiled
// twice: at once as a sketch, with the other files' function bodies left out, and
// whole when typing pauses. What the editor is left showing is what a build would say.
package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// MaxMessage is the most bytes in a message, with its header.
const MaxMessage = 64 << 20

// The error codes of JSON-RPC and of the protocol.
const (
	parseError     = -32700
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	notInitialized = -32002
	requestFailed  = -32803
)

type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

type server struct {
	workspace
	out                                io.Writer
	failure                            error // that ends the serving
	initialized, isShutDown, hasExited bool
	published                          map[string]string // by URI, the diagnostics that the client has
}

// Serve talks to one editor until it says exit. Each of defines is a macro, as in a build.
func Serve(in io.Reader, out io.Writer, defines []string) error {
	s := &server{workspace: newWorkspace(defines), out: out, published: map[string]string{}}
	messages, done := make(chan []byte, 256), make(chan struct{})
	defer close(done)
	var readErr error
	go func() {
		defer close(messages)
		limited := &io.LimitedReader{R: in}
		for r := bufio.NewReader(limited); ; {
			limited.N = MaxMessage
			var data []byte
			if data, readErr = readMessage(r); readErr != nil {
				return
			}
			select {
			case messages <- data:
			case <-done:
				return
			}
		}
	}()
	for s.failure == nil && !s.hasExited {
		wholes, stop := s.finishLater()
		select {
		case programs := <-wholes:
			for _, p := range programs {
				s.adopt(p)
			}
		case data, ok := <-messages:
			if stop(); !ok && errors.Is(readErr, io.EOF) {
				return nil
			} else if !ok {
				return fmt.Errorf("a message from the editor is malformed: %w", readErr)
			}
			s.handle(data)
		}
		if stop(); len(messages) == 0 { // keys that came faster than they could be compiled are compiled together
			s.publish()
		}
	}
	return s.failure
}

func readMessage(r *bufio.Reader) ([]byte, error) {
	header, err := textproto.NewReader(r).ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil || length < 0 || length > MaxMessage {
		return nil, fmt.Errorf("its Content-Length is not a number from 0 to %d", MaxMessage)
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(length)))
	if err == nil && len(data) < length {
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

func (s *server) send(members string) {
	data := `{"jsonrpc":"2.0",` + members + "}"
	if _, err := fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(data), data); err != nil {
		s.failure = err
	}
}

func encode[T any](value T) string {
	data, _ := json.Marshal(value) // these types cannot fail
	return string(data)
}

func (s *server) refuse(m message, code int, text string) {
	if m.ID != nil || code == parseError {
		s.send(fmt.Sprintf(`"id":%s,"error":{"code":%d,"message":%s}`, encode(m.ID), code, encode(text)))
	}
}

func answer[P, R any](s *server, m message, do func(P) (R, error)) {
	var params P
	if err := json.Unmarshal(m.Params, &params); err != nil && m.Params != nil {
		s.refuse(m, invalidParams, err.Error())
	} else if result, err := do(params); err != nil {
		s.refuse(m, requestFailed, err.Error())
	} else if m.ID != nil {
		s.send(fmt.Sprintf(`"id":%s,"result":%s`, m.ID, encode(result)))
	}
}

// hear is answer for a notification.
func hear[P any](s *server, m message, do func(P)) {
	answer(s, m, func(params P) (*struct{}, error) { do(params); return nil, nil })
}

func (s *server) handle(data []byte) {
	var m message
	switch err := json.Unmarshal(data, &m); {
	case err != nil:
		s.refuse(m, parseError, err.Error())
	case m.Method == "exit":
		if s.hasExited = true; !s.isShutDown {
			s.failure = errors.New("the editor said exit without shutdown")
		}
	case m.Method == "": // an answer, though nothing is ever asked
	case s.isShutDown:
		s.refuse(m, invalidRequest, "the server has been shut down")
	case m.Method == "initialize":
		answer(s, m, s.initialize)
	case !s.initialized:
		s.refuse(m, notInitialized, "initialize must come first")
	default:
		s.dispatch(m)
	}
}

func (s *server) dispatch(m message) {
	switch m.Method {
	case "shutdown":
		hear(s, m, func(json.RawMessage) { s.isShutDown = true })
	case "textDocument/didOpen":
		hear(s, m, func(p protocol.DidOpenTextDocumentParams) {
			s.edit(p.TextDocument.URI, p.TextDocument.Text, p.TextDocument.Version)
		})
	case "textDocument/didChange":
		hear(s, m, func(p changeParams) {
			for _, change := range p.ContentChanges {
				s.edit(p.TextDocument.URI, change.Text, p.TextDocument.Version)
			}
		})
	case "textDocument/didClose":
		hear(s, m, func(p protocol.DidCloseTextDocumentParams) { s.close(p.TextDocument.URI) })
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		hear(s, m, func(json.RawMessage) { s.forget() })
	case "textDocument/definition":
		answer(s, m, s.definition)
	case "textDocument/references":
		answer(s, m, s.references)
	case "textDocument/documentHighlight":
		answer(s, m, s.highlights)
	case "textDocument/hover":
		answer(s, m, s.hover)
	case "textDocument/completion":
		answer(s, m, s.completion)
	case "textDocument/signatureHelp":
		answer(s, m, s.signatureHelp)
	case "textDocument/documentSymbol":
		answer(s, m, s.documentSymbols)
	case "workspace/symbol":
		answer(s, m, s.workspaceSymbols)
	case "textDocument/prepareRename":
		answer(s, m, s.prepareRename)
	case "textDocument/rename":
		answer(s, m, s.rename)
	default:
		s.refuse(m, methodNotFound, m.Method+" is not supported")
	}
}

// changeParams holds whole texts, as the server asks for no other kind of change.
type changeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier
	ContentChanges []struct{ Text string }
}

type initializeParams struct{ InitializationOptions json.RawMessage }

func (s *server) initialize(p initializeParams) (protocol.InitializeResult, error) {
	var options struct{ Defines []string }
	if len(p.InitializationOptions) > 0 && p.InitializationOptions[0] == '{' {
		if err := json.Unmarshal(p.InitializationOptions, &options); err != nil {
			return protocol.InitializeResult{}, fmt.Errorf("initializationOptions: %w", err)
		}
	}
	s.initialized, s.defines = true, append(s.defines, options.Defines...)
	return protocol.InitializeResult{
		ServerInfo: &protocol.InitializeResultServerInfo{Name: "qcmod"},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: true},
			DefinitionProvider: true, ReferencesProvider: true, DocumentHighlightProvider: true, HoverProvider: true,
			DocumentSymbolProvider: true, WorkspaceSymbolProvider: true, RenameProvider: protocol.RenameOptions{PrepareProvider: new(true)},
			CompletionProvider:    &protocol.CompletionOptions{TriggerCharacters: []string{".", "$"}},
			SignatureHelpProvider: &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
		},
	}, nil
}

// publish sends the diagnostics of each file for which they, or the text that they are about, have changed.
func (s *server) publish() {
	if !s.hasNews {
		return
	}
	s.hasNews = false
	found := s.diagnostics()
	for uri := range s.published {
		found[uri] = append([]protocol.Diagnostic{}, found[uri]...)
	}
	for uri, list := range found {
		params := protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: list}
		doc := s.documents[keyOf(pathOf(uri))]
		if doc != nil {
			params.Version = new(protocol.UInteger(doc.version))
		}
		if text := encode(params); text != s.published[uri] {
			s.send(`"method":"textDocument/publishDiagnostics","params":` + text)
			s.published[uri] = text
		}
		if doc == nil && len(list) == 0 {
			delete(s.published, uri)
		}
	}
}
