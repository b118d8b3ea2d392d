// Package pch makes a precompiled header quicker to use.
//
// In SYCL device mode, clang lists in the header every function that it holds,
// and loads them all at the end of each file, to look for deferred diagnostics.
// Those are warnings and errors about code generation for the device, which the
// device rules replace. Loading them is most of the time that a small file
// takes, and no flag turns it off. But clang skips a record whose code it does
// not know, so changing that record's code does.
package pch

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// These are from clang's ASTBitCodes.h, where a number is never given a new meaning.
const (
	astBlock      = 8
	deferredDecls = 64
)

// DropDeferredDiagnostics edits the file in place. If it fails, the file is unchanged.
func DropDeferredDiagnostics(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	data, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Munmap(data) }()
	at, err := findRecord(data, astBlock, deferredDecls)
	if err != nil || at == 0 {
		return err
	}
	// The code is two groups of six bits. This one is worth 512.
	bit := at + 6 + 4
	_, err = file.WriteAt([]byte{data[bit/8] | 1<<(bit%8)}, int64(bit/8))
	return err
}

var errMalformed = errors.New("the precompiled header is not in the expected form")
