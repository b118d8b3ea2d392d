package frontend

// Host is the host code around a unit's kernels: the functions of the source file
// that submit work or allocate USM, and those that they call. The functions of
// system headers are only declared, and so are the farthest in the user's headers.
type Host struct {
	// Code has only Headers, Functions, Types and Globals. Its IDs are its own, and
	// its functions have no Symbol and no summaries. Those of system headers have no
	// Params, and their classes have no Bases or Fields. A constant mentions only each
	// sizeof that is a factor of it.
	Code *Unit
	// Roots are the functions that submit work or allocate USM, themselves or
	// through others.
	Roots []FunctionID
	// NoReturn are the functions that never return, such as abort.
	NoReturn []FunctionID
	// DeviceTypes has, for each of Code.Types, the ID of that class in the device
	// code, or zero. It ties a launch to its kernel.
	DeviceTypes []TypeID
}
