package libclang

import (
	"slices"
	"unsafe"
)

// Inclusion is one entry of the preprocessor into a file.
type Inclusion struct {
	File File
	// Stack has the includes that led there, the innermost first.
	Stack []Location
}

type rangeList struct {
	count  uint32
	ranges *sourceRange
}

var (
	getInclusions    func(unit, visitor, data uintptr)
	getSkippedRanges func(unit uintptr) *rangeList
	getIncludedFile  func(Cursor) File
	disposeRangeList func(*rangeList)

	inclusions []Inclusion
)

var preprocessorSymbols = symbols{
	"getInclusions": &getInclusions, "getAllSkippedRanges": &getSkippedRanges, "disposeSourceRangeList": &disposeRangeList,
	"getIncludedFile": &getIncludedFile,
}

func collectInclusion(f File, stack *Location, depth uint32, _ uintptr) uintptr {
	inclusions = append(inclusions, Inclusion{f, slices.Clone(unsafe.Slice(stack, depth))})
	return 0
}

// Inclusions lists the entries into files, in order. It leaves out most of those in a
// precompiled header.
func (u *Unit) Inclusions() []Inclusion {
	getInclusions(u.handle, inclusionVisitor, 0)
	all := inclusions
	inclusions = nil
	return all
}

var includeDirectives = newFilter(func(k CursorKind) bool { return k == InclusionDirective }, collect|visitContinue, visitContinue)

// Included gives the file of each include, even one that a guard made needless. The unit must
// have been parsed with RecordsConditions.
func (u *Unit) Included() (files []File) {
	for _, directive := range u.Cursor().Select(includeDirectives) {
		files = append(files, getIncludedFile(directive))
	}
	return files
}

// Skipped lists the start and the end of each stretch that a condition left out. The unit must
// have been parsed with RecordsConditions.
func (u *Unit) Skipped() (stretches [][2]Location) {
	list := getSkippedRanges(u.handle)
	defer disposeRangeList(list)
	for _, r := range unsafe.Slice(list.ranges, list.count) {
		stretches = append(stretches, [2]Location{getRangeStart(r), getRangeEnd(r)})
	}
	return stretches
}
