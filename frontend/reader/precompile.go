package reader

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/pch"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// Share plans the reading of some of a run's requests, given by index. For each it sets Shared
// and Layers, and it sorts the indices so that workers seldom wait for one another.
func (r *Reader) Share(requests []Request, toRead []int) {
	if r.store == nil || len(requests) < pch.FewestSharers {
		return
	}
	planners := make([]*pch.Planner, len(requests))
	for i, req := range requests {
		if j, err := r.prepare(req, Observer{}); err == nil {
			planners[i] = j.planner()
		}
	}
	pch.Share(planners, toRead)
	for _, i := range toRead {
		if planner := planners[i]; planner != nil {
			requests[i].Shared, requests[i].Layers, requests[i].NoModule = int(planner.Extent), planner.Layers, !planner.TriesModule
		}
	}
}

// precompile finds or makes the PCH that the request calls for, if there can be one.
func (j *job) precompile() *pch.Layer {
	if j.store == nil || j.listsDoubleLiterals() {
		return nil
	}
	return j.planner().Precompile()
}

func (j *job) planner() *pch.Planner {
	return &pch.Planner{
		Store: j.store, Checker: j.checker, Tree: j.tree, Headers: j.headers, Command: j.Command,
		Start:  scan.Start{File: j.file, Forced: j.Command.ForcedIncludes, Path: j.scanPath(), SystemDirs: j.systemDirs()},
		Extent: pch.Extent(j.Shared), Layers: j.Layers, TriesModule: !j.NoModule, BuilderFor: j.builderFor, Discover: j.discover,
	}
}

// scanPath has the chosen headers among the compiler's, wherever the command has them.
func (j *job) scanPath() scan.Path {
	path := searchPath(j.Command)
	path.User = slices.DeleteFunc(path.User, func(dir string) bool { return dir == j.headers.Dir })
	path.System = append(j.headers.SearchDirs(), path.System...)
	return path
}

// builder is a job as a pch.Builder.
type builder struct{ *job }

func (j *job) builderFor(cmd compdb.Command) pch.Builder {
	b := builder{new(*j)}
	if !slices.Equal(cmd.Args, j.Command.Args) {
		b.Command = cmd
		b.setArguments()
	}
	return b
}

func (j builder) Setup() cache.Key { return j.setup }

func (j builder) Survey(text string) scan.Survey {
	defer j.Begin("survey headers")()
	search, _ := j.searchPathAfter(nil) // Making the header reports any failure.
	return scan.NewSurvey(j.snapshot.With(j.headers.VirtualFiles()), text, search.Dirs)
}
