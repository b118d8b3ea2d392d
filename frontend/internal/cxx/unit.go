// Package cxx reads libclang's cursors as C++ means them: places, names, classes,
// attributes and tokens. It works around what libclang shows badly or slowly, and
// decides nothing about device code.
package cxx

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Options says what a Unit cannot learn from clang.
type Options struct {
	// Library lists the folders whose files are the SYCL implementation's own.
	Library []string
	// Text gives the text that clang read for a file, or nil. It may itself be nil.
	Text func(path string) []byte
	// Marks are those of the PCH in use.
	Marks []Mark
}

// Unit keeps what has been asked about a translation unit.
type Unit struct {
	// Top lists the unit's declarations, and every function that it instantiated.
	// New leaves out what a PCH holds; package extract adds what it needs of that.
	Top []libclang.Cursor
	// Expansions has an entry for each of the user's places that was asked for and
	// is in a macro.
	Expansions []frontend.Expansion

	tu       *libclang.Unit
	options  Options
	mainFile libclang.File
	files    map[libclang.File]*File
	texts    map[libclang.File][]byte
	places   map[uint32]frontend.Place
	expanded map[frontend.Expansion]bool
	scopes   map[uintptr]frontend.Scope
	classes  map[uintptr]*Class
	marks    map[string][]Mark
}

// New wraps a unit that parsed without errors.
func New(tu *libclang.Unit, options Options) *Unit {
	u := &Unit{
		Top: tu.Declarations(), tu: tu, options: options, mainFile: tu.MainFile(),
		files: map[libclang.File]*File{}, texts: map[libclang.File][]byte{},
		places: map[uint32]frontend.Place{}, expanded: map[frontend.Expansion]bool{},
		scopes: map[uintptr]frontend.Scope{}, classes: map[uintptr]*Class{},
	}
	u.readMarks()
	return u
}
