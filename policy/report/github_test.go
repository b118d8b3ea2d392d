package report_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/policy/report"
)

func TestGitHub(t *testing.T) {
	assert.Equal(t, `::error file=src/blur.cpp,line=44,col=5,title=syclcheck%3A undefined-sycl-type::found type in the sycl namespace, but not in the SYCL dialect: 'sycl::marray'%0Anote: src/blur.cpp:41:3: in kernel 'Blur<float>'%0Ahelp: add it to the allow list
::warning file=src/blur.cpp,line=45,col=14,title=syclcheck%3A unsupported-aspect::this needs fp64
::error file=src/broken.cpp,title=syclcheck::this file could not be checked%0Asrc/broken.cpp:1:10: 'gone.hpp' file not found%0Ahelp: add its folder with -I
::notice title=syclcheck::checked with the built-in headers (2 files, such as src/blur.cpp)
::notice file=src/sharpen.cpp,title=syclcheck::no device code found
`, render(t, report.GitHub, storedReport(t)))
}

func TestGitHubKeepsUserTextAsText(t *testing.T) {
	f := report.Finding{Rule: "r", Severity: report.Error, File: "a,b:c%\n.cpp", Line: 1, Message: "x %0A\n::warning::y"}
	assert.Equal(t, "::error file=a%2Cb%3Ac%25%0A.cpp,line=1,title=syclcheck%3A r::x %250A%0A  ::warning::y\n",
		render(t, report.GitHub, only(f)))
}
