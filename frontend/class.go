package frontend

// Class is a class, struct or union, or a template of one, that the SYCL headers declare.
type Class struct {
	// Name is qualified, and has no inline namespaces and no template arguments.
	Name  string
	Place Place
	// Parameters has the kind of each template parameter, such as "typename" or "int".
	Parameters []string
	// Definitions spells the types of the bases and fields in each definition that
	// awaits template arguments or specialises a template.
	Definitions []string
	// Samples has the class itself, or some instantiations of a template. It is
	// empty for a class that is only declared.
	Samples []Sample
}

// Sample is a complete type. Its Name is how it was asked for, and so is the same in every release.
type Sample struct {
	Name string
	Type TypeID
}
