package trace

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
)

func TestWhatIsOffIsNotInstalledAndAllocatesNothing(t *testing.T) {
	var out strings.Builder
	unit := &frontend.Unit{}
	off, err := New(&out, Options{})
	require.NoError(t, err)
	require.Nil(t, off)
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		f := off.File("a.cpp", 1, true)
		f.Stage("parse")()
		if f.Discover() != nil || f.Stages() != nil || f.Rules(unit, nil).SortType != nil || f.Ops() != nil || off.Discover() != nil {
			t.Fatal("a hook is installed")
		}
	}))

	discovery, _ := New(&out, Options{Level: Discovery})
	f := discovery.File("a.cpp", 1, true)
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		f.Stage("parse")()
		if f.Stages() != nil || f.Rules(unit, nil).SortType != nil || f.Ops() != nil {
			t.Fatal("a hook of level 2 is installed")
		}
	}))
	assert.Empty(t, out.String())
}

func TestLinesAreIndentedAndWhole(t *testing.T) {
	var out strings.Builder
	tracer, _ := New(&out, Options{Level: All})
	f := tracer.File("a\nb.cpp", 1, true)
	done := f.Stage("parse")
	f.Discover()("two\nlines")
	done()
	assert.Equal(t, `a\nb.cpp: [API] call parse ...
a\nb.cpp:   [DISCOVERY] two\nlines
a\nb.cpp: [API] call parse done
`, out.String())
}

func TestABadLevelListsTheLevels(t *testing.T) {
	for _, text := range []string{"8", "-2", "all", ""} {
		_, err := ParseLevel(text)
		assert.ErrorContains(t, err, "1 (discovery), 2 (decisions)", text)
	}
}
