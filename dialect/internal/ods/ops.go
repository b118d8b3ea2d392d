package ods

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
)

// Op is an operation of the dialect.
type Op struct {
	// Name has no dialect prefix.
	Name, Class, Summary string
	// Format is the assembly format, if it has one.
	Format            string
	Operands, Results []Value
	Effects           model.Effects

	// The rest is not part of ODS. Upstream's method ops have BaseType, which is
	// the receiver's class, and MethodNames.
	BaseType                   string
	MethodNames, FunctionNames []string
	// Signatures are lists of patterns: the operands, and last the result.
	Signatures [][]string
}

// Value is an operand or a result.
type Value struct {
	// Pattern accepts at least what the constraint does.
	Pattern            string
	Optional, Variadic bool
}

func (d *Dialect) readOps(all records) {
	known := constraints{}
	for _, scalar := range strings.Fields("I1 I8 I16 I32 I64 I128 Index F16 F32 F64 F128") {
		known.add(all.named(scalar), strings.ToLower(scalar))
	}
	const integers = "i1 | i8 | i16 | i32 | i64 | i128"
	known.add(all.named("AnyInteger"), integers)
	known.add(all.named("AnySignlessInteger"), integers)
	known.add(all.named("AnySignlessIntegerOrIndex"), integers+" | index")
	known.add(all.named("AnyFloat"), "f16 | f32 | f64 | f128")
	for _, t := range d.Types {
		known.add(all.named(t.Record), "!"+t.Mnemonic)
	}
	known.add(all.named("LLVM_AnyPointer"), "ptr")
	known.add(all.named("Syclcheck_Pointer"), "ptr")
	for _, r := range all.ofClass("Op") {
		if !isSYCL(r.ref("opDialect")) {
			continue
		}
		// mlir-tblgen drops what comes before the first underscore.
		class := r.name()
		if prefix, rest, _ := strings.Cut(class, "_"); prefix != "" && rest != "" {
			class = rest
		}
		d.Ops = append(d.Ops, Op{
			Name: r.text("opName"), Class: class, Summary: r.text("summary"), Format: r.text("assemblyFormat"),
			Operands: known.values(r.dag("arguments")), Results: known.values(r.dag("results")), Effects: effectsOf(r),
			BaseType: r.text("baseType"), MethodNames: r.texts("memberFunctionNames"), FunctionNames: r.texts("functionNames"),
			Signatures: each(r.list("signatures"), texts),
		})
	}
}

// effectsOf is unknown for effects that C++ gives, or that are not on operands.
func effectsOf(op record) model.Effects {
	effects, speculatable := model.UnknownEffects, false
	for traits := op.refs("traits"); len(traits) > 0; traits = append(traits[1:], traits[0].refs("traits")...) {
		switch trait := traits[0]; {
		case trait.name() == "AlwaysSpeculatable":
			speculatable = true
		case trait.is("MemoryEffects") && len(trait.list("effects")) > 0:
			return model.UnknownEffects
		case trait.is("MemoryEffects"):
			effects = model.ReadEffects // the nearest that is not Pure
		}
	}
	if speculatable && effects == model.ReadEffects {
		effects = model.NoEffects
	}
	for _, a := range slices.Concat(op.dag("arguments"), op.dag("results")) {
		for _, effect := range a.record.refs("decorators") {
			switch {
			case effect.is("MemWrite"):
				effects = model.ReadWriteEffects
			case !effect.is("MemRead"):
				return model.UnknownEffects
			case effects != model.ReadWriteEffects:
				effects = model.ReadEffects
			}
		}
	}
	return effects
}

// constraints maps the record of a type's predicate to its pattern. It goes by
// predicates because MemRefOf keeps nothing else of its element types.
type constraints map[string]string

func (c constraints) add(typ record, pattern string) {
	if name := typ.ref("predicate").name(); name != "" {
		c[name] = pattern
	}
}

// values leaves out attributes and properties.
func (c constraints) values(arguments []argument) []Value {
	var values []Value
	for _, a := range arguments {
		r := a.record
		if r.is("OpVariable") {
			r = r.ref("constraint")
		}
		if r.is("TypeConstraint") {
			values = append(values, Value{c.pattern(r.ref("predicate")), r.is("Optional"), r.is("Variadic")})
		}
	}
	return values
}

func (c constraints) pattern(predicate record) string {
	children := predicate.refs("children")
	switch {
	case c[predicate.name()] != "":
		return c[predicate.name()]
	case predicate.name() == "IsMemRefTypePred":
		return "memref<any>"
	case len(children) == 0:
		return "any"
	case predicate.is("Or"):
		if alternatives := each(children, c.pattern); !slices.Contains(alternatives, "any") {
			return strings.Join(alternatives, " | ")
		}
	case predicate.is("And") && len(children) == 2 && children[0].name() == "IsMemRefTypePred" && children[1].is("Concat"):
		return "memref<" + c.pattern(onlyChild(onlyChild(children[1]))) + ">"
	case predicate.is("And"): // a confined type, such as a memref of one rank
		return c.pattern(children[0])
	}
	return "any"
}

func onlyChild(predicate record) record {
	if children := predicate.refs("children"); len(children) == 1 {
		return children[0]
	}
	return record{}
}
