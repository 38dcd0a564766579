package dap

import (
	"errors"
	"io"
	"net"
	"testing"
	"time"

	godap "github.com/google/go-dap"

	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// Limits: dap.MaxWaiting.
func TestOneConnectionTooManyIsClosed(t *testing.T) {
	server := NewServer(new(debug.Debugger), nil, func(string) {})
	if err := server.Listen("0"); err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	var last net.Conn
	for range MaxWaiting + 1 {
		conn, err := net.Dial("tcp", server.Address())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		last = conn
	}
	_ = last.SetReadDeadline(time.Now().Add(greetTime / 2)) // if that fails, so will the read
	if _, err := last.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("reading the last gives %v", err)
	}
}

// Limits: dap.maxInstructions.
func TestTooLongADisassemblyIsRefused(t *testing.T) {
	_, err := (&session{Debugger: new(debug.Debugger)}).disassemble(godap.DisassembleArguments{MemoryReference: "1", InstructionCount: 1<<16 + 1})
	testenv.WantError(t, err, "at most 65536 statements")
}
