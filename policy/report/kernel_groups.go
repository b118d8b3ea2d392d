package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/policy/internal/typename"
)

// KeepKernels drops each kernel that needs none of the named aspects. A caveat
// counts those that might need one after all, since their code is not all known.
func (r *Report) KeepKernels(aspects ...string) {
	unsure := 0
	for i := range r.Units {
		r.Units[i].Kernels = slices.DeleteFunc(slices.Clone(r.Units[i].Kernels), func(k Kernel) bool {
			needed := slices.ContainsFunc(k.Aspects, func(a Aspect) bool { return slices.Contains(aspects, a.title()) })
			if !needed && k.mayNeedMore() {
				unsure++
			}
			return !needed
		})
	}
	if unsure > 0 {
		r.Caveats = append(r.Caveats, fmt.Sprintf("%s with code that was not seen or not checked may need %s too",
			count(unsure, "other kernel"), strings.Join(aspects, " or ")))
	}
}

// mayNeedMore reports whether some of the kernel's code was not seen or not checked.
func (k *Kernel) mayNeedMore() bool { return k.Incomplete != nil || len(k.Unknown) > 0 }

// title is the aspect's name, or the number of an internal one.
func (a Aspect) title() string { return cmp.Or(a.Name, strconv.Itoa(a.Value)) }

// The words that stand beside the aspects of a kernel.
const (
	noAspect   = "none"
	unknown    = "unknown"
	incomplete = "incomplete"
)

// tags lists a kernel's aspects, and whether they may not be all.
func (k *Kernel) tags() []string {
	var tags []string
	for _, a := range k.Aspects {
		tags = append(tags, a.title())
	}
	if len(k.Unknown) > 0 {
		tags = append(tags, unknown)
	}
	if k.Incomplete != nil {
		tags = append(tags, incomplete)
	}
	if len(tags) == 0 {
		return []string{noAspect}
	}
	return tags
}

// needs spells out a kernel's tags and the lines that cause them.
func (k *Kernel) needs() string {
	var b strings.Builder
	for _, r := range k.reasons() {
		if b.WriteString(r.Tag); r.Cause != nil {
			fmt.Fprintln(&b, r.Cause.File, r.Cause.Line)
		}
	}
	return b.String() + strings.Join(k.Unknown, " ")
}

// maxKernelName is the length beyond which a name loses its template arguments.
const maxKernelName = 72

// A kernelGroup is the kernels of one line that have the same aspects and causes, from
// several instantiations or several files. The first stands for them all.
type kernelGroup struct {
	*Kernel
	name  string
	count int
	// captureBytes is the most that any of them captures.
	captureBytes int
}

func groupKernels(r *Report) []*kernelGroup {
	type key struct {
		file, name, needs string
		line              int
	}
	var groups []*kernelGroup
	known := map[key]*kernelGroup{}
	for _, u := range r.Units {
		// A wrapped kernel comes in the order of its wrapper's place, not of its own.
		kernels := slices.Clone(u.Kernels)
		slices.SortStableFunc(kernels, func(a, b Kernel) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
		for i := range kernels {
			k := &kernels[i]
			name := k.title()
			same := key{k.File, typename.Elide(name, 0), k.needs() + k.groupSizes(), k.Line}
			if len(name) > maxKernelName {
				name = same.name
			}
			if known[same] == nil {
				known[same] = &kernelGroup{Kernel: k, name: name}
				groups = append(groups, known[same])
			}
			g := known[same]
			g.captureBytes = max(g.captureBytes, k.CaptureBytes)
			if g.count++; name != g.name {
				g.name = same.name
			}
		}
	}
	return groups
}

// A tagTotal counts the kernels that have a tag.
type tagTotal struct {
	Tag     string
	Kernels int
}

// totals counts the kernels, and those with each tag. Aspects come first.
func totals(groups []*kernelGroup) (kernels int, byTag []tagTotal) {
	counts := map[string]int{}
	for _, g := range groups {
		kernels += g.count
		for _, tag := range g.tags() {
			counts[tag] += g.count
		}
	}
	last := []string{unknown, incomplete, noAspect}
	for _, tag := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(slices.Index(last, a), slices.Index(last, b)), cmp.Compare(a, b))
	}) {
		byTag = append(byTag, tagTotal{tag, counts[tag]})
	}
	return kernels, byTag
}
