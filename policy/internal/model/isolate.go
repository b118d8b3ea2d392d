package model

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// An isolation is all that the checkers of kernels may know of a launch. They work on a copy that has
// nothing else, so launches with the same key get the same answers, and each can have a core.
type isolation struct {
	launch *Launch
	// given are the host's conditions that bear on the kernel, innermost first, and rest the others.
	given, rest []*Term
	*term.Excerpt
	// events are the accesses and the collectives. A path comes after its parent.
	events  []any
	paths   numbering[*symbolic.Path]
	objects numbering[*Object]
}

// A numbering lists some things in the order in which they were met.
type numbering[T comparable] struct {
	all     []T
	numbers map[T]int64
}

// add reports whether a thing is new.
func (n *numbering[T]) add(thing T) bool {
	if _, known := n.numbers[thing]; known {
		return false
	} else if n.numbers == nil {
		n.numbers = map[T]int64{}
	}
	n.numbers[thing], n.all = int64(len(n.all)), append(n.all, thing)
	return true
}

// isolate changes nothing of the launch's. Bearing is that of the replay's solver.
func isolate(l *Launch, bearing func(conditions, inputs []*Term) (given, rest []*Term)) *isolation {
	x, roots := &isolation{launch: l}, slices.Clone(l.assumed)
	var addPath func(*symbolic.Path)
	addPath = func(p *symbolic.Path) {
		if _, known := x.paths.numbers[p]; !known && p != nil {
			addPath(p.Parent)
			x.paths.add(p)
			roots = append(roots, p.Condition)
		}
	}
	addEvent := func(e any, at At, terms ...*Term) {
		addPath(at.Path)
		if x.events, roots = append(x.events, e), append(roots, terms...); at.Loop != nil {
			roots = append(roots, at.Loop.Iteration)
		}
	}
	for _, e := range l.Trace {
		switch e := e.(type) {
		case *Collective:
			addEvent(e, e.At, e.Uniform, e.Lane)
		case *Access:
			addEvent(e, e.At, e.Pointer, e.Size, e.Value)
			for _, t := range e.Targets {
				if roots = append(roots, t.Offset); x.objects.add(t.Object) {
					roots = append(roots, t.Object.Base, t.Object.Size)
				}
			}
		}
	}
	for _, place := range l.Grid.Terms() {
		roots = append(roots, *place)
	}
	x.given, x.rest = bearing(l.Path.Conditions(), solve.Inputs(roots...))
	for t := range l.sources {
		roots = append(roots, t)
	}
	if l.Loop != nil {
		roots = append(roots, l.Loop.Iteration)
	}
	x.Excerpt = term.NewExcerpt(append(roots, x.given...))
	return x
}

// key stands for all that the copy has, but for the names and places that only a fault shows.
func (x *isolation) key(largestGroup int) xxh3.Uint128 {
	l, key := x.launch, x.AppendKey(nil)
	add := func(numbers ...int64) { key = term.AppendNumbers(key, numbers...) }
	addTerms := func(terms ...*Term) {
		add(int64(len(terms)))
		for _, t := range terms {
			add(x.Number(t))
		}
	}
	addFlags := func(flags ...bool) {
		for _, flag := range flags {
			add(term.Truth(flag))
		}
	}
	add(int64(largestGroup), int64(l.Kind), term.Truth(l.Seen()), x.NumberOfLoop(l.Loop), int64(l.Grid.Dimensions), l.Grid.SubGroupSize)
	add(int64(len(l.Grid.Valid)), int64(len(x.paths.all)), int64(len(x.objects.all)))
	for _, place := range l.Grid.Terms() {
		addTerms(*place)
	}
	addTerms(x.given...)
	addTerms(l.assumed...)
	for _, p := range x.paths.all {
		add(x.paths.numbers[p.Parent], x.Number(p.Condition))
	}
	for _, o := range x.objects.all {
		add(int64(o.Storage), o.Element, x.Number(o.Base), x.Number(o.Size))
		addFlags(o.Watched, o.Model == nil)
	}
	for _, e := range x.events {
		switch e := e.(type) {
		case *Collective:
			add(-1, x.paths.numbers[e.Path], x.NumberOfLoop(e.Loop), int64(e.Scope), x.Number(e.Uniform), x.Number(e.Lane))
			addFlags(e.Local, e.Global, e.Implicit)
		case *Access:
			add(int64(len(e.Targets)), x.paths.numbers[e.Path], x.NumberOfLoop(e.Loop), x.Number(e.Pointer), x.Number(e.Size), x.Number(e.Value))
			addFlags(e.Writes, e.Atomic, e.Updates, e.Together)
			for _, t := range e.Targets {
				add(x.objects.numbers[t.Object], x.Number(t.Offset), term.Truth(t.Perhaps))
			}
		}
	}
	return xxh3.Hash128(key)
}

// copy makes the launch again, with a Builder of its own. A field that is added here belongs in the key too.
func (x *isolation) copy() (*Launch, *term.Builder) {
	from, c, grid := x.launch, x.Copy(), *x.launch.Grid
	grid.Valid = slices.Clone(grid.Valid)
	for _, place := range grid.Terms() {
		*place = c.Term(*place)
	}
	l := &Launch{At: At{Point: from.Point, Path: &symbolic.Path{}, Loop: c.Loop(from.Loop)}, Kind: from.Kind, Kernel: from.Kernel, Grid: &grid, sources: map[*Term]source{}}
	for _, condition := range slices.Backward(x.given) {
		l.Path = l.Path.Step(c.Term(condition), symbolic.Point{}, nil)
	}
	for _, fact := range from.assumed {
		l.assumed = append(l.assumed, c.Term(fact))
	}
	for t, call := range from.sources {
		l.sources[c.Term(t)] = call
	}
	paths, objects := make([]*symbolic.Path, len(x.paths.all)), make([]Object, len(x.objects.all))
	for i, p := range x.paths.all {
		if paths[i] = (&symbolic.Path{}); p.Parent != nil {
			paths[i] = paths[x.paths.numbers[p.Parent]].Step(c.Term(p.Condition), p.Branch, p.Node)
		}
	}
	for i, o := range x.objects.all {
		objects[i] = Object{Storage: o.Storage, Name: o.Name, Place: o.Place, Base: c.Term(o.Base), Size: c.Term(o.Size), Element: o.Element, Watched: o.Watched, Model: o.Model}
	}
	at := func(at At) At {
		return At{Point: at.Point, Path: paths[x.paths.numbers[at.Path]], Loop: c.Loop(at.Loop)}
	}
	for _, e := range x.events {
		switch e := e.(type) {
		case *Collective:
			l.Trace = append(l.Trace, &Collective{
				At: at(e.At), Launch: l, Name: e.Name, Scope: e.Scope, Local: e.Local, Global: e.Global, Uniform: c.Term(e.Uniform), Lane: c.Term(e.Lane), Implicit: e.Implicit,
			})
		case *Access:
			a := &Access{
				At: at(e.At), Launch: l, Pointer: c.Term(e.Pointer), Size: c.Term(e.Size), Value: c.Term(e.Value),
				Writes: e.Writes, Atomic: e.Atomic, Updates: e.Updates, Together: e.Together,
			}
			for _, t := range e.Targets {
				a.Targets = append(a.Targets, symbolic.Target{Object: &objects[x.objects.numbers[t.Object]], Offset: c.Term(t.Offset), Perhaps: t.Perhaps})
			}
			l.Trace = append(l.Trace, a)
		}
	}
	return l, c.Builder
}
