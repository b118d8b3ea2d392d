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

import (
	"fmt"

	"github.com/syclcheck/syclcheck/frontend"
)

// Host is the host code around a unit's kernels: the functions of the source file
// that submit work or allocate USM, and those that they call. The functions of
// system headers are only declared, and so are the farthest in the user's headers.
type Host struct {
	// Code has only Headers, Functions, Types and Globals. Its IDs are its own, and its
	// functions have no Symbol and no summaries. Those of system headers have no Params,
	// and their classes no Bases or Fields. A constant mentions only each sizeof that is
	// a factor of it.
	Code *frontend.Unit
	// Roots are the functions that submit work or allocate USM, themselves or
	// through others.
	Roots []frontend.FunctionID
	// NoReturn are the functions that never return, such as abort.
	NoReturn []frontend.FunctionID
	// DeviceTypes has, for each of Code.Types, the ID of that class in the device
	// code, or zero. It ties a launch to its kernel.
	DeviceTypes []frontend.TypeID
}

type analysis struct {
	terms  *terms
	device *code
	// kernels are in the unit's order, and byType finds them by the class of the functor.
	kernels []*kernel
	byType  map[frontend.TypeID]*kernel
	// recorded has what is in the facts already.
	recorded map[string]bool
}

// Analyse fills in a unit's Faults, and the SizedLaunches of its kernels. The host
// code may be nil.
func Analyse(u *frontend.Unit, host *Host) {
	a := &analysis{terms: newTerms(), device: newCode(u), byType: map[frontend.TypeID]*kernel{}, recorded: map[string]bool{}}
	for i := range u.Kernels {
		a.addKernel(&u.Kernels[i])
	}
	if host != nil {
		a.runHost(host)
	}
	for _, k := range a.kernels {
		a.checkSignature(k)
		if !k.launched {
			a.checkCollectives(k, a.unseenLaunch(k))
		}
	}
}

// isNew holds the first time that something is met at a site, since a loop's body runs
// more than once. The callers count too: a policy may place the finding at any of them.
func (a *analysis) isNew(site *frontend.Site, what ...any) bool {
	for ; site != nil; site = site.Caller {
		what = append(what, site.Place)
	}
	key := fmt.Sprintln(what...)
	isNew := !a.recorded[key]
	a.recorded[key] = true
	return isNew
}

func (a *analysis) report(f frontend.Fault) {
	if a.isNew(f.Site, f.Kind, f.Subject, f.Kernel) {
		a.device.unit.Faults = append(a.device.unit.Faults, f)
	}
}

func quote(name string) string { return "'" + name + "'" }

// describe names an object in a message.
func describe(o *object) string {
	if o.name == "" && o.storage == stackStorage {
		return "a temporary"
	} else if o.name == "" {
		return "memory"
	}
	return quote(o.name)
}

// noteAt points at a declaration or a branch, whose place may be unknown.
func noteAt(place *frontend.Place, message string) frontend.Evidence {
	if place == nil {
		return frontend.Evidence{Message: message}
	}
	return frontend.Evidence{Site: &frontend.Site{Place: *place}, Message: message}
}
