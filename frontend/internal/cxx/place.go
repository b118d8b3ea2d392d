package cxx

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// File says whose a file is. A system header is neither the library's nor the user's.
type File struct {
	Path          string
	Library, User bool
}

// FileAt describes the file of p, which was resolved from l.
func (u *Unit) FileAt(l libclang.Location, p libclang.Position) *File {
	if file := u.files[p.File]; file != nil {
		return file
	}
	file := &File{}
	if p.File != 0 {
		file.Path = p.File.Path()
		file.Library = u.inLibrary(file.Path)
		file.User = !file.Library && !l.InSystemHeader()
	}
	u.files[p.File] = file
	return file
}

func (u *Unit) inLibrary(path string) bool {
	return slices.ContainsFunc(u.options.Library, func(dir string) bool { return strings.HasPrefix(path, dir+"/") })
}

// FileOf describes the file in which a cursor is written.
func (u *Unit) FileOf(c libclang.Cursor) *File {
	l := c.Location()
	return u.FileAt(l, l.WrittenOffset())
}

// InMainFile reports whether a cursor is written in the source file itself.
func (u *Unit) InMainFile(c libclang.Cursor) bool {
	return c.Location().WrittenOffset().File == u.mainFile
}

// Place is where a cursor's name is written, or where the macro that holds it is used.
func (u *Unit) Place(c libclang.Cursor) frontend.Place {
	l := c.Location()
	place, known := u.places[l.ID()]
	if !known {
		p := l.Written()
		file := u.FileAt(l, p)
		place = frontend.Place{File: file.Path, Line: p.Line, Column: p.Column, User: file.User}
		u.places[l.ID()] = place
		if place.User && l.InMacro() {
			u.noteExpansion(place, l, p)
		}
	}
	return place
}

func (u *Unit) noteExpansion(place frontend.Place, l libclang.Location, written libclang.Position) {
	p := l.Spelled()
	if p.File == 0 || p == written {
		return
	}
	e := frontend.Expansion{Place: place, Spelled: frontend.Place{File: p.File.Path(), Line: p.Line, Column: p.Column}}
	if !u.expanded[e] && !u.inLibrary(e.Spelled.File) {
		u.expanded[e] = true
		u.Expansions = append(u.Expansions, e)
	}
}

// Range is a cursor's text. It is zero unless that lies in one file.
func Range(c libclang.Cursor) frontend.Range {
	from, to := c.Extent()
	start, end := from.Written(), to.Written()
	if start.File != end.File || end.Offset < start.Offset {
		return frontend.Range{}
	}
	return frontend.Range{Line: int32(start.Line), Column: int32(start.Column), EndLine: int32(end.Line), EndColumn: int32(end.Column)}
}
