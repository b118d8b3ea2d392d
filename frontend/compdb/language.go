package compdb

import (
	"path/filepath"
	"strconv"
	"strings"
)

// Language is what a command compiles its file as.
type Language int

// The languages that matter to a SYCL checker.
const (
	CXX Language = iota
	C
	// Other is Fortran, assembler, CUDA without SYCL, a resource script and the like.
	Other
)

// String returns the language's usual name.
func (l Language) String() string {
	switch l {
	case CXX:
		return "C++"
	case C:
		return "C"
	case Other:
		return "other"
	}
	return "Language(" + strconv.Itoa(int(l)) + ")"
}

var (
	otherExtensions = wordSet{list: `.f .for .ftn .fpp .f77 .f90 .f95 .f03 .f08 .f18 .cuf .s .sx .asm .nasm .rc .res
		.cu .hip .cl .m .mm .swift .rs .d .go .zig .cs .java .ispc .vala .ll .bc .spv .o .obj .a .so`}
	otherCompilers = wordSet{list: `gfortran ifx ifort flang flang-new nvfortran pgfortran ftn mpif90 mpifort mpiifx mpiifort
		as nasm yasm windres rc llvm-rc ispc swiftc rustc`}
	syclCompilers = wordSet{list: `dpcpp acpp syclcc syclcc-clang compute++`}
	clCompilers   = wordSet{list: `cl clang-cl icx-cl dpcpp-cl icl`}
)

// compilerFamily is a compiler's name without a version suffix such as "-14".
func compilerFamily(compiler string) string {
	name := programName(compiler)
	if stem := strings.TrimRight(name, "0123456789."); strings.HasSuffix(stem, "-") {
		return stem[:len(stem)-1]
	}
	return name
}

func isCXXDriver(family string) bool {
	return strings.Contains(family, "++") || syclCompilers.has(family) ||
		strings.HasSuffix(family, "icpx") || strings.HasSuffix(family, "icpc") || strings.HasSuffix(family, "cxx")
}

func isCUDAOrHIP(file, explicit string) bool {
	if explicit == "" || explicit == "none" {
		explicit = strings.TrimPrefix(filepath.Ext(file), ".")
	}
	return explicit == "cu" || explicit == "cuda" || explicit == "hip"
}

// languageOf applies a driver's rules: -x beats the extension, and a C++ driver
// reads C files as C++. What is not known to be something else counts as C++,
// so that no SYCL source is skipped for its name.
func languageOf(file, explicit, family string, cxxDriver bool) Language {
	switch extension := filepath.Ext(file); {
	case otherCompilers.has(family):
		return Other
	case strings.HasPrefix(explicit, "c++") || explicit == "sycl":
		return CXX
	case explicit == "c" || explicit == "c-header" || explicit == "cpp-output":
		return C
	case explicit != "" && explicit != "none", otherExtensions.has(strings.ToLower(extension)):
		return Other
	case (extension == ".c" || extension == ".i") && !cxxDriver:
		return C
	}
	return CXX
}
