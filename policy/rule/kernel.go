package rule

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/callgraph"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A kernel is one of the unit's, as its user knows it.
type kernel struct {
	*frontend.Kernel
	// inSource is set if the source being checked, not a header, has or launches it.
	inSource bool
}

func (c *check) placeKernels() {
	c.byEntry = map[frontend.FunctionID]*kernel{}
	var traced []frontend.FunctionID
	for i := range c.unit.Kernels {
		k := &kernel{Kernel: &c.unit.Kernels[i]}
		k.inSource = k.Place.File == c.unit.File
		c.kernels, c.byEntry[k.Entry] = append(c.kernels, k), k
		if k.Name == c.TraceKernel || c.unit.Function(k.Entry).Symbol == c.TraceKernel {
			traced = append(traced, k.Entry)
		}
	}
	if c.TraceKernel != "" {
		c.traced = c.graph.Reach(callgraph.All, traced)
	}
}

func (c *check) kernelNotes(k *kernel) []report.Note {
	return []report.Note{c.note(k.Place, "in kernel "+quote(k.Name))}
}
