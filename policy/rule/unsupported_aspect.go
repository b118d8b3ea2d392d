package rule

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
)

var unsupportedAspect = &rule{
	name:    "unsupported-aspect",
	summary: "A kernel needs an aspect that the target device lacks.",
	text: `A kernel that computes with double, with sycl::half or with 64-bit atomics fails
when it is submitted to a device without fp64, fp16 or atomic64. The rule applies
once a device is chosen with --target or the policy's target key; the example
assumes --target no-fp64. It reports each line that needs the aspect. Where a
literal promotes float arithmetic, --fix adds the suffix.`,
	wrong: `void run(sycl::queue &q, float *p) {
  q.single_task([=] { p[0] = p[1] * 0.1; });
}`,
	right: `void run(sycl::queue &q, float *p) {
  q.single_task([=] { p[0] = p[1] * 0.1f; });
}`,
}

// checkTargets walks the graph once for each distinct target.
func (p *program) checkTargets() {
	targets, roots := map[string]*policy.Target{}, map[string][]int{}
	kernels := map[int]report.Note{}
	for _, part := range p.parts {
		for _, k := range part.Kernels {
			if k.Target != nil {
				// Two policies may mean different devices by one name.
				encoded, _ := json.Marshal(k.Target)
				key, id := string(encoded), part.base+k.Node
				targets[key], roots[key], kernels[id] = k.Target, append(roots[key], id), k.Note
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(targets)) {
		p.checkTarget(targets[key], roots[key], kernels)
	}
}

func (p *program) checkTarget(target *policy.Target, roots []int, kernels map[int]report.Note) {
	var reached tree
	reached.grow(roots, func(node int, visit func(call, callee int)) {
		for call, callee := range p.callees[node] {
			visit(call, callee)
		}
	})
	type line struct {
		part, value, number int
		file                string
	}
	type use struct {
		node int
		site *site
	}
	var lines []line
	best := map[line]use{}
	for _, id := range reached.order {
		if id >= len(p.nodes) {
			continue
		}
		for i := range p.nodes[id].Sites {
			s := &p.nodes[id].Sites[i]
			if s.Finding.Severity == report.Off || !target.Lacks(p.names[s.Value]) {
				continue
			}
			at := line{p.owners[id], s.Value, s.Finding.Line, s.Finding.File}
			known, seen := best[at]
			if !seen {
				lines = append(lines, at)
			}
			if !seen || s.Rank < known.site.Rank {
				best[at] = use{id, s}
			}
		}
	}
	for _, at := range lines {
		f := best[at].site.Finding
		f.Message = fmt.Sprintf("%s needs %s, which the target %s lacks", f.Message, p.names[at.value], quote(target.Name))
		f.Notes = append(reached.chain(best[at].node, func(root int) report.Note { return kernels[root] }, p.callNote), f.Notes...)
		out := p.parts[at.part].out
		out.Findings = append(out.Findings, f)
	}
}
