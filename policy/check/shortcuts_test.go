package check_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

const soundLaunches = include + `void run(sycl::queue &q, int n) {
  int *p = sycl::malloc_device<int>(128, q);
  if (n <= 128) q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { p[i] = 1; }).wait();
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int> tile(64, h);
    h.parallel_for(sycl::nd_range<1>(128, 64), [=](sycl::nd_item<1> it) {
      size_t i = it.get_local_id(0);
      if (i < 64) tile[i] = i;
      if (n > 0) sycl::group_barrier(it.get_group()); else return;
      p[it.get_global_id(0)] = tile[63 - i];
    });
  }).wait();
  sycl::free(p, q);
}
`

func runWith(t *testing.T, o check.Options, d check.Driver) *report.Report {
	t.Helper()
	o.Snapshot = source.New(o.Snapshot.Dir(), nil)
	plan, err := check.NewPlan(o)
	require.NoError(t, err)
	r, err := d.Run(t.Context(), plan)
	require.NoError(t, err)
	return r
}

func TestAnEditToAClearedLaunchIsNoticed(t *testing.T) {
	o := project(t, map[string]string{"a.cpp": soundLaunches})
	o.Paths = []string{"a.cpp"}
	for _, edit := range []struct{ from, to, rule string }{
		{"<int>(128, q)", "<int>(127, q)", "out-of-bounds"},
		{"n <= 128", "n <= 300", "out-of-bounds"},
		{"tile(64, h)", "tile(32, h)", "out-of-bounds"},
		{"get_global_id(0)]", "get_local_id(0)] = it.get_group(0); p[it.get_global_id(0)]", "data-race"},
		{"sycl::group_barrier(it.get_group());", "{}", "data-race"},
		{"sycl::group_barrier(it.get_group());", "it.barrier(sycl::access::fence_space::global_space);", "data-race"},
		{"i < 64", "i < 60", "uninitialized-read"},
		{"n > 0", "i > 0", "divergent-collective"},
	} {
		write := func(text string) { require.NoError(t, os.WriteFile(o.Snapshot.Abs("a.cpp"), []byte(text), 0o644)) }
		cached := check.Driver{Reader: reader.New(o.CacheDir)}
		write(soundLaunches + "// " + edit.to + "\n")
		require.Empty(t, runWith(t, o, cached).Findings)

		write(strings.Replace(soundLaunches, edit.from, edit.to, 1))
		got := runWith(t, o, cached)
		assert.Contains(t, fmt.Sprint(got.Findings), edit.rule, edit.to)
		assert.Equal(t, got, runWith(t, o, check.Driver{Reader: reader.New("")}), edit.to)
		assert.Equal(t, got, runWith(t, o, check.Driver{Reader: reader.New(""), Slots: 4}), edit.to)
	}
}

func TestALaunchKeepsItsKeyWhenOtherCodeChanges(t *testing.T) {
	r := reader.New(t.TempDir())
	cleared := func(text string) rule.Shortcuts {
		const dir, file = "/<test>", "/<test>/a.cpp"
		read, err := r.Read(reader.Request{
			Command: compdb.Command{Directory: dir, File: file}, SYCL: "builtin", Snapshot: source.New(dir, map[string]string{file: text}),
		}, reader.Observer{})
		require.NoError(t, err)
		var s rule.Shortcuts
		require.Empty(t, rule.Analyze(read.Unit, read.Unit, nil, &s).Faults)
		return s
	}
	before := cleared(soundLaunches).Cleared
	require.Len(t, before, 2)
	moved := strings.Replace(soundLaunches, "  int *p", "\n  int *other = sycl::malloc_device<int>(1, q);\n  sycl::free(other, q);\n  int *p", 1)
	assert.ElementsMatch(t, before, cleared(moved).Cleared)
	oneEdited := cleared(strings.Replace(soundLaunches, "p[i] = 1", "p[127 - i] = 1", 1)).Cleared
	require.Len(t, oneEdited, 2)
	assert.NotEqual(t, slices.Contains(oneEdited, before[0]), slices.Contains(oneEdited, before[1]), "just one key stays")
}

func TestASpareSlotParsesTheHostsPassIfThatIsLikelyToDiffer(t *testing.T) {
	const text = include + "#ifndef __SYCL_DEVICE_ONLY__\nint f(sycl::queue &q, int *d) { int h[4]; q.memcpy(h, d, sizeof h); return h[0]; }\n#endif\n"
	o := project(t, map[string]string{"a.cpp": text})
	o.Paths = []string{"a.cpp"}
	var mutex sync.Mutex
	var ahead []string
	d := check.Driver{Reader: reader.New(o.CacheDir), Slots: 2}
	d.Do = func(_ context.Context, _ int, task check.Task, o reader.Observer) (*check.Reading, error) {
		if mutex.Lock(); task.OnlyParse {
			ahead = append(ahead, task.Request.Command.Pass.Name)
		}
		mutex.Unlock()
		return task.Do(d.Reader, o)
	}
	first := runWith(t, o, d)
	require.Len(t, first.Findings, 1)
	assert.Equal(t, []string{frontend.HostPass}, ahead)
	// Once a mention has proved harmless, it is not taken for a difference again.
	for i, edited := range []string{text + "int more;\n", include + "// __SYCL_DEVICE_ONLY__\n", include + "int more; // __SYCL_DEVICE_ONLY__\n"} {
		ahead = nil
		require.NoError(t, os.WriteFile(o.Snapshot.Abs("a.cpp"), []byte(edited), 0o644))
		assert.Equal(t, runWith(t, o, check.Driver{Reader: reader.New("")}), runWith(t, o, d))
		assert.Equal(t, i < 2, len(ahead) == 1)
	}
}
