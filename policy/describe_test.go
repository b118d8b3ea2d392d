package policy_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
)

// describe returns the description with its padding taken out.
func describe(t *testing.T, p *policy.Policy, file string) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, p.Describe(&b, file))
	return regexp.MustCompile(` +# `).ReplaceAllString(b.String(), " # ")
}

func TestDescribeGivesOrigins(t *testing.T) {
	p := load(t, everyKey(t)).With(policy.Flags{SYCL: policy.Setting{Value: "auto", Origin: "--sycl"}})
	text := describe(t, p, beside(p, "experiments/a.cpp"))
	assert.Subset(t, strings.Split(strings.ReplaceAll(text, p.Path(), "FILE"), "\n"), []string{
		`allow-undefined-sycl-types = true # FILE:32`,
		`preset = "cgeist" # FILE:3`,
		`  "sampler", # FILE:33`,
		`sycl = "auto" # --sycl`,
		`recursion = "off" # FILE:37`,
		`virtual-call = "error" # default`,
		`add = ["-DLINT"] # FILE:27`,
		`mnemonic = 'gadget' # FILE:21`,
	})
	assert.NotContains(t, text, "[[overrides]]")
	assert.Equal(t, report.Off, load(t, text).For().Severity("recursion"))
	assert.Contains(t, describe(t, p, beside(p, "third_party/a.cpp")), "The exclude list covers this file.")
}

func TestDescriptionIsTheSamePolicy(t *testing.T) {
	comments := regexp.MustCompile(`#.*`)
	for _, p := range []*policy.Policy{policy.Default(), load(t, everyKey(t))} {
		text := describe(t, p, "")
		again := load(t, text)
		assert.Equal(t, comments.ReplaceAllString(text, ""), comments.ReplaceAllString(describe(t, again, ""), ""))
		assert.Equal(t, p.Dialect().Spec(), again.Dialect().Spec())
		assert.Len(t, again.AllowEntries(), len(p.AllowEntries()))
	}
}

func TestTemplate(t *testing.T) {
	example := regexp.MustCompile(`(?m)^#([^ \n])`)
	for applicationTeam, want := range map[bool]report.Severity{false: report.Error, true: report.Off} {
		text := policy.Template(applicationTeam)
		plain, uncommented := load(t, text), load(t, example.ReplaceAllString(text, "$1"))
		for _, p := range []*policy.Policy{plain, uncommented} {
			assert.Equal(t, want, p.For().Severity("undefined-sycl-type"))
			for _, rule := range policy.Rules()[1:] {
				severity := p.For().Severity(rule)
				assert.True(t, severity == policy.DefaultSeverity(rule) || applicationTeam && severity == report.Error, rule)
			}
			assert.Equal(t, applicationTeam, p.For().Severity("unchecked-code") == report.Error)
			assert.Equal(t, report.Warning, p.For().Severity("duplicate-kernel-name"))
		}
		assert.False(t, allows(plain.For(), "sycl::marray"))
		assert.True(t, allows(uncommented.For(), "sycl::marray"))
	}
}
