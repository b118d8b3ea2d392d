package extract

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

var variables = libclang.AtAnyDepth(libclang.VarDecl, libclang.FieldDecl)

// misdeclared lists the device_globals that the compiler rejects where they are
// declared, whether or not device code uses them. It must come before a PCH adds to Top.
func (x *extractor) misdeclared() []frontend.Hazard {
	found := slices.Clone(x.opts.PCH.Misdeclared)
	for _, c := range x.Top {
		if x.IsPlumbing(c) {
			continue
		}
		for _, variable := range append(c.Select(variables), c) {
			if variable.Kind != libclang.VarDecl && variable.Kind != libclang.FieldDecl {
				continue
			}
			if kind, wrong := x.deviceGlobalFault(variable); wrong {
				found = append(found, frontend.Hazard{Kind: kind, Name: variable.Spelling(), Place: x.Place(variable)})
			}
		}
	}
	// A template's instantiations repeat its variables, in an order that depends on the PCH.
	slices.SortFunc(found, func(a, b frontend.Hazard) int {
		return cmp.Or(comparePlaces(a.Place, b.Place), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	return slices.Compact(found)
}

func (x *extractor) deviceGlobalFault(variable libclang.Cursor) (kind frontend.HazardKind, wrong bool) {
	t := variable.DeclaredType()
	// It goes by name, since a dependent type has no class to carry the annotation.
	class := cxx.ElementOf(t).Declaration()
	if !class.Valid() || !x.FileOf(class).Library || class.Spelling() != "device_global" {
		return 0, false
	}
	owner, dependent := variable.Parent().Kind, class.Kind == libclang.ClassTemplate
	switch {
	case variable.ID() != variable.DeclarationID(): // its first declaration stands for it
		return 0, false
	case owner.IsFunction() || owner == libclang.FunctionTemplate:
		// A function's instantiations are listed, so its dependent variables are met again.
		return frontend.LocalDeviceGlobal, variable.IsDefinition() && !dependent
	case variable.Kind == libclang.FieldDecl: // icpx overlooks a plain public one
		return frontend.LocalDeviceGlobal, dependent || variable.IsPrivateOrProtected()
	case t.Kind.IsArray() && !dependent:
		return frontend.DeviceGlobalArray, true
	}
	for member := variable; member.Valid(); member = member.Parent() {
		if member.IsPrivateOrProtected() {
			return frontend.PrivateDeviceGlobal, true
		}
	}
	return 0, false
}
