package reader

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/codec"
	"github.com/syclcheck/syclcheck/frontend/internal/extract"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/module"
	"github.com/syclcheck/syclcheck/frontend/internal/pch"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

func (j *job) read() (*Result, error) {
	done := j.Begin("load libclang")
	version, resourceDir, err := j.lib.load()
	done()
	if err != nil {
		return nil, err
	}
	j.release, j.resourceDir = releaseOf(version), resourceDir
	j.NoModule = j.NoModule || j.refusedModule()
	p := j.precompile()
	result, err := j.readAfter(p)
	if errors.Is(err, module.ErrUnfit) {
		j.refuseModule(err)
		p = j.precompile()
		result, err = j.readAfter(p)
	}
	// Many programs count on the SYCL headers to include standard ones for them.
	if err != nil && j.headers.Implementation == toolchain.Builtin {
		j.discover("built-in headers: reading again with more standard headers: " + err.Error())
		j.allStandardHeaders, j.withCompilersMacros = true, errors.Is(err, errAsksCompiler)
		j.setArguments()
		p = j.precompile()
		result, err = j.readAfter(p)
	}
	// The plain parse has the last word, so errors do not depend on the cache.
	if _, reported := errors.AsType[*Error](err); err != nil && p != nil && (!j.Draft || !reported) {
		j.discover("precompiled header: passed over: " + err.Error())
		fault := err
		if result, err = j.readAfter(nil); err == nil && p.Module != nil {
			j.refuseModule(fault)
		}
	}
	return result, err
}

// readAfter reads what follows a PCH, or with nil all the file.
func (j *job) readAfter(p *pch.Layer) (*Result, error) {
	started := time.Now()
	text := string(j.file.Text)
	if p != nil {
		text = p.Cut.Remainder(j.file)
	}
	tu, err := j.parse("parse", p, text)
	if err != nil {
		return nil, err
	}
	read := j.filesRead(tu, p)
	result, probes, err := j.facts(tu, p, read)
	var own *cache.Inputs
	var unstorable error
	if err == nil && (j.store != nil || j.ListFiles) {
		own, unstorable = j.ownInputs(tu, p, read, started)
	}
	tu.Close()
	if err != nil {
		return nil, err
	}
	if len(probes) > 0 {
		if tu, err = j.parse(probeStage, p, text+probes.Source()); err != nil {
			return nil, err
		}
		probes.Answer(tu, result.Unit)
		tu.Close()
	}
	stored, shared := entry{Unit: result.Unit, UsesSYCL: result.UsesSYCL, Own: own}, []*cache.State(nil)
	if p != nil {
		stored.Shared, stored.LibraryInputs, shared = p.Inputs, p.LibraryInputs, p.States
	}
	bodies := takeBodies(result.Unit)
	if j.store != nil && unstorable == nil {
		stored.Bodies = codec.Append(nil, bodies)
		stored.ID = string(cache.NewKey(string(j.key), string(codec.Append(nil, own)), fmt.Sprint(stored.Shared)))
		if unstorable = j.store.Save(cache.Facts, j.key, stored); unstorable == nil {
			result.id = stored.ID
		}
	}
	if !j.OmitBodies {
		bodies.restore(result.Unit)
	}
	if j.store != nil && unstorable != nil {
		j.discover("cache: not stored: " + unstorable.Error())
	}
	paths := read.paths
	if own != nil {
		paths = own.Paths // These have the embedded files too.
	}
	j.finish(result, paths, shared, stored.LibraryInputs)
	return result, nil
}

func (j *job) facts(tu *libclang.Unit, p *pch.Layer, read filesRead) (*Result, extract.Probes, error) {
	if j.mayHideSYCLFromBuiltin(read) {
		return nil, nil, errAsksCompiler
	}
	if err := j.parseErrors(tu, read); err != nil {
		return nil, nil, err
	}
	if err := checkBlanked(p, read, nil); err != nil {
		return nil, nil, err
	}
	if err := j.checkModule(tu, p, read); err != nil {
		return nil, nil, err
	}
	if p.AwaitsSYCL() && !read.PassedBoundary {
		return nil, nil, fmt.Errorf("%w: sycl.hpp is not included", module.ErrUnfit)
	}
	defer j.Begin("walk")()
	unit, probes, err := extract.Facts(tu, j.extractOptions(p))
	if err != nil {
		return nil, nil, err
	}
	if j.headers.Implementation == toolchain.Builtin && !j.allStandardHeaders && slices.ContainsFunc(unit.Functions[1:], lacksLibraryBody) {
		return nil, nil, errors.New("a function of the library has no body")
	}
	unit.File = j.Command.File
	j.headers.MarkAspects(unit)
	unit.UserFiles = slices.Compact(slices.Sorted(slices.Values(append(read.User, unit.File))))
	result := &Result{Unit: unit, UsesSYCL: read.UsesSYCL() || len(unit.Kernels)+len(unit.Externals) > 0}
	return result, probes, j.qualify(result, read)
}

var errAsksCompiler = errors.New("it may include SYCL only under a macro of its compiler's")

// mayHideSYCLFromBuiltin holds if a file has shown no SYCL, but mentions a macro that only its compiler
// defines. The built-in headers are read without those, since the code under them often needs extensions.
func (j *job) mayHideSYCLFromBuiltin(read filesRead) bool {
	if j.headers.Implementation != toolchain.Builtin || j.allStandardHeaders || read.UsesSYCL() {
		return false
	}
	var names scan.Names
	for _, arg := range toolchain.CompilersMacros(j.Command) {
		names = append(names, scan.MacroName(arg[len("-D"):]))
	}
	return names.MentionedIn([]byte(strings.Join(j.Command.Args, "\n"))) ||
		slices.ContainsFunc(append(read.paths(), j.Command.File), func(path string) bool { return names.MentionedIn(j.snapshot.Text(path)) })
}

func lacksLibraryBody(f frontend.Function) bool { return !f.Defined && !f.Provided && !f.Place.User }

// checkBlanked makes sure that clang read the rest of each header that a PCH ends
// inside just once, apart from those that are left for later, and never again.
func checkBlanked(p *pch.Layer, read filesRead, later map[string]bool) error {
	if p == nil {
		return nil
	}
	for path := range read.blanked {
		if read.times[path] != 1 && !later[path] {
			return fmt.Errorf("it ends inside %s, which was then read %d times", path, read.times[path])
		}
	}
	for path := range p.Sources {
		if read.times[path] > 0 {
			return fmt.Errorf("%s, which it holds in two parts, was read again", path)
		}
	}
	return nil
}

const probeStage = "probe"

func (j *job) parse(stage string, p *pch.Layer, text string) (*libclang.Unit, error) {
	defer j.Begin(stage)()
	in := j.input(p, j.Command.File, text)
	includes := slices.Concat(j.headers.Preludes(), j.Command.ForcedIncludes)
	if p != nil {
		const resume = toolchain.VirtualDir + "/pch/resume.h"
		in.Overlay[resume] = p.Opening()
		includes = append([]string{resume}, j.Command.ForcedIncludes[p.Cut.Forced():]...)
	}
	for _, file := range append(includes, toolchain.Epilogue) {
		// The driver's own -include would prefer another compiler's .gch file.
		in.Args = append(in.Args, "-Xclang", "-include", "-Xclang", file)
	}
	// A probe asks about types alone, so it need not instantiate the file's functions again.
	in.SkipBodies = stage == probeStage
	tu, err := libclang.Parse(in)
	if err != nil {
		return nil, failure(err.Error(), "run with --trace 1 to see the arguments, and take out the faulty one with compiler.remove in the policy")
	}
	return tu, nil
}

// input is what it takes to parse a text after a PCH, if p is not nil.
func (j *job) input(p *pch.Layer, file, text string) libclang.Input {
	in := libclang.Input{File: file, Args: j.clangArguments(), Overlay: j.headers.VirtualFiles()}
	replaced := map[string]string{file: text}
	if p != nil {
		if !p.IsModule() {
			// The header may have undefined some of the macros that it was made with.
			in.Args = slices.Concat(slices.DeleteFunc(in.Args, pch.IsMacroArg), p.Lacking, []string{"-include-pch", p.Path})
		}
		if in.RecordsConditions = p.AwaitsSYCL(); p.Module != nil {
			p.Module.Use(&in)
		}
		// The cache's own check is stricter than clang's.
		in.Args = append(in.Args, "-Xclang", "-fno-validate-pch")
		maps.Copy(replaced, p.Sources)
		for _, header := range p.Cut.Inside() {
			replaced[header.File.Path] = p.Cut.Remainder(header.File)
		}
	}
	maps.Copy(in.Overlay, replaced)
	// Of two texts for one file under different names, clang would take either.
	for path, unsaved := range j.snapshot.Unsaved() {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(replaced)), func(other string) bool { return cache.SameFile(path, other) }) {
			in.Overlay[path] = unsaved
		}
	}
	return in
}
