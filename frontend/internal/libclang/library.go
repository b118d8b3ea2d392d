// Package libclang binds the part of libclang's C API that the front end needs.
// It is the only package that loads C code, and it needs no cgo.
//
// The library is process-wide, and the package is not safe for concurrent use.
package libclang

import (
	"fmt"
	"os"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// cxString is a string that libclang owns. Opaque slots are uintptr here and
// elsewhere, because some hold small integers that the collector must not see.
type cxString struct {
	data  uintptr
	flags uint32
	_     uint32
}

var (
	loadedPath string
	// mallocTrim is the address of glibc's function, or zero.
	mallocTrim atomic.Uintptr

	getCString      func(cxString) *byte
	disposeString   func(cxString)
	getClangVersion func() cxString
)

func (s cxString) take() string {
	defer disposeString(s)
	return unix.BytePtrToString(getCString(s))
}

// symbols maps C names, without their "clang_" prefix, to function variables.
type symbols map[string]any

// Load opens the library at path. A process can load only one.
func Load(path string) error {
	if loadedPath == path {
		return nil
	}
	if loadedPath != "" {
		return fmt.Errorf("cannot load %s: %s is already loaded", path, loadedPath)
	}
	handle, err := purego.Dlopen(path, purego.RTLD_LAZY|purego.RTLD_LOCAL)
	if err != nil {
		return fmt.Errorf("cannot load libclang: %w", err)
	}
	basics := symbols{"getCString": &getCString, "disposeString": &disposeString, "getClangVersion": &getClangVersion}
	for _, group := range []symbols{basics, unitSymbols, locationSymbols, cursorSymbols, typeSymbols, preprocessorSymbols} {
		for name, function := range group {
			address, err := purego.Dlsym(handle, "clang_"+name)
			if err != nil {
				return fmt.Errorf("%s is not libclang 22 or newer: it lacks part of the C API", path)
			}
			if !bindDirectly(function, address) {
				purego.RegisterFunc(function, address)
			}
		}
	}
	if err := keepSignalHandlers(handle); err != nil {
		return err
	}
	if address, err := purego.Dlsym(handle, "malloc_trim"); err == nil {
		mallocTrim.Store(address)
	}
	createCallbacks()
	if err := prove(); err != nil {
		return fmt.Errorf("%s cannot be used: %s lays out its syntax tree in a way that syclcheck does not know (%w)", path, Version(), err)
	}
	loadedPath = path
	return nil
}

// keepSignalHandlers stops libclang from replacing the Go runtime's handlers.
// Without cgo, os.Setenv does not reach the C library's environment.
func keepSignalHandlers(handle uintptr) error {
	const variable = "LIBCLANG_DISABLE_CRASH_RECOVERY"
	address, err := purego.Dlsym(handle, "setenv")
	if err != nil {
		return os.Setenv(variable, "1")
	}
	var setenv func(name, value string, overwrite int32) int32
	purego.RegisterFunc(&setenv, address)
	if setenv(variable, "1", 1) != 0 {
		return fmt.Errorf("cannot set %s", variable)
	}
	return nil
}

// ReleaseMemory gives the system what libclang has freed, which the C library would keep for
// the next parse. Unlike the rest of the package, it may be called at any time.
func ReleaseMemory() {
	if address := mallocTrim.Load(); address != 0 {
		purego.SyscallN(address, 0)
	}
}

// Version is the loaded library's own description.
func Version() string { return getClangVersion().take() }

// cString returns a NUL-terminated copy of s.
func cString(s string) *byte { return unsafe.SliceData(append([]byte(s), 0)) }
