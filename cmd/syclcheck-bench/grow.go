package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Every generated kernel has a finding, so that reporting is measured too.
const (
	preamble = "#include <sycl/sycl.hpp>\n"
	launch   = "void launch%d(sycl::queue &q, float *p) { q.single_task([=] { p[0] = %s; }); }\n"
	offender = "sycl::marray<float, 2>(p[1])[0]"
)

func manyKernels(n int) []string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, launch, i, offender)
	}
	return []string{preamble + b.String()}
}

func deepCalls(n int) []string {
	var b strings.Builder
	fmt.Fprintf(&b, "float f0(float *p) { return %s; }\n", offender)
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&b, "float f%d(float *p) { return f%d(p) + 1; }\n", i, i-1)
	}
	return []string{preamble + b.String() + fmt.Sprintf(launch, 0, fmt.Sprintf("f%d(p)", n))}
}

func manyFiles(n int) []string {
	files := make([]string, n)
	for i := range files {
		files[i] = preamble + fmt.Sprintf(launch, i, offender)
	}
	return files
}

// grow prints the cost of generated code, and of ten times as much.
func (b *bench) grow() error {
	// This precompiles sycl.hpp, which would otherwise count against the first row.
	for _, s := range b.subjects() {
		if _, err := b.generated(s, "warm", manyKernels(1)); err != nil {
			return err
		}
	}
	fmt.Fprintln(b.out, "\n| Generated code | Seconds | CPU seconds | Largest process | Parent process |\n|---|---|---|---|---|")
	for _, kind := range []struct {
		name     string
		largest  int
		generate func(int) []string
	}{{"kernels in a file", b.files / 10, manyKernels}, {"calls deep", b.files, deepCalls}, {"files", b.files, manyFiles}} {
		for _, n := range []int{max(kind.largest/10, 1), max(kind.largest, 1)} {
			work := fmt.Sprintf("%d %s", n, kind.name)
			if !b.rows.MatchString(work) {
				continue
			}
			for _, s := range b.subjects() {
				spent, err := b.generated(s, work, kind.generate(n))
				if err != nil {
					return err
				}
				b.grown(work+s.suffix, spent)
			}
		}
	}
	if !b.rows.MatchString(editsWork) {
		return nil
	}
	return b.manyEdits(max(b.files/10, 1))
}

func (b *bench) grown(work string, c cost) {
	fmt.Fprintf(b.out, "| %s | %.2f | %.2f | %s | %s |\n", work, c.time.Seconds(), c.cpu.Seconds(), megabytes(c.peak), megabytes(c.parent))
}

func (b *bench) generated(s subject, name string, sources []string) (cost, error) {
	dir := filepath.Join(b.scratch, name)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return cost{}, err
	}
	var entries []map[string]string
	for i, source := range sources {
		file := fmt.Sprintf("k%d.cpp", i)
		entries = append(entries, map[string]string{"directory": dir, "file": file, "command": "icpx -fsycl -c " + file})
		if err := os.WriteFile(filepath.Join(dir, file), []byte(source), 0o644); err != nil {
			return cost{}, err
		}
	}
	database, err := json.Marshal(entries)
	if err != nil {
		return cost{}, err
	}
	if err := os.WriteFile(filepath.Join(dir, "compile_commands.json"), database, 0o644); err != nil {
		return cost{}, err
	}
	return measure(b.check(s, "generated", "-p", dir), true)
}
