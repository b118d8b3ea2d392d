package reader

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/syclcheck/syclcheck/frontend/internal/extract"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

func (j *job) read() (*Result, error) {
	done := j.stage("load libclang")
	version, resourceDir, err := j.lib.load()
	done()
	if err != nil {
		return nil, err
	}
	j.release, j.resourceDir = releaseOf(version), resourceDir
	if j.suitsLean() {
		result, err := j.withLeanHeaders().readOnce()
		if err == nil {
			return result, nil
		}
		j.passOver("lean headers", err)
	}
	if p := j.precompile(); p != nil {
		result, err := j.readAfter(p)
		if err == nil {
			return result, nil
		}
		j.passOver("precompiled header", err)
	}
	// The plain parse has the last word, so errors do not depend on the cache.
	return j.readAfter(nil)
}

func (j *job) readOnce() (*Result, error) { return j.readAfter(j.precompile()) }

func (j *job) passOver(what string, why error) {
	if j.Discover != nil {
		j.Discover(what + ": passed over: " + why.Error())
	}
}

// readAfter reads what follows a precompiled header, or with nil all the file.
func (j *job) readAfter(p *precompiled) (*Result, error) {
	started := time.Now()
	text := j.text
	if p != nil {
		text = blank(text, p.sourceEnd)
	}
	tu, err := j.parse("parse", p, string(text))
	if err != nil {
		return nil, err
	}
	read := j.filesRead(tu, p)
	result, probes, err := j.facts(tu, p, read)
	var stored *entry
	if err == nil && j.store != nil {
		stored = j.newEntry(tu, p, read, started)
	}
	tu.Close()
	if err != nil {
		return nil, err
	}
	if len(probes) > 0 {
		if tu, err = j.parse("probe", p, string(text)+probes.Source()); err != nil {
			return nil, err
		}
		probes.Answer(tu, result.Unit)
		tu.Close()
	}
	if stored != nil {
		j.save(stored, result)
	}
	if j.ListFiles {
		result.Files, err = j.allFiles(read.paths(), p.sharedInputs())
	}
	return result, err
}

func (j *job) facts(tu *libclang.Unit, p *precompiled, read filesRead) (*Result, extract.Probes, error) {
	if err := j.parseErrors(tu, read); err != nil {
		return nil, nil, err
	}
	defer j.stage("walk")()
	unit, probes, err := extract.Facts(tu, j.extractOptions(p))
	if err != nil {
		return nil, nil, err
	}
	if j.lean && slices.ContainsFunc(unit.Functions[1:], lacksLibraryBody) {
		return nil, nil, errors.New("a function of the library has no body")
	}
	unit.File = j.Command.File
	j.headers.MarkAspects(unit)
	unit.UserFiles = slices.Compact(slices.Sorted(slices.Values(append(read.User, unit.File))))
	result := &Result{Unit: unit, UsesSYCL: read.usesSYCL() || len(unit.Kernels)+len(unit.Externals) > 0}
	return result, probes, j.qualify(result, read)
}

// blank keeps every byte in its place, since findings and fixes count on that.
func blank(text []byte, end int) []byte {
	text = slices.Clone(text)
	for i, c := range text[:end] {
		if c != '\n' && c != '\r' {
			text[i] = ' '
		}
	}
	return text
}

func (j *job) parse(stage string, p *precompiled, text string) (*libclang.Unit, error) {
	defer j.stage(stage)()
	in := j.input(p, j.Command.File, text)
	var includes []string
	if p == nil {
		includes = slices.Concat(j.headers.Preludes(), j.Command.ForcedIncludes)
	} else {
		const index = toolchain.VirtualDir + "/prefix/index.h"
		in.Overlay[index] = extract.IndexSource(p.Index)
		includes = append([]string{index}, j.Command.ForcedIncludes[min(p.items, len(j.Command.ForcedIncludes)):]...)
	}
	for _, file := range append(includes, toolchain.Epilogue) {
		// The driver's own -include would prefer another compiler's .gch file.
		in.Args = append(in.Args, "-Xclang", "-include", "-Xclang", file)
	}
	tu, err := libclang.Parse(in)
	if err != nil {
		return nil, failure(err.Error(), "run with --trace 1 to see the arguments, and take out the faulty one with compiler.remove in the policy")
	}
	return tu, nil
}

// input is what it takes to parse a text after a precompiled header, if any.
func (j *job) input(p *precompiled, file, text string) libclang.Input {
	in := libclang.Input{File: file, Args: j.clangArguments(), Overlay: j.headers.VirtualFiles(j.lean)}
	in.Overlay[file] = text
	if p != nil {
		// The header may have undefined some of the macros that it was made with.
		in.Args = append(slices.DeleteFunc(in.Args, isMacroArg), p.lacking...)
		// The cache's own check is stricter than clang's.
		in.Args = append(in.Args, "-include-pch", p.File, "-Xclang", "-fno-validate-pch")
		maps.Copy(in.Overlay, p.Sources)
	}
	return in
}
