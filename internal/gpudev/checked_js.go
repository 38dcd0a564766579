package gpudev

import (
	"errors"
	"reflect"
	"syscall/js"
)

// Checked runs create, which must not block, and returns any error that the device
// found in what it made. A browser returns an invalid object in place of an
// error, and drops the whole of any frame that uses one.
func (d *Device) Checked(create func()) error {
	// wgpu's own error scopes panic in a browser, and its handle is private.
	field := reflect.ValueOf(d.Device).Elem().FieldByName("browser")
	device := reflect.NewAt(field.Type().Elem(), field.UnsafePointer()).Interface().(interface{ Ref() js.Value }).Ref()

	verdict := make(chan error, 1)
	settled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if args[0].Truthy() {
			verdict <- errors.New(args[0].Get("message").String())
		} else {
			verdict <- nil
		}
		return nil
	})
	defer settled.Release()
	device.Call("pushErrorScope", "validation")
	func() {
		defer func() { device.Call("popErrorScope").Call("then", settled, settled) }()
		create()
	}()
	return <-verdict
}
