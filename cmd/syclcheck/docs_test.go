package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

func manual(t *testing.T) map[string]string {
	t.Helper()
	root := clitest.Root(t)
	paths, _ := filepath.Glob(filepath.Join(root, "docs/*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		pages[path] = string(text)
	}
	return pages
}

// A console block has a command, then its standard output and standard error.
// "..." stands for any lines, or at the end of a line for the rest of it.
func TestTheManualsExamplesAreCurrent(t *testing.T) {
	t.Parallel()
	example := regexp.MustCompile("(?s)```console\n\\$ (syclcheck[^\n]*)\n(.*?)```")
	ran := 0
	for page, text := range manual(t) {
		for _, m := range example.FindAllStringSubmatch(text, -1) {
			var stdout, stderr strings.Builder
			cmd := exec.Command("sh", "-c", m[1])
			cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = clitest.Root(t), clitest.Env(t), &stdout, &stderr
			_ = cmd.Run()
			pattern := "^"
			for line := range strings.Lines(m[2]) {
				if strings.TrimSpace(line) == "..." {
					pattern += `(?:.*\n)*`
				} else if start, cut := strings.CutSuffix(line, "...\n"); cut {
					pattern += regexp.QuoteMeta(start) + `.*\n`
				} else {
					pattern += regexp.QuoteMeta(line)
				}
			}
			if got := stdout.String() + stderr.String(); !regexp.MustCompile(pattern + "$").MatchString(got) {
				t.Errorf("%s: $ %s\nthe manual has:\n%s\nit prints:\n%.4000s", filepath.Base(page), m[1], m[2], got)
			}
			ran++
		}
	}
	assert.Greater(t, ran, 5)
}

func TestTheManualsLinksLeadToFiles(t *testing.T) {
	for page, text := range manual(t) {
		for _, m := range regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`).FindAllStringSubmatch(text, -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(page), m[1]))
			assert.NoError(t, err, page)
		}
	}
}

func TestTheManualHasEveryCommandAndFlag(t *testing.T) {
	var all strings.Builder
	for _, text := range manual(t) {
		all.WriteString(text)
	}
	page := strings.ReplaceAll(clitest.Run(t, t.TempDir(), nil, "man").Stdout, `\-`, "-")
	names := regexp.MustCompile(`(?m)^\.B (syclcheck \w+)|^\\fB.*(--[\w-]+)\\fR`).FindAllStringSubmatch(page, -1)
	assert.Greater(t, len(names), 30)
	for _, m := range names {
		assert.True(t, strings.Contains(all.String(), m[1]+m[2]), "the manual lacks %s", m[1]+m[2])
	}
}
