package extract

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Probes are the questions that only clang can answer, and libclang cannot put to it,
// so that a second parse must.
type Probes []probe

type probe interface {
	// source declares what answers the probe, at the end of the file.
	source() string
	// answer finds those declarations among the second parse's.
	answer(declarations []libclang.Cursor, unit *frontend.Unit)
}

// Source is the text to append to the file for the second parse.
func (p Probes) Source() string {
	text := "\n\n"
	for _, each := range p {
		text += each.source()
	}
	return text
}

// Answer completes the facts from the second parse.
func (p Probes) Answer(tu *libclang.Unit, unit *frontend.Unit) {
	declarations := tu.Declarations()
	for _, each := range p {
		each.answer(declarations, unit)
	}
}

// probeOf finds the one probe of a type, and adds it if there is none yet.
func probeOf[T any, P interface {
	*T
	probe
}](probes *Probes) P {
	for _, each := range *probes {
		if found, ok := each.(P); ok {
			return found
		}
	}
	added := P(new(T))
	*probes = append(*probes, added)
	return added
}
