package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

var traceLine = regexp.MustCompile(`^(?:(\S+): )?((?:  )*)\[(DISCOVERY|API|TYPE|OP|ASPECT|RULE)\] (.+)$`)

// checkScopes requires whole lines, and for each call its done at the same
// depth. It gives the files that were traced.
func checkScopes(t *testing.T, trace string) []string {
	t.Helper()
	open := map[string][]string{}
	for line := range strings.Lines(trace) {
		if strings.HasPrefix(line, "syclcheck: ") {
			continue
		}
		m := traceLine.FindStringSubmatch(strings.TrimSuffix(line, "\n"))
		require.NotNil(t, m, "torn line %q", line)
		file, depth, text := m[1], len(m[2])/2, m[3]+" "+m[4]
		stack := open[file]
		name, _, enters := strings.Cut(text, " ...")
		if len(stack) > 0 && text == stack[len(stack)-1]+" done" {
			stack = stack[:len(stack)-1]
		}
		require.Len(t, stack, depth, line)
		if enters && strings.HasPrefix(m[4], "call ") {
			stack = append(stack, name)
		}
		open[file] = stack
	}
	for file, stack := range open {
		assert.Empty(t, stack, file)
	}
	delete(open, "")
	return slices.Collect(maps.Keys(open))
}

func tagsIn(trace string) string {
	tags := map[string]bool{}
	for line := range strings.Lines(trace) {
		if m := traceLine.FindStringSubmatch(strings.TrimSuffix(line, "\n")); m != nil {
			tags[m[3]] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(tags)), " ")
}

const twoKernels = include + `void f(sycl::handler &h, sycl::accessor<float, 2, sycl::access_mode::write> a, sycl::local_accessor<int> l) {
  h.parallel_for<class First>(sycl::range<2>(2, 2), [=](sycl::id<2> i) { a[i] = 1; });
  h.parallel_for<class Second>(sycl::nd_range<1>(2, 2), [=](sycl::nd_item<1>) { l[0] = sycl::marray<int, 1>(1)[0]; });
}
`

func TestEachLevelHasItsTagsAndChangesNoResult(t *testing.T) {
	t.Parallel()
	dir := build(t, map[string]string{"a.cpp": twoKernels})
	plain := clitest.Run(t, dir, nil, "a.cpp")
	const all = "API DISCOVERY OP TYPE"
	for level, tags := range map[string]string{"0": "", "1": "DISCOVERY", "2": "API OP TYPE", "3": all, "4": "RULE", "-1": "API DISCOVERY OP RULE TYPE"} {
		got := clitest.Run(t, dir, []string{"SYCLCHECK_TRACE=" + level}, "a.cpp")
		assert.Equal(t, tags, tagsIn(got.Stderr), level)
		assert.Equal(t, plain.Stdout, got.Stdout)
		assert.Equal(t, plain.Status, got.Status)
		checkScopes(t, got.Stderr)
	}
	assert.Equal(t, plain, clitest.Run(t, dir, []string{"SYCLCHECK_TRACE=1"}, "--trace=0", "a.cpp"))
	assert.Equal(t, "API OP TYPE", tagsIn(clitest.Run(t, dir, nil, "emit", "--trace=2", "--allow-undefined-sycl-types", "a.cpp").Stderr))
}

func TestDecisionsAreDescribedFilteredAndTheSameFromTheCache(t *testing.T) {
	t.Parallel()
	dir := build(t, map[string]string{"a.cpp": twoKernels})
	args := []string{"--trace", "2", "--trace-filter", "op,TYPE", "a.cpp"}
	miss := clitest.Run(t, dir, nil, args...).Stderr
	assert.Equal(t, miss, clitest.Run(t, dir, nil, args...).Stderr)
	assert.Equal(t, "OP TYPE", tagsIn(miss))
	assert.Contains(t, miss, "[OP] call sycl.constructor @id done\n")
	assert.Regexp(t, `\[OP\] call sycl.accessor.subscript \.\.\. at a.cpp:3:.*element f32 \| dimensions 2 \| mode write.* -> .*; rule: `, miss)
	assert.Regexp(t, `\[OP\] call sycl.call @"operator\[\]" \.\.\. at a.cpp:4:.*; rule: .*local_accessor`, miss)
	assert.Contains(t, miss, "[TYPE] sycl::marray<int, 1> is undefined: ")

	first := clitest.Run(t, dir, nil, append(args, "--trace-kernel", "First")...)
	assert.Contains(t, first.Stderr, "sycl.accessor.subscript")
	assert.NotContains(t, first.Stderr, "marray")
	assert.Contains(t, first.Stdout, "marray")
}

func TestTraceFiles(t *testing.T) {
	t.Parallel()
	dir := build(t, offenders(2))
	got := clitest.Run(t, dir, nil, "-p", ".", "--trace=-1", "--trace-file", "trace.txt", "--time-trace", "time.json")
	assert.Empty(t, tagsIn(got.Stderr))
	trace, _ := os.ReadFile(filepath.Join(dir, "trace.txt"))
	assert.ElementsMatch(t, []string{"k0.cpp", "k1.cpp"}, checkScopes(t, string(trace)))

	var timeline struct {
		TraceEvents []struct {
			Name, Ph string
			Dur      int
			Args     struct{ File string }
		}
	}
	data, _ := os.ReadFile(filepath.Join(dir, "time.json"))
	require.NoError(t, json.Unmarshal(data, &timeline))
	var parsed []string
	for _, e := range timeline.TraceEvents {
		if e.Name == "parse" && e.Ph == "X" && e.Dur > 0 {
			parsed = append(parsed, e.Args.File)
		}
	}
	assert.ElementsMatch(t, []string{"k0.cpp", "k1.cpp"}, parsed)
}
