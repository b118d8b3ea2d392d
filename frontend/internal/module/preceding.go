package module

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// preceding is the text that comes before sycl.hpp.
type preceding struct {
	files   []libclang.File
	trusted map[libclang.File]bool
	// directives has those of each file that the preprocessor acted on, and the conditions that it may have tested.
	directives    map[libclang.File][]scan.Directive
	endsAtWrapper bool
	// ends has, for each time that a file was entered, the offset up to which it had been read.
	ends map[libclang.File][]int
	// skipped has the stretches within those that a condition left out.
	skipped map[libclang.File][][2]int
}

// precedingText takes the ID of a location in the Wrapper. Clang numbers the text of each
// entry into a file after that of all earlier ones.
func precedingText(tu *libclang.Unit, boundary uint32, trust Trust) preceding {
	entries, endsAtWrapper := tu.Inclusions(), false
	// These give the offset at which each entry that is still open leads to sycl.hpp.
	openByInclude, openByStart := map[uint32]int{}, map[uint32]int{}
	if i := slices.IndexFunc(entries, func(e libclang.Inclusion) bool { return e.File.Name() == Wrapper }); i >= 0 {
		for depth, include := range entries[i].Stack {
			offset := include.WrittenOffset().Offset
			openByInclude[innermost(entries[i].Stack[depth+1:])], openByStart[include.ID()-uint32(offset)] = offset, offset
		}
		entries, endsAtWrapper = entries[:i], true
	}
	p := preceding{endsAtWrapper: endsAtWrapper, directives: map[libclang.File][]scan.Directive{},
		trusted: map[libclang.File]bool{}, ends: map[libclang.File][]int{}, skipped: map[libclang.File][][2]int{}}
	for _, e := range entries {
		p.trusted[e.File] = e.File != tu.MainFile() && trust(e.File.Name(), len(e.Stack) > 0 && p.trusted[e.Stack[0].WrittenOffset().File])
		end, isOpen := openByInclude[innermost(e.Stack)]
		if !isOpen {
			end = len(tu.Contents(e.File))
		}
		if p.ends[e.File] == nil {
			p.files = append(p.files, e.File)
		}
		p.ends[e.File] = append(p.ends[e.File], end)
	}
	for _, stretch := range tu.Skipped() {
		if stretch[0].ID() > boundary {
			continue
		}
		from := stretch[0].WrittenOffset()
		if end, isOpen := openByStart[stretch[0].ID()-uint32(from.Offset)]; !isOpen || from.Offset < end {
			p.skipped[from.File] = append(p.skipped[from.File], [2]int{from.Offset, stretch[1].WrittenOffset().Offset})
		}
	}
	for _, file := range p.files {
		p.directives[file] = slices.DeleteFunc(scan.Directives(tu.Contents(file)), func(d scan.Directive) bool {
			return !p.isRead(file, d.Start) && (!d.IsCondition() || d.Start >= slices.Max(p.ends[file]))
		})
	}
	return p
}

// innermost identifies an entry into a file by the includes that led there. The source has none.
func innermost(stack []libclang.Location) uint32 {
	if len(stack) == 0 {
		return 0
	}
	return stack[0].ID()
}

// isRead reports whether the preprocessor acted on what a file has at an offset.
func (p preceding) isRead(file libclang.File, offset int) bool {
	times := 0
	for _, end := range p.ends[file] {
		if offset < end {
			times++
		}
	}
	for _, stretch := range p.skipped[file] {
		if stretch[0] <= offset && offset < stretch[1] {
			times--
		}
	}
	return times > 0
}
