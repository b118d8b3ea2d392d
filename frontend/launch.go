package frontend

// FaultKind is a way in which code that compiles goes wrong when it runs.
type FaultKind uint8

// The kinds of faults, named after the rules that report them.
const (
	DivergentCollective FaultKind = iota
	HostPointer
	DevicePointerOnHost
	MissingWait
	DanglingHostTask
	CopySize
	InvalidLaunch
)

// Fault is something that the dataflow analysis has evidence of. No policy bears on
// that analysis, so its results are kept with the facts, and the host code that it
// reads is not.
type Fault struct {
	Kind FaultKind
	Site *Site
	// Kernel is the entry of the kernel, for a fault in device code.
	Kernel FunctionID
	// Subject is the variable or function that it is about.
	Subject, Message, Help string
	Notes                  []Evidence
}

// Evidence is one step of the reasoning that leads to a fault. Its Site may be nil.
type Evidence struct {
	Site    *Site
	Message string
}

// Site is a place in a function, with the calls that led there.
type Site struct {
	Place Place
	// Function is a qualified name.
	Function string
	Caller   *Site
}

// SizedLaunch is a launch over an nd_range whose work-groups have a constant size.
type SizedLaunch struct {
	Site      *Site
	WorkItems int
}
