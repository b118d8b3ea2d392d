package headers

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// install writes the embedded headers to a folder, so that the tests parse
// what the binary holds.
func install(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range Files() {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// clang parses device code against the headers in dir, and returns what it prints.
func clang(t *testing.T, dir string, args ...string) string {
	t.Helper()
	args = append([]string{"-fsyntax-only", "-w", "-Xclang", "-fsycl-is-device", "-isystem", dir, "-D" + AllStandardHeaders}, args...)
	out, err := exec.Command("clang-22", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("clang-22 %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func TestProgramsParse(t *testing.T) {
	dir := install(t)
	programs, err := filepath.Glob("testdata/*.cpp")
	if err != nil || len(programs) == 0 {
		t.Fatalf("no programs in testdata: %v", err)
	}

	// One translation unit for each standard keeps the test short.
	var all strings.Builder
	all.WriteString("#define SYCL_SIMPLE_SWIZZLES\n")
	for _, program := range programs {
		all.WriteString("#include \"" + program + "\"\n")
	}
	unity := filepath.Join(t.TempDir(), "all.cpp")
	if err := os.WriteFile(unity, []byte(all.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, std := range []string{"c++17", "c++23"} {
		t.Run(std, func(t *testing.T) { clang(t, dir, "-std="+std, "-I.", unity) })
	}
}

// A fault here would cost only speed, since a file that fails is read again with all of them.
func TestKernelsNeedNoneOfTheCostlyStandardHeaders(t *testing.T) {
	dir := install(t)
	for _, std := range []string{"c++17", "c++20"} {
		clang(t, dir, "-std="+std, "-U"+AllStandardHeaders, "testdata/aspects.cpp")
	}
}

// Each launch in kernels.cpp names its kernel after the entry point that it
// should instantiate, such as parallel_for_offset.
func TestEachKernelIsOneInstantiation(t *testing.T) {
	const program = "testdata/kernels.cpp"
	source, err := os.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, m := range regexp.MustCompile(`(?:class|struct) ((?:single_task|parallel_for)_\w+)`).FindAllSubmatch(source, -1) {
		want = append(want, string(m[1]))
	}

	dump := clang(t, install(t), "-std=c++17", "-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=sycl::detail::kernel_", program)
	instantiation := regexp.MustCompile(`FunctionDecl .* used kernel_(\w+) .*\n.*TemplateArgument type '(?:\w+::)*(.*)'`)
	var got []string
	for _, m := range instantiation.FindAllStringSubmatch(dump, -1) {
		entry, name := m[1], m[2]
		if !strings.HasPrefix(name, entry) {
			t.Errorf("%s goes through kernel_%s", name, entry)
		}
		got = append(got, name)
	}
	slices.Sort(want)
	slices.Sort(got)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("kernels:\n got %q\nwant %q", got, want)
	}
}

// The prelude's function-like macros must match each entry point's one
// declaration, and no call.
func TestEntryPointsAreDeclaredOnce(t *testing.T) {
	for _, entry := range []string{"kernel_single_task", "kernel_parallel_for", "kernel_parallel_for_work_group"} {
		use := regexp.MustCompile(`\b` + entry + `\s*\(`)
		count := 0
		for _, text := range Files() {
			count += len(use.FindAllString(text, -1))
		}
		if count != 1 {
			t.Errorf("%s( appears %d times, want 1", entry, count)
		}
	}
}

func TestEveryPartIsIncluded(t *testing.T) {
	files := Files()
	for name := range files {
		if strings.HasPrefix(name, "sycl/builtin/") && !strings.Contains(files["sycl/sycl.hpp"], "<"+name+">") {
			t.Errorf("sycl/sycl.hpp does not include %s", name)
		}
	}
}

// With the namespace declared, a missing extension could not be told from a typo.
func TestNoVendorExtensions(t *testing.T) {
	ext := regexp.MustCompile(`namespace (\w+::)*ext\b`)
	for name, text := range Files() {
		if strings.Contains(name, "/ext/") || ext.MatchString(text) {
			t.Errorf("%s declares a vendor extension", name)
		}
	}
}
