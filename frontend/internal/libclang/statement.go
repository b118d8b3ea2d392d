package libclang

// slots steps through the pointers that follow a node.
type slots struct {
	owner Cursor
	at    address
}

func (s *slots) next() Cursor {
	s.at = s.at.plus(word)
	return s.owner.statementAt(s.at.pointer(-word))
}

func (s *slots) nextIf(present bool) Cursor {
	if !present {
		return Cursor{}
	}
	return s.next()
}

// Control is the parts of a branch or a loop. Those that it lacks are invalid.
type Control struct {
	Init Cursor
	// Range holds the statements that declare a range-based loop's hidden variables.
	Range []Cursor
	// Variable declares the variable of the condition, and Element the loop
	// variable of a range-based loop.
	Variable, Element           Cursor
	Condition, Step, Body, Else Cursor
}

// Control takes apart an if, switch, while, do or for statement.
func (c Cursor) Control() (p Control) {
	switch n := c.node(); c.Kind {
	case IfStmt:
		s := slots{c, n.plus(ifParts)}
		p.Init, p.Variable = s.nextIf(n.flag(ifHasInit)), s.nextIf(n.flag(ifHasVariable))
		p.Condition, p.Body, p.Else = s.next(), s.next(), s.nextIf(n.flag(ifHasElse))
	case SwitchStmt:
		s := slots{c, n.plus(switchParts)}
		p.Init, p.Variable = s.nextIf(n.flag(switchHasInit)), s.nextIf(n.flag(switchHasVariable))
		p.Condition, p.Body = s.next(), s.next()
	case WhileStmt:
		s := slots{c, n.plus(whileParts)}
		p.Variable, p.Condition, p.Body = s.nextIf(n.flag(whileHasVariable)), s.next(), s.next()
	case DoStmt:
		children := c.Children()
		p.Body, p.Condition = children[0], children[1]
	case ForStmt:
		s := slots{c, n.plus(forParts)}
		p.Init, p.Variable, p.Condition, p.Step, p.Body = s.next(), s.next(), s.next(), s.next(), s.next()
	case ForRangeStmt:
		s := slots{c, n.plus(forParts)}
		p.Init, p.Range = s.next(), []Cursor{s.next(), s.next(), s.next()}
		p.Condition, p.Step, p.Element, p.Body = s.next(), s.next(), s.next(), s.next()
	}
	return p
}

// IfKind tells the forms of the if statement apart.
type IfKind int

// The forms of the if statement.
const (
	OrdinaryIf IfKind = iota
	IfConstexpr
	IfConsteval
	IfNotConsteval
)

// IfKind is the form of an if statement.
func (c Cursor) IfKind() IfKind { return IfKind(c.node().bits(ifKind)) }

// Declared lists what a DeclStmt declares, hidden variables too.
func (c Cursor) Declared() []Cursor {
	group := c.node().pointer(declStmtGroup)
	if group.tag() == 0 {
		return []Cursor{c.declarationAt(group)}
	}
	group = group.untagged()
	declared := make([]Cursor, read[uint32](group, 0))
	for i := range declared {
		declared[i] = c.declarationAt(group.pointer((i + 1) * word))
	}
	return declared
}

// Returned is the operand of a return statement, if it has one.
func (c Cursor) Returned() Cursor { return c.statementAt(c.node().pointer(returnValue)) }

// ReturnedInPlace is the local that a return statement gives without a copy, since
// it was built in the caller's storage.
func (c Cursor) ReturnedInPlace() Cursor {
	if !c.node().flag(returnHasNRVO) {
		return Cursor{}
	}
	if variable := c.node().pointer(returnCandidate); variable != 0 && variable.flag(variableIsNRVO) {
		return c.declarationAt(variable)
	}
	return Cursor{}
}

// Assembly is the text of an asm statement.
func (c Cursor) Assembly() string { return getAssembly(c).take() }
