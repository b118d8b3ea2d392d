//go:build !amd64

package libclang

import "github.com/ebitengine/purego"

// bindDirectly leaves every function to purego: other ABIs return a struct
// through a register that its raw call cannot set.
func bindDirectly(any, uintptr) bool { return false }

func newVisitors() (child, member uintptr) {
	return purego.NewCallback(func(c, _ Cursor, _ uintptr) uintptr { return current.take(c) }),
		purego.NewCallback(func(c Cursor, _ uintptr) uintptr { return current.take(c) })
}

// take collects a cursor if the filter says so, and tells libclang how to go on.
func (v *visit) take(c Cursor) uintptr {
	action := v.filter[c.Kind%kindLimit]
	if action&collect != 0 {
		if v.count < len(v.found) {
			v.found[v.count] = c
		}
		v.count++
	}
	return uintptr(action &^ collect)
}
