package libclang

import (
	_ "embed"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
)

//go:embed proof.cpp.txt
var sample string

// A proof parses a small sample whose tree is known. From it, it learns the numbers
// that change with each release, and checks the offsets that seldom do.
type proof struct {
	declarations, labels map[string]Cursor
}

// failed is the panic with which a proof stops at its first surprise. Going on
// could hand a wrong pointer to libclang.
type failed string

func expect(holds bool, what string) {
	if !holds {
		panic(failed(what))
	}
}

func prove() (err error) {
	const file = "/<syclcheck>/proof.cpp"
	unit, err := Parse(Input{File: file, Args: []string{"-std=c++23", "--target=spirv64", "-nostdinc", "-undef", "-fdeclspec", "-fexceptions", "-w"}, Overlay: map[string]string{file: sample}})
	if err != nil {
		return err
	}
	defer func() {
		if err != nil { // otherwise IsConstant goes on using it
			unit.Close()
		}
	}()
	if problems := unit.Diagnostics(); len(problems) > 0 {
		return errors.New(problems[0].Message)
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	p := proof{map[string]Cursor{}, map[string]Cursor{}}
	for _, c := range unit.Cursor().Children() {
		p.declarations[c.Spelling()] = c
	}
	for _, function := range []Cursor{p.declarations["statements"], p.declarations["inPlace"], p.declarations["copied"], p.member("Members", "Members")} {
		for _, s := range last(function).Children() {
			if s.Kind == LabelStmt {
				p.labels[s.Spelling()] = last(s)
			}
		}
	}
	p.learnClasses()
	p.checkExpressions()
	p.checkLists()
	p.checkStatements()
	p.checkFunctions()
	p.checkClasses()
	p.checkVariables()
	p.checkValues()
	p.checkEvaluator()
	return nil
}

func last(c Cursor) Cursor {
	children := c.Children()
	return children[len(children)-1]
}

func (p proof) member(class, name string) Cursor {
	members := p.declarations[class].Children()
	return members[slices.IndexFunc(members, func(m Cursor) bool { return m.Spelling() == name })]
}

// at goes down from a label, each time to the last child.
func (p proof) at(label string, depth int) Cursor {
	c := p.labels[label]
	for range depth {
		c = last(c)
	}
	return c
}

func (p proof) variable(label string) Cursor { return p.labels[label].Children()[0] }

func learn(class Class, c Cursor) {
	number := c.node().bits(stmtClass)
	expect(learned.classes[number] == OtherClass, fmt.Sprint("class ", class))
	learned.classes[number] = class
}

func is(c Cursor, value int64) bool {
	actual, ok := c.Integer()
	return ok && actual == value
}

func (p proof) learnClasses() {
	clear(learned.classes[:])
	clear(learned.kinds[:])
	learned.construct = 0
	paren := p.at("paren", 0)
	learned.paren, learned.declRef = uint64(paren.node().bits(stmtClass)), uint64(last(paren).node().bits(stmtClass))
	expect(paren.node().pointer(exprSecondOperand) == last(paren).node() && last(paren).node().pointer(exprOperand) == last(paren).Referenced().declaration(), "names")
	for _, name := range []string{"late", "constants"} {
		variable := p.declarations[name]
		written := variable.declaration().pointer(variableInitializer)
		expect(written.tag() != 0 && written.untagged().pointer(evaluatedInitializer) == getInitializer(variable).node(), "an initialiser")
	}

	for class, label := range map[Class]string{
		MemberExpr: "member", ExprWithCleanups: "temporary", ConstructExpr: "zeroed", ScalarValueInitExpr: "scalar",
		RewrittenBinaryOperator: "rewritten", BinaryConditionalOperator: "elvis", ChooseExpr: "choose", ExtVectorElementExpr: "lane",
		ShuffleVectorExpr: "shuffle", ConvertVectorExpr: "convert", AtomicExpr: "atomic", VAArgExpr: "variadic",
		PredefinedExpr: "predefined", SourceLocExpr: "line",
	} {
		learn(class, p.at(label, 0))
	}
	learn(ConstructExpr, p.variable("construct").Initializer())
	call := p.variable("inherited").Initializer()
	expect(call.node().pointer(constructArguments) == call.Arguments()[0].node(), "a constructor's arguments")
	learned.construct = call.node().bits(stmtClass)
	learn(ImplicitCastExpr, p.at("load", 1))
	learn(BindTemporaryExpr, p.at("temporary", 1))
	learn(DefaultArgExpr, p.at("temporary", 2).Arguments()[0])
	learn(OperatorCallExpr, p.at("rewritten", 2))
	learn(PseudoDestructorExpr, p.at("pseudo", 2))
	learn(AttributedStmt, p.at("attributed", 1))
	learn(SubstNonTypeTemplateParmExpr, last(last(last(p.at("substituted", 0).Referenced()))))
	learned.classes[p.at("property", 0).node().pointer(exprOperand).bits(stmtClass)] = pseudoObjectExpr
	arguments := p.at("call", 1).Arguments()
	learn(StdInitializerListExpr, arguments[0])
	learn(MaterializeTemporaryExpr, arguments[1])
	loop := p.variable("binding").Initializer()
	learn(ArrayInitLoopExpr, loop)
	learn(ArrayInitIndexExpr, last(last(last(loop))))
}
