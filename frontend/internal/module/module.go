// Package module lets sources share the work of sycl.hpp although each has code of its own before it.
//
// A precompiled header (PCH) must come first in a source. A Clang module need not: each header that
// sycl.hpp leads to is a submodule, which clang hides until the source includes that header. So the
// source's code sees nothing too early. Check makes sure of the rest: that the code has not missed
// a macro, and that it would make no difference to the headers, which were read without it.
package module

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

const (
	name        = "syclcheck"
	dir         = toolchain.VirtualDir + "/module"
	mapFile     = dir + "/module.modulemap"
	preludeFile = dir + "/prelude.h"
	wholeFile   = dir + "/whole.h"
	wrapperDir  = toolchain.VirtualDir + "/boundary"

	// Umbrella is the text that the module is made of, after the preludes.
	Umbrella = "#include <sycl/sycl.hpp>\n"
	// Wrapper is read in place of sycl.hpp, and marks where the source includes that.
	Wrapper = wrapperDir + "/sycl/sycl.hpp"
	// Opening stands for the preludes.
	Opening = "#pragma clang module import " + name + ".prelude\n"
	// FileName is that of the module, in the folder that Build is given.
	FileName = name + ".pcm"

	marker      = "__syclcheck_boundary"
	wrapperText = "#pragma once\nstruct " + marker + " { static void function(); int field; };\n#include_next <sycl/sycl.hpp>\n"
)

// flags turn Clang's modules on. With those of C++20, a header would not see the ones before it.
var flags = []string{"-fmodules", "-fno-implicit-module-maps", "-Xclang", "-fno-cxx-modules"}

// Preprocess makes an input that includes the preludes and the Umbrella one that only preprocesses
// them, which takes a tenth of the time. That shows which files the module will hold.
func Preprocess(in *libclang.Input) {
	// A module could not number __COUNTER__ on from the source's code.
	in.Overlay[in.File] = "void skipped() {\n" + in.Overlay[in.File] + "}\n#if __COUNTER__\n#error the headers use __COUNTER__\n#endif\n"
	in.Args = slices.Concat(in.Args, flags, []string{"-fno-implicit-modules"})
	in.SkipBodies, in.RecordsConditions, in.ForSaving = true, true, false
}

// Heeded gives the text of each file of a preprocessed unit, without the comments and the
// branches that it skipped. A macro or a header that only those name makes no difference.
func Heeded(tu *libclang.Unit) map[string][]byte {
	times, skipped := map[libclang.File]int{}, map[libclang.File][][2]int{}
	for _, entry := range tu.Inclusions() {
		times[entry.File]++
	}
	for _, stretch := range tu.Skipped() {
		if from := stretch[0].WrittenOffset(); times[from.File] == 1 {
			skipped[from.File] = append(skipped[from.File], [2]int{from.Offset, stretch[1].WrittenOffset().Offset})
		}
	}
	texts := map[string][]byte{}
	for file := range times {
		texts[file.Name()] = scan.Without(tu.Contents(file), skipped[file])
	}
	return texts
}

// Names has the hashes of some names, in order.
type Names []uint64

func namesOf(names []string) (hashes Names) {
	for _, name := range names {
		hashes = append(hashes, xxh3.HashString(name))
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func (n Names) has(name string) bool {
	_, found := slices.BinarySearch(n, xxh3.HashString(name))
	return found
}

// Outline is what preprocessing shows of a module.
type Outline struct {
	// Submodules is the part of the module map that lists the headers.
	Submodules string
	// Macros are those that the headers define, and Guards those that keep a submodule from being read again.
	Macros, Guards Names
}

// OutlineOf takes a preprocessed unit with its Heeded texts.
func OutlineOf(tu *libclang.Unit, heeded map[string][]byte) *Outline {
	var submodules strings.Builder
	var macros, guards []string
	entries, entered, included := tu.Inclusions(), map[libclang.File]int{}, map[libclang.File]int{}
	for _, entry := range entries {
		entered[entry.File]++
	}
	for _, file := range tu.Included() {
		included[file]++
	}
	for i, entry := range entries {
		path, times := entry.File.Name(), entered[entry.File]
		if entered[entry.File] = 0; times == 0 || strings.HasPrefix(path, toolchain.VirtualDir) {
			continue
		}
		for _, d := range scan.Directives(heeded[path]) {
			if d.Name == "define" {
				macros = append(macros, scan.MacroName(d.Rest))
			}
		}
		// Any other header counts as a part of the first that includes it, so the rest would not show it.
		if wasPassedOver := times == 1 && included[entry.File] > 1; !wasPassedOver && !scan.IsReadOnce(tu.Contents(entry.File)) {
			continue
		}
		guards = append(guards, scan.Guard(heeded[path]))
		attributes := ""
		if strings.HasSuffix(path, ".h") && !toolchain.IsCXXLibrary(path) {
			attributes = "[extern_c]" // It may be included within extern "C".
		}
		fmt.Fprintf(&submodules, "explicit module header%d %s { header %q export * }\n", i, attributes, path)
	}
	return &Outline{submodules.String(), namesOf(macros), namesOf(guards)}
}

var lookups = libclang.AtAnyDepth(libclang.OverloadedDeclRef)

// Globals gives Module.Globals, from the unit that built the module.
func Globals(tu *libclang.Unit) Names {
	var names []string
	for c := range inGlobalScope(tu.Declarations()) {
		if outermostScope(c) == c {
			names = append(names, c.Spelling())
		}
	}
	// A template may call a function that it leaves for its arguments to bring.
	for _, lookup := range tu.Cursor().Select(lookups) {
		if lookup.Candidates() == 0 {
			names = append(names, lookup.Spelling())
		}
	}
	return namesOf(names)
}

// Build makes the input one whose parse leaves the module in a folder.
func Build(in *libclang.Input, preludes []string, submodules, folder string) {
	in.Overlay[preludeFile] = "#pragma once\n#include \"" + strings.Join(preludes, "\"\n#include \"") + "\"\n"
	in.Overlay[wholeFile] = "#include \"" + preludeFile + "\"\n" + Umbrella
	// The first two read all the rest, in the usual order.
	in.Overlay[mapFile] = fmt.Sprintf("module %s [system] {\nexplicit module prelude { header %q export * }\nexplicit module whole { header %q export * }\n%s}\n",
		name, preludeFile, wholeFile, submodules)
	in.Overlay[in.File], in.ListsImported = Opening, true
	in.Args = slices.Concat(in.Args, flags, []string{
		"-fmodule-map-file=" + mapFile, "-fmodules-cache-path=" + folder, "-Xclang", "-fdisable-module-hash", "-Xclang", "-fno-modules-global-index",
	})
}

// Module is one that has been built.
type Module struct {
	Path string
	// Words are those of its headers.
	Words scan.Vocabulary
	// Globals are the names that they may look up in the global namespace.
	Globals Names
	*Outline
}

// Use makes the input one that imports each of the module's headers where it is included.
func (m *Module) Use(in *libclang.Input) {
	in.Overlay[Wrapper] = wrapperText
	in.Args = slices.Concat([]string{"-isystem", wrapperDir}, in.Args, flags, []string{
		"-fno-implicit-modules", "-fmodule-file=" + m.Path, "-Werror=module-import-in-extern-c",
	})
}
