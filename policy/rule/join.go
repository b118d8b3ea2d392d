package rule

import (
	"encoding/json"
	"errors"
)

// Link is a part of a file that matters to the other files of its program. It
// never changes, so equal ones may be shared. Its JSON form is for the same
// version of this package only.
type Link struct{ link }

type link struct {
	Kernel *namedKernel `json:",omitempty"`
	Flow   *flow        `json:",omitempty"`
	Sites  []site       `json:",omitempty"`
}

// UnmarshalJSON refuses a link that Check cannot have made.
func (l *Link) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &l.link); err != nil {
		return err
	}
	if l.Flow != nil && !l.Flow.valid() {
		return errors.New("a call graph refers to a function that it does not have")
	}
	return nil
}

// File is one checked file of a program.
type File struct {
	Name        string
	DefinesMain bool
	// Links are those of its outcome, in the same order.
	Links []*Link
}

// Join applies the rules that span files, and returns what they add to each
// file's outcome. Two files that both define main are kept apart.
func Join(program []File) []Outcome {
	outcomes := make([]Outcome, len(program))
	joinKernelNames(program, outcomes)

	mains := map[string]bool{}
	for _, file := range program {
		if file.DefinesMain {
			mains[file.Name] = true
		}
	}
	var parts []part
	for i, file := range program {
		for _, l := range file.Links {
			if l != nil && l.Flow != nil {
				// With several programs in one folder, nothing says whose main a
				// file is linked with.
				parts = append(parts, part{flow: l.Flow.unpack(file.Links), out: &outcomes[i], private: file.DefinesMain && len(mains) > 1})
			}
		}
	}
	settle(parts, unobserved)
	return outcomes
}
