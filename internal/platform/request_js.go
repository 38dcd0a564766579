package platform

import (
	"errors"
	"syscall/js"
)

// maxRequests is how many may wait for the end of a frame.
const maxRequests = 256

// A Request is something that the page's script has asked of the engine.
type Request struct {
	Name     string
	Argument []byte // JSON
	answer   js.Value
}

// Answer ends the request, with JSON or an error.
func (r Request) Answer(result []byte, err error) {
	if err != nil {
		r.answer.Invoke(nil, err.Error())
	} else {
		r.answer.Invoke(string(result), nil)
	}
}

// Serve tells the page that the engine is running, and returns the requests that it then makes.
func (w *Window) Serve() <-chan Request {
	requests := make(chan Request, maxRequests)
	w.native.page.Call("started", js.FuncOf(func(_ js.Value, a []js.Value) any {
		r := Request{a[0].String(), []byte(a[1].String()), a[2]}
		select {
		case requests <- r:
		default:
			r.Answer(nil, errors.New("too many requests are waiting for the next frame"))
		}
		return nil
	}))
	return requests
}
