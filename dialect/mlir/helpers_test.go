package mlir

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/dialect/internal/tooltest"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

var parsed = map[string]*frontend.Unit{}

// parse reads each file once, since that is most of the time that a test takes.
func parse(t *testing.T, path string) *frontend.Unit {
	t.Helper()
	if parsed[path] == nil {
		parsed[path] = frontendtest.ParseFile(t, path)
	}
	return parsed[path]
}

func emit(t *testing.T, u *frontend.Unit, table *dialect.Table, o Options, syntax Syntax, locations bool) string {
	t.Helper()
	m, err := Build(u, table, o)
	require.NoError(t, err)
	var b strings.Builder
	require.NoError(t, m.Print(&b, syntax, locations))
	return b.String()
}

// WriteIRDL is set in irdl_test.go.
var WriteIRDL func(io.Writer, *dialect.Table) error

func irdl(t *testing.T, table *dialect.Table) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, WriteIRDL(&b, table))
	return b.String()
}

func assertVerifies(t *testing.T, u *frontend.Unit, table *dialect.Table, o Options) {
	t.Helper()
	assert.Empty(t, tooltest.Verify(t, irdl(t, table), emit(t, u, table, o, Generic, true)))
}

// recorder keeps the decisions, and checks that they nest.
type recorder struct {
	t         *testing.T
	function  *frontend.Function
	decisions []Decision
}

func (r *recorder) EnterFunction(f *frontend.Function) {
	assert.Nil(r.t, r.function)
	r.function = f
}

func (r *recorder) ExitFunction(f *frontend.Function) {
	assert.Same(r.t, r.function, f)
	r.function = nil
}

func (r *recorder) Enter(d Decision) {
	assert.NotNil(r.t, r.function)
	r.decisions = append(r.decisions, d)
}

func (r *recorder) Exit(d Decision) { assert.Equal(r.t, r.decisions[len(r.decisions)-1], d) }

func decisions(t *testing.T, u *frontend.Unit, table *dialect.Table) []Decision {
	t.Helper()
	r := &recorder{t: t}
	_, err := Build(u, table, Options{UserOnly: true, Observer: r})
	require.NoError(t, err)
	return r.decisions
}
