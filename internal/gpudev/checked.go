//go:build !js

package gpudev

// Checked runs create, and returns any error that the device found in what it
// made but that the calls themselves could not return. Only a browser has such errors.
func (d *Device) Checked(create func()) error {
	create()
	return nil
}
