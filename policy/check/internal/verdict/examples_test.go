package verdict_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/rule"
)

var fileComment = regexp.MustCompile(`(?m)^ +// \w+\.cpp$`)

// TestExplanations checks the examples as they are printed.
func TestExplanations(t *testing.T) {
	inProject(t, nil)
	for _, doc := range rule.Docs() {
		_, examples, _ := strings.Cut(doc.Explanation, "This is reported:")
		wrong, right, found := strings.Cut(examples, "This is not:")
		require.True(t, found, doc.Name)
		if doc.Name == "unchecked-code" {
			continue // The front end does not record unchecked code yet.
		}
		p := policy.Default()
		if m := regexp.MustCompile(`--target (\w+[-_]\w+)`).FindStringSubmatch(doc.Explanation); m != nil {
			p = withTarget(p, m[1])
		}
		rules := func(example string) (names []string) {
			var units []*frontend.Unit
			for i, source := range fileComment.Split(example, -1) {
				if name := fmt.Sprint(i, ".cpp"); strings.TrimSpace(source) != "" {
					require.NoError(t, os.WriteFile(name, []byte(include+source), 0o644))
					units = append(units, parse(t, name))
				}
			}
			for _, f := range check(t, p, units...).Findings {
				names = append(names, f.Rule)
			}
			return slices.Compact(names)
		}
		assert.Equal(t, []string{doc.Name}, rules(wrong))
		assert.Empty(t, rules(right), doc.Name)
	}
}
