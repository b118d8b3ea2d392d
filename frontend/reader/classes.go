package reader

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/extract"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// classes answers a request with ListClasses. It parses twice: to see the
// templates, and then to instantiate them. A PCH would hide their declarations.
func (j *job) classes() (*Result, error) {
	version, resourceDir, err := j.lib.load()
	if err != nil {
		return nil, err
	}
	j.release, j.resourceDir = releaseOf(version), resourceDir
	j.args = append(j.args, "-ferror-limit=0", "-Xclang", "-skip-function-bodies")
	text, options := string(j.file.Text), j.extractOptions(nil)
	tu, err := j.parse("parse", nil, text)
	if err != nil {
		return nil, err
	}
	var samples extract.Samples
	if err = j.parseErrors(tu, j.filesRead(tu, nil)); err == nil {
		samples = extract.ChooseSamples(tu, options, j.Sampled)
	}
	tu.Close()
	if err != nil {
		return nil, err
	}
	if tu, err = j.parse("probe", nil, text+samples.Source()); err != nil {
		return nil, err
	}
	defer tu.Close()
	// Many samples are errors, but after a fatal one clang instantiates no more.
	diagnostics := tu.Diagnostics()
	if i := slices.IndexFunc(diagnostics, func(d libclang.Diagnostic) bool { return d.IsError && isFatal(d) }); i >= 0 {
		return nil, failure("the templates of the SYCL headers could not be instantiated: "+diagnostics[i].Message, "please report this, and name the headers")
	}
	result := &Result{UsesSYCL: true}
	result.Unit, result.Classes = extract.Classes(tu, options, samples)
	return result, nil
}
