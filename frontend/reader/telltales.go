package reader

import (
	"bytes"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

// Two passes read a file alike up to the first mention of a name that tells them apart. So if
// nothing that one pass read has such a telltale, the other would give the same facts.

// standsFor reports whether a device pass that was read gives the facts of another pass: all
// of them for a device's, and the host code for the host's.
func (r *passReader) standsFor(read *Result, other compdb.Command) (bool, error) {
	names, comparable := read.job.headers.Telltales(read.job.Command, other)
	forHost := other.Pass.Backend == compdb.Host
	if ours, theirs := read.job.Command.Facts(), other.Facts(); !forHost {
		ours.Names, theirs.Names = nil, nil
		comparable = comparable && reflect.DeepEqual(ours, theirs)
	}
	if !comparable || len(names) == 0 {
		return comparable, nil
	}
	var same bool
	key := append([]string{"telltales", read.id, strconv.FormatBool(forHost), strconv.FormatBool(r.req.ForFixes)}, names...)
	if read.id != "" && r.Recall(key, &same) {
		return same, nil
	}
	if !r.mayParse {
		return false, errNotCached
	}
	done := r.o.Begin("compare passes")
	same = read.job.ignores(names, read, forHost)
	done()
	if read.id != "" {
		r.Remember(key, same)
	}
	return same, nil
}

// ignores reports whether what was read does not depend on some telltales.
func (j *job) ignores(names scan.Names, read *Result, forHost bool) bool {
	texts := map[string][]byte{"": []byte(strings.Join(j.Command.Args, "\n"))} // for -DA=__SPIR__
	for _, path := range read.files(!forHost) {
		// The launch rules do not read the bodies of SYCL's and the standard library's functions.
		if j.headers.DefinesTelltales(path) || toolchain.IsCompilers(path) || forHost && j.headers.Owns(path) {
			continue
		}
		file, err := j.snapshot.Read(path)
		if err != nil {
			return false
		}
		texts[path] = file.Text
	}
	if !forHost || j.ForFixes {
		for _, text := range texts {
			if names.MentionedIn(text) {
				return false
			}
		}
		return true
	}
	for stretch := range names.Dependent(texts) {
		if !isDeviceOnly(read.Unit, stretch, texts[stretch.Path]) {
			return false
		}
	}
	return true
}

// isDeviceOnly holds for text inside a function that only kernels run.
func isDeviceOnly(u *frontend.Unit, s scan.Stretch, text []byte) bool {
	lineOf := func(offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	columnOf := func(offset int) int { return offset - bytes.LastIndexByte(text[:offset], '\n') }
	from, to := []int{lineOf(s.From), columnOf(s.From)}, []int{lineOf(s.To), columnOf(s.To)}
	path := libclang.Clean(s.Path)
	return slices.ContainsFunc(u.Functions, func(f frontend.Function) bool {
		if f.Place.File != path {
			return false
		}
		r := f.Extent
		if slices.Compare([]int{int(r.Line), int(r.Column)}, from) > 0 || slices.Compare(to, []int{int(r.EndLine), int(r.EndColumn)}) > 0 {
			return false
		}
		isKernel := f.Name == "operator()" && slices.ContainsFunc(u.Kernels, func(k frontend.Kernel) bool {
			return slices.Contains(k.Callables, f.Class) && u.Type(f.Class).Record.Closure
		})
		return isKernel || !f.Constexpr && !runsOnHost(u, f)
	})
}

func runsOnHost(u *frontend.Unit, f frontend.Function) bool {
	return u.Host != nil && slices.ContainsFunc(u.Host.Code.Functions, func(onHost frontend.Function) bool { return onHost.Place == f.Place })
}
