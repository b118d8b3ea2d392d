//go:build !amd64

package libclang

// bindDirectly leaves every function to purego: other ABIs return a struct
// through a register that its raw call cannot set.
func bindDirectly(any, uintptr) bool { return false }
