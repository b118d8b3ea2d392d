package report_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/policy/report"
)

const markup = `</script><img src=x onerror="document.title='run'"><b>bold</b>`

// largeReport has 10,000 kernels, a tenth of which need fp64, and markup in every
// field that comes from a user's code.
func largeReport() *report.Report {
	note := report.Note{File: markup, Line: 1, Message: markup}
	kernels := []report.Kernel{{
		Name: markup, FullName: markup, File: markup, Line: 1, Incomplete: &note, UndefinedTypes: []string{markup},
		Aspects: []report.Aspect{{Name: markup, Cause: &note}},
	}}
	for i := 1; i < 10000; i++ {
		k := report.Kernel{Name: fmt.Sprint("K", i), File: "k.cpp", Line: i}
		if i%10 == 1 {
			k.Aspects = []report.Aspect{{Name: "fp64", Value: 6, Cause: &report.Note{File: "k.cpp", Line: i, Message: "a double"}}}
		}
		kernels = append(kernels, k)
	}
	return &report.Report{
		Units: []report.Unit{
			{File: "k.cpp", Status: report.Checked, Headers: markup, Kernels: kernels, Caveats: []string{markup}},
			{File: markup, Status: report.Failed, Errors: []report.Note{note}, Remedy: markup},
			{File: markup, Status: report.Skipped},
		},
		Findings: []report.Finding{
			{Rule: markup, Severity: report.Warning, File: markup, Line: 1, Column: 3, Message: markup, Source: markup, Notes: []report.Note{note}, Help: []string{markup}},
			{Rule: "recursion", Severity: report.Error, File: "k.cpp", Line: 2, Column: 10, Message: "is recursive", Source: "  return walk(tree);", Notes: []report.Note{
				{File: "k.cpp", Line: 1, Message: "in kernel 'K1'"}, {File: "invoke.h", Line: 5, Message: "calls 'std::__invoke'", Library: true},
			}},
		},
	}
}

// A tab is a page in headless Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openPage(t *testing.T, r *report.Report) tab {
	path := writeFile(t, filepath.Join(t.TempDir(), "report.html"), render(t, report.HTML, r))
	chromium, err := exec.LookPath("chromium")
	require.NoError(t, err, "run 'make test', which installs it")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(2*time.Minute), chromedp.Flag("no-sandbox", os.Getuid() == 0)) // The sandbox refuses root.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	page := tab{t, ctx}
	page.do(chromedp.Navigate("file://" + path))
	return page
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.ctx, steps...))
}

func (p tab) eval(expression string) any {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[any](expression))
	require.NoError(p.t, err)
	return value
}

// press types keys, starting with the focus on an element.
func (p tab) press(selector, keys string) {
	p.t.Helper()
	p.eval(fmt.Sprintf("document.querySelector(%q).focus(), true", selector))
	p.do(chromedp.KeyEvent(keys))
}

// shown gives the text of the elements that a reader can see.
func (p tab) shown(selector string) (texts []string) {
	p.t.Helper()
	for _, text := range p.eval(fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent)", selector)).([]any) {
		texts = append(texts, text.(string))
	}
	return texts
}

func TestPageInChromium(t *testing.T) {
	page := openPage(t, largeReport())
	const names = "#kernel-table td:first-child"

	// What was not checked comes first, and users' text stays text.
	assert.Equal(t, []string{"Not fully checked", "Findings", "Kernels", "Dialect coverage"}, page.shown("h2"))
	assert.Equal(t, markup, page.shown(names)[0])
	assert.Equal(t, "syclcheck: Not all checked", page.eval("document.title"))
	assert.EqualValues(t, 0, page.eval("document.querySelectorAll('img, b').length + performance.getEntriesByType('resource').length"))

	// Only some rows are laid out, and every control works by keyboard.
	assert.Len(t, page.shown(names), 50)
	assert.Equal(t, []string{"10000 of 10000 kernels"}, page.shown("#kernel-status"))
	page.press("#more-kernels", kb.Enter)
	assert.Len(t, page.shown(names), 200)
	page.press("#kernel-search", "k999")
	assert.Len(t, page.shown(names), 11)
	page.press("#kernel-search", kb.Tab+kb.ArrowRight+kb.ArrowRight)
	assert.Equal(t, []string{"K9991"}, page.shown(names), "the search and the aspect both apply")
	page.press("#kernel-search", kb.End+strings.Repeat(kb.Backspace, 4))
	assert.Equal(t, []string{"1000 of 10000 kernels"}, page.shown("#kernel-status"))
	page.press("th.place button", kb.Enter)
	assert.Equal(t, []string{"K1", "K11", "K21"}, page.shown(names)[:3])
	page.press("th.place button", kb.Enter)
	assert.Equal(t, []string{"K9991", "K9981"}, page.shown(names)[:2])

	// A finding has its source and its chain, in which library calls unfold.
	page.press("#finding-search", "recursion k.cpp")
	assert.Equal(t, []string{"walk"}, page.shown("mark"))
	assert.Equal(t, []string{"k.cpp:2:10", "k.cpp:1"}, page.shown(".finding .at"))
	page.press(".finding summary", kb.Enter)
	assert.Contains(t, page.shown(".finding .at"), "invoke.h:5")

	// On a telephone nothing runs off the side, and a kernel's name has the whole width.
	page.do(chromedp.EmulateViewport(360, 640))
	assert.EqualValues(t, 0, page.eval("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
	assert.Greater(t, page.eval("document.querySelector('"+names+"').offsetWidth"), 300.0)

	background := func(scheme string) any {
		_, err := chromedp.Call(page.ctx, emulation.SetEmulatedMedia,
			emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		require.NoError(t, err)
		return page.eval("getComputedStyle(document.body).backgroundColor")
	}
	assert.NotEqual(t, background("light"), background("dark"))
}

func TestARareRuleStartsInView(t *testing.T) {
	findings := slices.Repeat([]report.Finding{{Rule: "common", File: "a.cpp"}}, 30)
	page := render(t, report.HTML, &report.Report{Findings: append(findings, report.Finding{Rule: "rare", File: "b.cpp"})})
	assert.Contains(t, page, "<details class=\"file\">\n<summary><code>a.cpp")
	assert.Contains(t, page, "<details class=\"file\" open>\n<summary><code>b.cpp")
}

func TestPageOfAnEmptyReport(t *testing.T) {
	page := render(t, report.HTML, only())
	assert.Contains(t, page, "have no kernels")
	assert.NotContains(t, page, "Dialect coverage")
}
