package differential

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

// harness compares files one after another.
type harness struct {
	oracle oracle
	reader *reader.Reader
	sycl   string
	out    io.Writer
}

func (h harness) compareAll(entries []compdb.Entry, stderr io.Writer) int {
	var total tally
	var outcomes [failed + 1]int
	status := agreed
	for _, entry := range entries {
		outcome := agreed
		switch c, err := h.compareFile(entry); {
		case err != nil:
			outcome = failed
			fmt.Fprintf(h.out, "%s: not compared: %v\n", entry.File, err)
		case c == nil:
			continue
		default:
			total = tally{total.kernels + c.kernels, total.externals + c.externals, total.functions + c.functions, total.classes + c.classes}
			for _, difference := range c.differences {
				outcome = differed
				fmt.Fprintf(h.out, "%s: %s\n", entry.File, difference)
			}
		}
		outcomes[outcome]++
		status = max(status, outcome)
	}
	fmt.Fprintf(stderr, "files: %d agree, %d differ, %d not compared; compared: %d kernels, %d SYCL_EXTERNAL functions, %d reachable functions, %d classes\n",
		outcomes[agreed], outcomes[differed], outcomes[failed], total.kernels, total.externals, total.functions, total.classes)
	if outcomes == [failed + 1]int{} {
		return failed
	}
	return status
}

// compareFile gives nil for an entry that is not C++.
func (h harness) compareFile(entry compdb.Entry) (*comparison, error) {
	cmd, err := compdb.Translate(entry, compdb.Edits{})
	if err != nil || cmd.Language != compdb.CXX {
		return nil, err
	}
	module, err := h.oracle.compile(cmd)
	if err != nil {
		return nil, err
	}
	prefix := filepath.Dir(filepath.Dir(h.oracle.compiler))
	result, err := h.reader.Read(reader.Request{Command: cmd, SYCL: cmp.Or(h.sycl, prefix), Shared: -1}, reader.Observer{})
	if err != nil {
		return nil, err
	}
	return compare(readModule(module), readFacts(result.Unit), result.Unit.AspectNames), nil
}
