// Package extract turns a parsed translation unit into facts about its device
// code. It starts from kernels and SYCL_EXTERNAL definitions, and runs a
// worklist of functions to a fixed point.
package extract

import (
	"errors"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Options describes the SYCL implementation that the unit was parsed with.
type Options struct {
	Headers frontend.Headers
	// Library lists the folders whose files are the implementation's own.
	Library []string
	// Entries names the function templates whose instantiations are kernels.
	// With none, kernels are found from the handler's launch functions.
	Entries []string
	// Stubs is set when the library's functions are only declared.
	Stubs bool
	// FPAccuracy is the value of -ffp-accuracy=, such as "high" or "low:sin,cos".
	FPAccuracy string
	// Text gives the text that clang read for a file, or nil. Asking clang is slow
	// for a file in a PCH.
	Text func(path string) []byte
	// Precompiled is the Prefix.Instantiations of the header in use.
	Precompiled []uint64
}

// ErrHiddenByPrefix means that an implicit call may lead to a function that
// only a parse without the precompiled header can find.
var ErrHiddenByPrefix = errors.New("an implicit call's target is inside the precompiled header")

// extractor holds what is shared by all the functions of a unit.
type extractor struct {
	tu   *libclang.Unit
	opts Options
	unit *frontend.Unit

	top       []libclang.Cursor
	files     map[libclang.File]*fileInfo
	texts     map[libclang.File][]byte
	mainFile  libclang.File
	marks     map[libclang.File][]mark
	types     map[uintptr]frontend.TypeID
	classes   map[uintptr]*class
	scopes    map[uintptr]frontend.Scope
	functions map[uintptr]frontend.FunctionID
	cursors   map[frontend.FunctionID]libclang.Cursor
	symbols   map[string]bool
	pending   []frontend.FunctionID
	aspects   map[string]int
	constants map[uintptr]bool // whether a variable folds to a constant
	simple    map[uintptr]bool // whether a function has no side effects
	idle      map[uintptr]bool // whether a special member is trivial
	evaluable map[uintptr]bool // whether constant arguments make a call constant
	late      map[uintptr]bool // whether the host initialises a constant
	consteval map[uintptr]bool
	accuracy  accuracy
	// needDouble keeps the answers of literalsNeedingDouble.
	needDouble map[bool]map[uint64]bool

	// instantiations and neighbours serve to find unwritten calls.
	instantiations map[lookupKey][]libclang.Cursor
	neighbours     map[uintptr]map[string][]libclang.Cursor
	generic        map[uintptr][]libclang.Cursor
	// failure is why the facts would be incomplete, if they would.
	failure        error
	hiddenByPrefix bool
	probes         Probes
}

func newExtractor(tu *libclang.Unit, opts Options) *extractor {
	x := &extractor{
		tu: tu, opts: opts,
		unit: &frontend.Unit{
			Headers:   opts.Headers,
			Functions: make([]frontend.Function, 1),
			Types:     []frontend.Type{{Kind: frontend.Void, Spelling: "void"}},
		},
		top:        tu.Cursor().Children(),
		files:      map[libclang.File]*fileInfo{},
		texts:      map[libclang.File][]byte{},
		mainFile:   tu.MainFile(),
		types:      map[uintptr]frontend.TypeID{},
		classes:    map[uintptr]*class{},
		scopes:     map[uintptr]frontend.Scope{},
		functions:  map[uintptr]frontend.FunctionID{},
		symbols:    map[string]bool{},
		aspects:    map[string]int{},
		constants:  map[uintptr]bool{},
		simple:     map[uintptr]bool{},
		idle:       map[uintptr]bool{},
		evaluable:  map[uintptr]bool{},
		cursors:    map[frontend.FunctionID]libclang.Cursor{},
		accuracy:   parseAccuracy(opts.FPAccuracy),
		neighbours: map[uintptr]map[string][]libclang.Cursor{},
		needDouble: map[bool]map[uint64]bool{},
		late:       map[uintptr]bool{},
		consteval:  map[uintptr]bool{},
	}
	x.readMarks()
	x.readIndex()
	return x
}

// Facts extracts the device code of a unit that parsed without errors. If the
// probes are not empty, they must be answered to complete the facts.
func Facts(tu *libclang.Unit, opts Options) (*frontend.Unit, Probes, error) {
	x := newExtractor(tu, opts)
	x.readAspects()
	found := x.findRoots()
	x.unit.DefinesMain = found.main
	x.addKernels(found.launches)
	for _, function := range found.free {
		x.addFreeKernel(function)
	}
	for _, external := range found.externals {
		x.unit.Externals = append(x.unit.Externals, x.function(external))
	}
	for len(x.pending) > 0 {
		next := x.pending[0]
		x.pending = x.pending[1:]
		x.walkBody(next, x.cursors[next])
	}
	if x.hiddenByPrefix {
		return nil, nil, ErrHiddenByPrefix
	}
	if x.failure != nil {
		return nil, nil, x.failure
	}
	return x.unit, x.probes, nil
}
