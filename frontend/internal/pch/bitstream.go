package pch

import "bytes"

// The kinds of entries in an LLVM bitstream. Higher numbers name abbreviations.
const (
	endBlock = iota
	enterBlock
	defineAbbreviation
	plainRecord
)

// The encodings of an abbreviation's operands.
const (
	literal = iota
	fixed
	variable
	array
	char6
	blob
)

type operand struct{ encoding, width uint64 }

// stream reads bits. Past the end it gives zeros, and is no longer ok.
type stream struct {
	data []byte
	at   uint64
}

func (s *stream) ok() bool { return s.at <= 8*uint64(len(s.data)) }

func (s *stream) fixed(width uint64) (value uint64) {
	for i := range min(width, 64) {
		if at := s.at + i; at/8 < uint64(len(s.data)) {
			value |= uint64(s.data[at/8]>>(at%8)&1) << i
		}
	}
	s.at += width
	return value
}

func (s *stream) variable(width uint64) (value uint64) {
	for shift := uint64(0); width > 1; shift += width - 1 {
		chunk, more := s.fixed(width), uint64(1)<<(width-1)
		if value |= chunk &^ more << shift; chunk&more == 0 {
			break
		}
	}
	return value
}

func (s *stream) align() { s.at = (s.at + 31) &^ 31 }

// block reads the header of a block, and gives where the block ends.
func (s *stream) block() (id, width, end uint64) {
	id, width = s.variable(8), s.variable(4)
	s.align()
	words := s.fixed(32)
	return id, width, s.at + 32*words
}

// findRecord gives the bit at which a plain record's code starts, directly in a
// top-level block, or 0 if there is no such record.
func findRecord(data []byte, block, code uint64) (uint64, error) {
	if !bytes.HasPrefix(data, []byte("CPCH")) {
		return 0, errMalformed
	}
	for s := (&stream{data, 32}); s.fixed(2) == enterBlock; {
		id, width, end := s.block()
		if id == block {
			return s.find(width, code)
		}
		s.at = end
	}
	return 0, errMalformed
}

func (s *stream) find(width, code uint64) (uint64, error) {
	var abbreviations [][]operand
	for s.ok() {
		switch entry := s.fixed(width); entry {
		case endBlock:
			return 0, nil
		case enterBlock:
			_, _, s.at = s.block()
		case defineAbbreviation:
			abbreviations = append(abbreviations, s.abbreviation())
		case plainRecord:
			if start := s.at; s.variable(6) == code {
				return start, nil
			}
			s.skipArray(operand{variable, 6})
		default:
			index := entry - plainRecord - 1
			if index >= uint64(len(abbreviations)) {
				return 0, errMalformed
			}
			s.skipRecord(abbreviations[index])
		}
	}
	return 0, errMalformed
}

func (s *stream) abbreviation() (operands []operand) {
	for n := s.variable(5); n > 0 && s.ok(); n-- {
		var o operand
		if s.fixed(1) == 1 {
			s.variable(8)
		} else if o.encoding = s.fixed(3); o.encoding == fixed || o.encoding == variable {
			o.width = s.variable(5)
		}
		operands = append(operands, o)
	}
	return operands
}

func (s *stream) skipRecord(operands []operand) {
	for i, o := range operands {
		if o.encoding == array && i+1 < len(operands) {
			s.skipArray(operands[i+1])
			return
		}
		s.skip(o)
	}
}

func (s *stream) skipArray(element operand) {
	for n := min(s.variable(6), 8*uint64(len(s.data))); n > 0 && s.ok(); n-- {
		s.skip(element)
	}
}

func (s *stream) skip(o operand) {
	switch o.encoding {
	case fixed:
		s.at += o.width
	case variable:
		s.variable(o.width)
	case char6:
		s.at += 6
	case blob:
		size := s.variable(6)
		s.align()
		s.at += 8 * size
		s.align()
	}
}
