package libclang

import (
	"os"
	"path/filepath"
	"strings"
	"unsafe"
)

// File is a file that a unit read. Zero is no file.
type File uintptr

// Location is a point in a unit's source, perhaps inside a macro expansion.
type Location struct {
	data [2]uintptr
	raw  uint32
	_    uint32
}

type sourceRange struct {
	data       [2]uintptr
	begin, end uint32
}

// Position is a location resolved to a file. Column and Offset are in bytes.
type Position struct {
	File                 File
	Line, Column, Offset int
}

type resolver func(l Location, file *File, line, column, offset *uint32)

var (
	getFileLocation, getSpellingLocation, getExpansionLocation resolver

	getFileName      func(File) cxString
	getFileContents  func(unit uintptr, f File, size *uint64) *byte
	isInSystemHeader func(Location) int32
	getRangeStart    func(sourceRange) Location
	getRangeEnd      func(sourceRange) Location
)

var locationSymbols = symbols{
	"getFileLocation": &getFileLocation, "getSpellingLocation": &getSpellingLocation,
	"getExpansionLocation": &getExpansionLocation, "getFileName": &getFileName,
	"getFileContents": &getFileContents, "Location_isInSystemHeader": &isInSystemHeader,
	"getRangeStart": &getRangeStart, "getRangeEnd": &getRangeEnd,
}

// resolved would escape to the heap on every call if it were a local.
var resolved struct {
	file                 File
	line, column, offset uint32
}

func (l Location) resolve(with resolver) Position {
	out := &resolved
	with(l, &out.file, &out.line, &out.column, &out.offset)
	return Position{out.file, int(out.line), int(out.column), int(out.offset)}
}

// Written is where a macro's argument is written, or else where the macro is used.
func (l Location) Written() Position { return l.resolve(getFileLocation) }

// WrittenOffset is Written without the line and column, for which clang must
// read the file.
func (l Location) WrittenOffset() Position {
	getFileLocation(l, &resolved.file, nil, nil, &resolved.offset)
	return Position{File: resolved.file, Offset: int(resolved.offset)}
}

// InMacro reports whether the token comes from a macro's definition or argument.
func (l Location) InMacro() bool { return l.raw>>31 != 0 }

// ID identifies the location in its unit.
func (l Location) ID() uint32 { return l.raw }

// Spelled is where the token's characters are, which may be a macro's definition.
func (l Location) Spelled() Position { return l.resolve(getSpellingLocation) }

// Expanded is where the outermost macro is used.
func (l Location) Expanded() Position { return l.resolve(getExpansionLocation) }

// Name is the path by which the file was found.
func (f File) Name() string { return getFileName(f).take() }

// Path is Name made clean.
func (f File) Path() string { return Clean(f.Name()) }

// Clean leaves each ".." to the file system, since what precedes it may be a
// link, as /lib is in clang's own "/lib/gcc/../../include".
func Clean(path string) string {
	last := strings.LastIndex(path, "/../")
	if last < 0 {
		return filepath.Clean(path)
	}
	dir, rest := path[:last+len("/..")], path[last+len("/.."):]
	// The user's own spelling is kept where it leads to the same place.
	actual, err := os.Stat(dir)
	if lexical, missing := os.Stat(filepath.Clean(dir)); err == nil && (missing != nil || !os.SameFile(actual, lexical)) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dir = resolved
		}
	}
	return filepath.Join(dir, rest)
}

// InSystemHeader reports whether the location is in a system header, or in a
// macro that one uses.
func (l Location) InSystemHeader() bool { return isInSystemHeader(l) != 0 }

// Contents is the text that clang read. It dies with the unit. For a file in a
// precompiled header it is slow, since clang then loads every macro expansion.
func (u *Unit) Contents(f File) []byte {
	var size uint64
	text := getFileContents(u.handle, f, &size)
	if text == nil {
		return nil
	}
	return unsafe.Slice(text, size)
}
