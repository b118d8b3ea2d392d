package mlir_test

import (
	"io"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/dialect/gen"
	"github.com/syclcheck/syclcheck/dialect/mlir"
)

// Package gen imports mlir, so only an external test can import both.
func init() {
	mlir.WriteIRDL = func(w io.Writer, t *dialect.Table) error { return gen.Write(w, "irdl", t) }
}
