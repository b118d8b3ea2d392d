package reader_test

import (
	"fmt"
	"log"

	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

func Example() {
	cmd, err := compdb.Translate(compdb.Entry{File: "../../testdata/examples/demo/histogram.cpp"}, compdb.Edits{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := reader.New("").Read(reader.Request{Command: cmd, SYCL: "builtin"}, reader.Observer{})
	if err != nil {
		log.Fatal(err)
	}
	for _, kernel := range result.Unit.Kernels {
		fmt.Println(kernel.Name, "at line", kernel.Place.Line, "has", len(kernel.Captures), "captures")
	}
	// Output: Histogram at line 22 has 2 captures
}
