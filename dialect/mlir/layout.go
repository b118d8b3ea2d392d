package mlir

import "github.com/syclcheck/syclcheck/frontend"

const pointerBytes = 8

// basesWithData leaves out the empty bases, which take no room.
func (c *converter) basesWithData(r *frontend.Record) []frontend.TypeID {
	var bases []frontend.TypeID
	for _, base := range r.Bases {
		if c.bytes(base) > 0 {
			bases = append(bases, base)
		}
	}
	return bases
}

// fieldsLaidOut gives the types of the fields; of a union, only the largest.
func (c *converter) fieldsLaidOut(r *frontend.Record) []frontend.TypeID {
	var fields []frontend.TypeID
	for _, f := range r.Fields {
		if !r.Union || len(fields) == 0 {
			fields = append(fields, f.Type)
		} else if c.bytes(f.Type) > c.bytes(fields[0]) {
			fields[0] = f.Type
		}
	}
	return fields
}

// bytes is the size of a type without padding, and 0 for an empty class.
func (c *converter) bytes(id frontend.TypeID) int {
	state := &c.states[id]
	if !state.measured {
		state.measured = true
		state.bytes = c.measure(c.unit.Type(id))
	}
	return state.bytes
}

func (c *converter) measure(t *frontend.Type) int {
	switch t.Kind {
	case frontend.Bool, frontend.Integer, frontend.Float:
		return (t.Bits + 7) / 8
	case frontend.Array, frontend.Vector:
		return t.Count * max(c.bytes(t.Elem), 1)
	case frontend.Complex:
		return 2 * c.bytes(t.Elem)
	case frontend.Struct:
		total := 0
		for _, base := range t.Record.Bases {
			total += c.bytes(base)
		}
		for _, field := range c.fieldsLaidOut(t.Record) {
			total += max(c.bytes(field), 1)
		}
		return total
	default:
		return pointerBytes
	}
}
