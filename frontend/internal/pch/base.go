package pch

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// Most of a command's macros and include folders mean nothing to sycl.hpp. So it
// is precompiled without them, for all of a project's targets to share. That is
// sound if it never mentions those macros and names no header in those folders,
// which is checked for each file.

// general is a source with only some of its macros and folders.
type general struct {
	*Planner
	builder     Builder
	onlyLibrary bool
	text        string
	// The rest is what was left out.
	macroArgs, macros, dirs []string
}

// likelyMatters only saves making a header that the check would then refuse.
func likelyMatters(macro string) bool {
	return strings.HasPrefix(macro, "_") || strings.HasPrefix(macro, "SYCL") || strings.HasPrefix(macro, "CL_") || macro == "NDEBUG"
}

// generalise keeps the macros and folders that matter. It gives nil if one of
// those macros cannot be moved ahead of sycl.hpp.
func (pl *Planner) generalise(hoist *scan.Hoist, matters map[string]bool) *general {
	if hoist == nil {
		return nil
	}
	g := &general{Planner: new(*pl)}
	g.onlyLibrary = len(matters) == 0 // a folder that matters holds a header of the user's
	leavesOut := func(macro string) bool {
		if matters[macro] || likelyMatters(macro) {
			return false
		}
		g.macros = append(g.macros, macro)
		return true
	}
	for _, macro := range hoist.Macros {
		if leavesOut(macro.Name) {
			continue
		}
		if g.text += macro.Line; macro.Line == "" {
			return nil
		}
	}
	g.text += hoist.Include
	g.Command.Args = nil
	for args := pl.Command.Args; len(args) > 0; {
		length, dir := 1, ""
		if slices.Contains([]string{"-isystem", "-iquote", "-idirafter"}, args[0]) && len(args) > 1 {
			length, dir = 2, args[1]
		} else if rest, ok := strings.CutPrefix(args[0], "-I"); ok {
			dir = rest
		}
		switch {
		case dir != "" && !matters[dir]:
			g.dirs = append(g.dirs, dir)
		case IsMacroArg(args[0]) && leavesOut(scan.MacroName(args[0][len("-D"):])):
			g.macroArgs = append(g.macroArgs, args[0])
		default:
			g.Command.Args = append(g.Command.Args, args[:length]...)
		}
		args = args[length:]
	}
	g.Command.IncludeDirs = slices.DeleteFunc(slices.Clone(pl.Command.IncludeDirs), func(dir string) bool { return slices.Contains(g.dirs, dir) })
	g.builder = pl.BuilderFor(g.Command)
	// The implementation's own folders are searched in any case.
	g.dirs = slices.DeleteFunc(g.dirs, func(dir string) bool { return slices.Contains(pl.Headers.SearchDirs(), dir) })
	return g
}

// IsMacroArg holds for a -D or -U argument.
func IsMacroArg(arg string) bool { return strings.HasPrefix(arg, "-D") || strings.HasPrefix(arg, "-U") }

// commonBase gives sycl.hpp precompiled with no more than it needs, or nil.
func (pl *Planner) commonBase(hoist *scan.Hoist) *Layer {
	matters := map[string]bool{}
	for {
		g := pl.generalise(hoist, matters)
		if g == nil {
			return nil
		}
		order := Order{Text: g.text, OnlyLibrary: g.onlyLibrary, Outlines: hoist == asModule}
		order.Key = cache.NewKey(string(g.builder.Setup()), g.text, strconv.FormatBool(order.Outlines))
		recorder := pl.Checker.Record(cache.Parse{Started: time.Now()})
		var found []string
		if len(matters) == 0 && len(g.macros)+len(g.dirs) > 0 && !order.Outlines {
			found = g.needed(g.survey(order.Key), recorder)
		}
		if len(found) == 0 {
			p := g.layer(g.builder, order)
			if p == nil {
				return nil
			}
			if found = g.needed(scan.Survey{Words: p.Words, Lookups: p.Lookups}, recorder); len(found) == 0 {
				if order.Outlines {
					p = g.moduleOf(p, order.Key)
				}
				return g.adapt(p, recorder)
			}
		}
		for _, name := range found {
			matters[name] = true
		}
		pl.Discover("precompiled header: it must be made with " + strings.Join(found, ", "))
	}
}

// needed lists the macros and folders that were left out, and that the headers mention or search.
func (g *general) needed(headers scan.Survey, recorder *cache.Recorder) []string {
	return slices.Concat(
		slices.DeleteFunc(slices.Clone(g.macros), func(macro string) bool { return !headers.Words.Has(macro) }),
		slices.DeleteFunc(slices.Clone(g.dirs), func(dir string) bool { return recorder.Lacks(dir, headers.Lookups) }))
}

// survey foretells what the header needs, so that none is made only to be refused.
// The header has the last word, so a stored survey is never checked.
func (g *general) survey(key cache.Key) (s scan.Survey) {
	if g.Store.Load(cache.Surveys, key, &s) == nil {
		return s
	}
	s = g.builder.Survey(g.text)
	_ = g.Store.Save(cache.Surveys, key, s)
	return s
}

// adapt makes the header stand for one made with all that was left out.
func (g *general) adapt(p *Layer, lacks *cache.Recorder) *Layer {
	if p == nil {
		return nil
	}
	p.Lacking, p.Search.Dirs = g.macroArgs, append(p.Search.Dirs, g.dirs...)
	if len(g.dirs) == 0 {
		return p
	}
	inputs, err := lacks.Inputs()
	if err != nil {
		return nil
	}
	key, err := g.Store.Share(inputs)
	if err != nil {
		return nil
	}
	p.Inputs = append(p.Inputs, key)
	return p
}
