package libclang

import (
	"fmt"
	"runtime"
	"sync"
	"unsafe"
)

// Unit is a parsed translation unit. Its cursors die with it.
type Unit struct {
	index, handle uintptr
	// lists holds the memory that SetList has lent to clang.
	lists runtime.Pinner
	// declarations keeps the answer of Declarations.
	declarations []Cursor
}

type unsavedFile struct {
	name, contents *byte
	length         uint64
}

// A disposer may run beside other calls, so it is not bound to the frame that those share.
type disposer func(uintptr)

// closing waits for the units that are being freed.
var closing sync.WaitGroup

var (
	createIndex           func(excludePCH, display int32) uintptr
	disposeIndex          disposer
	parseUnit             func(index uintptr, file string, args **byte, argc int32, unsaved *unsavedFile, count, options uint32, out *uintptr) int32
	disposeUnit           disposer
	saveUnit              func(unit uintptr, path string, options uint32) int32
	getUnitCursor         func(uintptr) Cursor
	getUnitSpelling       func(uintptr) cxString
	getFile               func(unit uintptr, name string) File
	getNumDiagnostics     func(uintptr) uint32
	getDiagnostic         func(uintptr, uint32) uintptr
	disposeDiagnostic     func(uintptr)
	getDiagnosticSeverity func(uintptr) int32
	getDiagnosticSpelling func(uintptr) cxString
	getDiagnosticLocation func(uintptr) Location
	getChildDiagnostics   func(uintptr) uintptr
	getNumInSet           func(uintptr) uint32
	getInSet              func(uintptr, uint32) uintptr
)

var unitSymbols = symbols{
	"createIndex": &createIndex, "disposeIndex": &disposeIndex,
	"parseTranslationUnit2": &parseUnit, "disposeTranslationUnit": &disposeUnit,
	"saveTranslationUnit": &saveUnit, "getTranslationUnitCursor": &getUnitCursor,
	"getTranslationUnitSpelling": &getUnitSpelling, "getFile": &getFile,
	"getNumDiagnostics": &getNumDiagnostics,
	"getDiagnostic":     &getDiagnostic, "disposeDiagnostic": &disposeDiagnostic,
	"getDiagnosticSeverity": &getDiagnosticSeverity, "getDiagnosticSpelling": &getDiagnosticSpelling,
	"getDiagnosticLocation": &getDiagnosticLocation, "getChildDiagnostics": &getChildDiagnostics,
	"getNumDiagnosticsInSet": &getNumInSet, "getDiagnosticInSet": &getInSet,
}

// Input is what to parse.
type Input struct {
	File string
	Args []string
	// Overlay gives the text of files, in place of what the disk has.
	Overlay map[string]string
	// ForSaving parses a header that Save will precompile.
	ForSaving bool
	// SkipBodies leaves out the bodies of functions, unless types or constants need them.
	SkipBodies bool
	// RecordsConditions is needed for Skipped.
	RecordsConditions bool
	// ListsImported makes Declarations list what modules hold, in place of the instantiations.
	ListsImported bool
}

// Parse builds a unit. Errors in the source are its diagnostics; an error here
// means that clang could not start.
func Parse(in Input) (*Unit, error) {
	closing.Wait() // This unit takes over the last one's memory.
	var pinned runtime.Pinner
	defer pinned.Unpin()
	pin := func(s string) *byte {
		p := cString(s)
		pinned.Pin(p)
		return p
	}
	args := make([]*byte, len(in.Args))
	for i, arg := range in.Args {
		args[i] = pin(arg)
	}
	var unsaved []unsavedFile
	for name, text := range in.Overlay {
		unsaved = append(unsaved, unsavedFile{pin(name), pin(text), uint64(len(text))})
	}
	var options uint32
	if in.ForSaving {
		const incomplete, forSerialization = 0x02, 0x10
		options = incomplete | forSerialization
	}
	if in.RecordsConditions {
		const detailedPreprocessingRecord = 0x01
		options |= detailedPreprocessingRecord
	}
	if in.SkipBodies {
		const skipFunctionBodies = 0x40
		options |= skipFunctionBodies
	}
	// Excluding a precompiled header's declarations has a second effect that the
	// front end depends on: the unit's children then include every function
	// that the unit instantiated.
	excludePCH := int32(1)
	if in.ListsImported {
		excludePCH = 0
	}
	u := &Unit{index: createIndex(excludePCH, 0)}
	code := parseUnit(u.index, in.File, unsafe.SliceData(args), int32(len(args)),
		unsafe.SliceData(unsaved), uint32(len(unsaved)), options, &u.handle)
	if code != 0 {
		disposeIndex(u.index)
		return nil, fmt.Errorf("libclang could not start on the file (error code %d)", code)
	}
	return u, nil
}

// Close frees the unit in the background, so that its facts need not wait for that.
func (u *Unit) Close() {
	clear(canonicalTypes)
	closing.Go(func() {
		disposeUnit(u.handle)
		disposeIndex(u.index)
		u.lists.Unpin()
	})
}

// Save writes the unit as a precompiled header.
func (u *Unit) Save(path string) error {
	if code := saveUnit(u.handle, path, 0); code != 0 {
		return fmt.Errorf("libclang could not write %s (error code %d)", path, code)
	}
	return nil
}

// Cursor is the root of the unit.
func (u *Unit) Cursor() Cursor { return getUnitCursor(u.handle) }

// MainFile is the file that was parsed.
func (u *Unit) MainFile() File { return getFile(u.handle, getUnitSpelling(u.handle).take()) }

// Diagnostic is one of clang's messages.
type Diagnostic struct {
	IsError  bool
	Message  string
	Location Location
	Notes    []Diagnostic
}

// Diagnostics lists clang's warnings and errors.
func (u *Unit) Diagnostics() []Diagnostic {
	var all []Diagnostic
	for i := range getNumDiagnostics(u.handle) {
		all = append(all, takeDiagnostic(getDiagnostic(u.handle, i)))
	}
	return all
}

func takeDiagnostic(handle uintptr) Diagnostic {
	const errorSeverity = 3
	defer disposeDiagnostic(handle)
	d := Diagnostic{
		IsError:  getDiagnosticSeverity(handle) >= errorSeverity,
		Message:  getDiagnosticSpelling(handle).take(),
		Location: getDiagnosticLocation(handle),
	}
	if notes := getChildDiagnostics(handle); notes != 0 {
		for i := range getNumInSet(notes) {
			d.Notes = append(d.Notes, takeDiagnostic(getInSet(notes, i)))
		}
	}
	return d
}
