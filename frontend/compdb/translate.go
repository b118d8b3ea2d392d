package compdb

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Edits are a user's changes to every command.
type Edits struct {
	// Before and After are added around the command's own arguments.
	Before, After []string
	// Remove deletes those of the command's own flags that match a pattern,
	// each with its value. In a pattern, '*' matches any text.
	Remove []string
	// Pass chooses which of the compiler's passes is translated: the name of a device, which
	// the command need not have, or frontend.HostPass. The default is the command's first.
	Pass string
}

// Command is what a compile command says about how to read its file.
type Command struct {
	// Directory and File are absolute.
	Directory, File string
	// Compiler is as written, made absolute if it has a slash; "" if there is none.
	// For a known wrapper, it is the compiler that the wrapper runs.
	Compiler string
	Driver   Driver
	// Args holds only what bears on parsing the file as C++, in a canonical
	// spelling with absolute paths. It has no source, -x or -include, and
	// nothing that makes clang write a file, load code or run a program.
	// A vendor flag that turns off a predefined macro appears as -U.
	Args []string
	// Pass is the one that Args are for, and TargetMacros are the -D and -U arguments by
	// which DPC++ tells it of the devices.
	Pass         Device
	TargetMacros []string
	// FlagsNamePasses is set if a flag is for some passes only. Otherwise all have the same Args.
	FlagsNamePasses bool
	// Devices are those that the command names, each once. With none, it has one device pass.
	Devices []Device
	// These are as in frontend.Pass.
	DefaultSubGroupSize                          int
	OneImage, EmulatesFP64Conversions, HeapIsUSM bool
	// Dropped lists the flags that had no effect.
	Dropped []Dropped
	// ForcedIncludes are the -include files: absolute if found from
	// Directory, and otherwise as written, to be searched for.
	ForcedIncludes []string
	// QuoteDirs are searched for #include "...", and then IncludeDirs, which
	// serve #include <...> too. Both are in search order and also in Args.
	QuoteDirs, IncludeDirs []string
	// Language is what the build compiles the file as.
	Language Language
	// SYCL reports that a flag or the compiler's name asks for SYCL.
	SYCL bool
	// FPAccuracy is the value of -ffp-accuracy=, such as "high" or "low:sin,cos".
	FPAccuracy string
	// Unoptimized reports -O0, or -g with no level. Without either, DPC++ optimises
	// device code, although Args has no -O.
	Unoptimized bool
	// Output is the absolute path of the object file, if the command names one.
	// A SYCL -cc1 line has none, since it writes a temporary file of the driver's.
	Output string
	// Inputs are the files that were read to translate the command: response files,
	// configuration files and CMake's list of headers to precompile.
	Inputs []string
}

// Dropped is a flag that Translate left out.
type Dropped struct {
	// Flag is as written, with a space before a separate value.
	Flag, Reason string
	// Unknown marks a flag that could change what is parsed, and so qualifies any verdict.
	Unknown bool
}

// Translate reduces a GCC-style compile command to what libclang needs.
// The entry's Arguments may lack the compiler and the source file, and an empty
// Directory means the current one. Translate reads the files of Command.Inputs, and runs nothing.
func Translate(e Entry, edits Edits) (Command, error) {
	directory, err := filepath.Abs(e.Directory)
	if err != nil {
		return Command{}, fmt.Errorf("cannot locate the command's folder: %w", err)
	}
	file := resolve(directory, e.File)
	t := translator{invocation: peelLaunchers(directory, file, e.Arguments), architecture: runtime.GOARCH, pchSources: e.PCHSources}
	wrapped := t.unwrapCompiler(file)
	t.command = Command{Directory: t.directory, File: file, Compiler: t.compiler, Driver: Driver{Wrapped: wrapped}}
	if e.Output != "" {
		t.command.Output = resolve(directory, e.Output)
	}
	options, err := t.editedOptions(edits)
	if err != nil {
		return Command{}, err
	}
	for _, o := range options {
		if o.name == "-working-directory" && !o.incomplete {
			t.directory = resolve(t.command.Directory, o.value)
		}
	}
	for _, o := range options {
		t.apply(o)
	}
	return t.finish()
}

// translator gathers the effect of each option on one command.
type translator struct {
	invocation
	command      Command
	architecture string
	pchSources   map[string]string

	driverMode, language    string
	sawSource, frontEndLine bool

	flags  languageFlags
	search searchFlags
	vendor vendorFlags
}

func (t *translator) editedOptions(edits Edits) ([]option, error) {
	expander := responseExpander{directory: t.directory}
	type edited struct {
		options []option
		remove  []string
	}
	var own []option
	var parts []edited
	for _, part := range [...]struct{ arguments, remove []string }{
		{arguments: edits.Before}, {t.arguments, edits.Remove}, {arguments: edits.After},
	} {
		arguments, err := expander.expand(part.arguments)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(arguments, func(a string) bool { return strings.Contains(a, "\x00") }); i >= 0 {
			return nil, fmt.Errorf("the argument %.60q holds a NUL byte; a UTF-16 response file needs a byte order mark", arguments[i])
		}
		options := removeMatching(parseOptions(arguments), part.remove)
		own, parts = append(own, options...), append(parts, edited{options, part.remove})
	}
	configured, err := t.configOptions(&expander, own)
	t.command.Inputs = expander.paths
	configured = removeMatching(configured, edits.Remove)
	if err = cmp.Or(err, t.choosePass(slices.Concat(configured, own), edits.Pass)); err != nil {
		return nil, err
	}
	var all []option
	for _, part := range slices.Insert(parts, 0, edited{configured, edits.Remove}) {
		all = append(all, removeMatching(unwrap(part.options, t.command.Pass), part.remove)...)
		t.command.FlagsNamePasses = t.command.FlagsNamePasses || slices.ContainsFunc(part.options, func(o option) bool {
			forwards, _ := t.command.Pass.passesOn(o.name)
			return forwards
		})
	}
	return all, nil
}

func (t *translator) apply(o option) {
	switch {
	case o.incomplete:
		t.dropUnknown(o, "its value is missing")
	case t.applyDriver(o), t.applySearch(o), t.applyCodeFlag(o), t.applyVendor(o), t.applyFrontEndFlag(o), t.applyLanguageFlag(o):
	default:
		t.dropOther(o)
	}
}

// applyDriver handles what is compiled, as what, and to where.
func (t *translator) applyDriver(o option) bool {
	switch {
	case o.name == "" && resolve(t.directory, o.value) == t.command.File:
		t.sawSource = true
	case o.name == "" && (strings.ContainsAny(o.value, "$`;|") || strings.Contains(o.value, " -") || strings.Contains(o.value, "&&")):
		t.dropUnknown(o, "a shell could expand it into flags, and none is run")
	case o.name == "":
		t.drop(o, "it is neither a flag nor the source file")
	case o.name == "-o":
		t.command.Output = resolve(t.directory, o.value)
		t.drop(o, noBearing)
	case o.name == "-cc1":
		t.frontEndLine = true
	case hasAnyPrefix(o.name, "--config", "--no-default-config", "-working-directory"): // applied before any other
	case o.name == "--driver-mode":
		t.driverMode = o.value
	case o.name == "-x" && !isIntelProcessor(o.value):
		if !t.sawSource { // -x applies to the files after it
			t.language = o.value
		}
	default:
		return false
	}
	return true
}

func (t *translator) finish() (Command, error) {
	c, family := &t.command, compilerFamily(t.compiler)
	if t.driverMode == "cl" || clCompilers.has(family) || strings.HasSuffix(strings.ToLower(t.compiler), "icx.exe") {
		return Command{}, fmt.Errorf("the command for %s is in the style of cl.exe, which is not supported; "+
			"configure the build with a GCC-style driver such as icpx or clang++", c.File)
	}
	c.Driver.Family, c.Driver.DPCPP = family, t.vendor.dpcpp
	c.SYCL = !t.vendor.syclOff && (t.vendor.syclOn || syclCompilers.has(family))
	c.Language = languageOf(c.File, t.language, family, c.SYCL || t.driverMode == "g++" || isCXXDriver(family))
	if c.SYCL && isCUDAOrHIP(c.File, t.language) { // SYCL compilers allow kernels of both kinds in one source
		c.Language = CXX
	}
	if t.frontEndLine && c.SYCL {
		c.Output = ""
	}
	t.finishDropped(family)
	c.FPAccuracy = t.vendor.accuracy
	c.Unoptimized = t.flags.optimization == "" && (t.flags.sawLevel || t.flags.debug)
	if t.vendor.floatModel != "" {
		t.flags.switches = slices.Insert(t.flags.switches, 0, t.vendor.floatModel)
	}
	c.Args = slices.Concat(t.flags.arguments(), t.vendor.macros(c.SYCL), t.flags.macros, t.finishSearch())
	var err error
	if c.ForcedIncludes, err = t.forcedIncludes(); err != nil {
		return Command{}, err
	}
	return *c, nil
}
