package extract

import (
	"regexp"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

type fileInfo struct {
	path          string
	library, user bool
}

// file describes the file of p, which was resolved from l.
func (x *extractor) file(l libclang.Location, p libclang.Position) *fileInfo {
	if info := x.files[p.File]; info != nil {
		return info
	}
	info := &fileInfo{}
	if p.File != 0 {
		info.path = p.File.Path()
		for _, dir := range x.opts.Library {
			info.library = info.library || strings.HasPrefix(info.path, dir+"/")
		}
		info.user = !info.library && !l.InSystemHeader()
	}
	x.files[p.File] = info
	return info
}

// fileOf describes the file in which a cursor is written.
func (x *extractor) fileOf(c libclang.Cursor) *fileInfo {
	l := c.Location()
	return x.file(l, l.WrittenOffset())
}

func (x *extractor) placeAt(l libclang.Location) frontend.Place {
	p := l.Written()
	info := x.file(l, p)
	return frontend.Place{File: info.path, Line: p.Line, Column: p.Column, User: info.user}
}

func (x *extractor) place(c libclang.Cursor) frontend.Place { return x.placeAt(c.Location()) }

// scopeOf lists what encloses a declaration.
func (x *extractor) scopeOf(c libclang.Cursor) frontend.Scope {
	parent := c.Parent()
	if !parent.Valid() || parent.Kind == libclang.TranslationUnit {
		return nil
	}
	if scope, ok := x.scopes[parent.ID()]; ok {
		return scope
	}
	enclosing := frontend.Enclosing{Name: bareName(parent), Kind: frontend.ClassScope}
	switch {
	case parent.Kind == libclang.Namespace && parent.IsInlineNamespace():
		enclosing.Kind = frontend.InlineNamespace
	case parent.Kind == libclang.Namespace:
		enclosing.Kind = frontend.Namespace
	case parent.Kind == libclang.LinkageSpec || parent.Kind == libclang.UnexposedDecl:
		enclosing.Kind = frontend.LinkageScope
	case parent.Kind.IsFunction():
		enclosing.Kind = frontend.FunctionScope
	}
	outer := x.scopeOf(parent)
	scope := append(outer[:len(outer):len(outer)], enclosing)
	x.scopes[parent.ID()] = scope
	return scope
}

// bareName is a declaration's own name, or "" when clang makes one up.
func bareName(c libclang.Cursor) string {
	switch c.Kind {
	case libclang.Constructor:
		return bareName(c.Parent())
	case libclang.Destructor:
		return "~" + bareName(c.Parent())
	case libclang.ConversionFunction:
		return "operator " + spell(c.ResultType())
	}
	name := c.Spelling()
	// A record that only a typedef names is spelled with that name.
	if c.Kind.IsRecord() && (strings.Contains(name, "(") || strings.HasSuffix(c.USR(), "A@"+name)) {
		return ""
	}
	return name
}

var unnamedAt = regexp.MustCompile(` at /(?:[^/:]*/)*`)

// spell prints a type without the folders in "(lambda at ...)", which would tie
// reports and baselines to one checkout.
func spell(t libclang.Type) string {
	spelling := t.Spelling()
	if strings.Contains(spelling, " at /") {
		return unnamedAt.ReplaceAllString(spelling, " at ")
	}
	return spelling
}

func inStd(scope frontend.Scope) bool {
	for _, e := range scope {
		if e.Kind != frontend.LinkageScope {
			return e.Name == "std"
		}
	}
	return false
}
