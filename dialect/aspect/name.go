package aspect

// Aspect is an optional device feature. An internal one has no Name.
type Aspect struct {
	Name  string
	Value int
}

// Name is the second pass, which runs last. It pairs each value with its name
// in the headers' own enumeration. A value that has none, such as the negative
// ones of -ffp-accuracy, passes through as a number.
func Name(needs []Need, names map[int]string) []Aspect {
	var aspects []Aspect
	for _, need := range needs {
		aspects = append(aspects, Aspect{Name: names[need.Value], Value: need.Value})
	}
	return aspects
}
