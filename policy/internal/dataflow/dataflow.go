// Package dataflow finds the faults of launches, barriers and memory, by running
// structured bodies on symbolic values.
//
// One machine (machine.go) serves host and device. A value is a term over the
// inputs, and each statement runs under a path, which is the conditions that lead
// to it. Calls are followed into their bodies, except that the SYCL and standard
// libraries are known by name.
//
// Each kernel runs once (device.go). That gives the path of each collective, and
// the captured pointers that it reads or writes through. The host code then runs
// (host.go), and binds those to the ranges and captures of each launch.
//
// The analysis is not sound, by design: a fault needs evidence. A collective is
// divergent only if two work-items are found that disagree on its path
// (witness.go), and whatever is unseen is taken to do the right thing.
package dataflow

import "github.com/syclcheck/syclcheck/frontend"

// Kind is a kind of fault.
type Kind uint8

// The kinds of faults.
const (
	DivergentCollective Kind = iota
	HostPointer
	DevicePointerOnHost
	MissingWait
	DanglingHostTask
	CopySize
	InvalidLaunch
)

// A Site is a place in a function, with the calls that led there.
type Site struct {
	Place    frontend.Place
	Function *frontend.Function
	Caller   *Site
}

// A Fault is what a rule may report.
type Fault struct {
	Kind Kind
	Site *Site
	// Subject is the variable or function that it is about.
	Subject, Message, Help string
	// Kernel is set for a fault in device code.
	Kernel *frontend.Kernel
	Notes  []Note
}

// A Note is one piece of the evidence for a fault.
type Note struct {
	Site    *Site
	Message string
}

// A Launch is an nd_range launch whose work-group size is constant.
type Launch struct {
	Kernel        *frontend.Kernel
	Site          *Site
	WorkGroupSize int64
}

// Result is all that the analysis finds in a unit. A fault that is reached in several
// ways may be listed more than once.
type Result struct {
	Faults   []Fault
	Launches []Launch
}

type analysis struct {
	Result
	terms  *terms
	device *code
	// kernels are in the unit's order, and byType finds them by the class of the functor.
	kernels []*kernel
	byType  map[frontend.TypeID]*kernel
}

// Analyse runs the kernels and the host code of a unit.
func Analyse(u *frontend.Unit) *Result {
	a := &analysis{terms: newTerms(), device: newCode(u), byType: map[frontend.TypeID]*kernel{}}
	for i := range u.Kernels {
		a.addKernel(&u.Kernels[i])
	}
	if u.Host != nil {
		a.runHost(u.Host)
	}
	for _, k := range a.kernels {
		a.checkSignature(k)
		if !k.launched {
			a.checkCollectives(k, a.unseenLaunch(k))
		}
	}
	return &a.Result
}

func quote(name string) string { return "'" + name + "'" }

// describe names an object in a message.
func describe(o *object) string {
	if o.name == "" {
		return "memory"
	}
	return quote(o.name)
}

func siteAt(place *frontend.Place) *Site {
	if place == nil {
		return nil
	}
	return &Site{Place: *place}
}
