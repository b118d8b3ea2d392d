package libclang

import "unsafe"

// libclang lists nothing that a precompiled header holds, and no source text can
// name an instantiation for a lambda. So a header carries lists of its own: each is
// a function whose one declaration statement is made to stand for other declarations.
// Clang saves that as it would any statement, and loads it only when it is visited.

// ListSource is the text of a function that can hold a list.
func ListSource(name string) string {
	return "inline void " + name + "() { int __syclcheck_first, __syclcheck_second; }\n"
}

// SetList fills a function from ListSource, in a unit that is about to be saved.
func (u *Unit) SetList(function Cursor, declarations []Cursor) {
	statement := last(last(function))
	// The two variables stay, since a group has at least two members.
	declarations = append(statement.Children(), declarations...)
	group := []address{address(len(declarations))}
	for _, d := range declarations {
		group = append(group, d.declaration())
	}
	u.lists.Pin(&group[0])
	const isGroup = 1
	write(statement.node(), declStmtGroup, address(unsafe.Pointer(&group[0]))|isGroup)
}

// List gives the declarations that SetList put in a function.
func (c Cursor) List() []Cursor {
	declarations := last(last(c)).Children()[2:]
	for i := range declarations {
		declarations[i].data[1] = 1 // Each is the first of its own group, as it was where it was found.
	}
	return declarations
}
