package libclang

// IsDefinition reports whether the declaration is a definition.
func (c Cursor) IsDefinition() bool {
	// libclang compares whole cursors, and a statement's later declarators differ in this slot.
	if c.Kind == VarDecl {
		c.data[1] = 1
	}
	return isDefinition(c) != 0
}

// HasErrors reports whether clang rejected a declaration.
func (c Cursor) HasErrors() bool { return isInvalidDeclaration(c) != 0 }

// IsInlineNamespace reports whether a namespace is inline.
func (c Cursor) IsInlineNamespace() bool { return isInlineNamespace(c) != 0 }

// IsScoped reports whether an enumeration is an enum class.
func (c Cursor) IsScoped() bool { return isScoped(c) != 0 }

// HasAttrs reports whether a declaration has attributes.
func (c Cursor) HasAttrs() bool { return hasAttrs(c) != 0 }

// HasGlobalStorage reports whether a variable outlives every call.
func (c Cursor) HasGlobalStorage() bool { return hasGlobalStorage(c) == 1 }

// IsDynamicCall reports whether a call names a virtual method without a qualifier.
func (c Cursor) IsDynamicCall() bool { return isDynamicCall(c) != 0 }

// IsVirtualBase reports whether a base specifier is virtual.
func (c Cursor) IsVirtualBase() bool { return isVirtualBase(c) != 0 }

// IsPrivateOrProtected is false for a public member, and for what is no member.
func (c Cursor) IsPrivateOrProtected() bool {
	const public = 1
	return getAccess(c) > public
}

// IsStatic reports whether a method is static.
func (c Cursor) IsStatic() bool { return isStatic(c) != 0 }

// IsVirtual reports whether a method is virtual.
func (c Cursor) IsVirtual() bool { return isVirtual(c) != 0 }

// IsConst reports whether a method is const.
func (c Cursor) IsConst() bool { return isConst(c) != 0 }

// IsDefaulted reports whether the compiler writes a special member.
func (c Cursor) IsDefaulted() bool { return isDefaulted(c) != 0 }

// IsDeleted reports whether a method is deleted.
func (c Cursor) IsDeleted() bool { return isDeleted(c) != 0 }

// IsCopyAssignment reports whether a method is a copy assignment operator.
func (c Cursor) IsCopyAssignment() bool { return isCopyAssignment(c) != 0 }

// IsMoveAssignment reports whether a method is a move assignment operator.
func (c Cursor) IsMoveAssignment() bool { return isMoveAssignment(c) != 0 }

// IsCopyConstructor reports whether a constructor copies.
func (c Cursor) IsCopyConstructor() bool { return isCopyConstructor(c) != 0 }

// IsMoveConstructor reports whether a constructor moves.
func (c Cursor) IsMoveConstructor() bool { return isMoveConstructor(c) != 0 }

// IsDefaultConstructor reports whether a constructor needs no arguments.
func (c Cursor) IsDefaultConstructor() bool { return isDefaultConstructor(c) != 0 }

// IsVariadic reports whether a function has a C ellipsis.
func (c Cursor) IsVariadic() bool { return isVariadic(c) != 0 }

// IsInlined reports whether a function is inline.
func (c Cursor) IsInlined() bool { return isInlined(c) != 0 }

// IsInstantiated reports whether a function's text is that of a template, which
// an explicit specialisation's is not.
func (c Cursor) IsInstantiated() bool {
	pattern := c.Template()
	if pattern.Valid() && pattern.Definition().Valid() {
		pattern = pattern.Definition()
	}
	return pattern.Valid() && pattern.Location().ID() == c.Location().ID()
}

// IsThreadLocal reports whether a variable is thread_local.
func (c Cursor) IsThreadLocal() bool { return getTLSKind(c) != 0 }

// HasExternalLinkage reports whether other units can name the entity.
func (c Cursor) HasExternalLinkage() bool {
	const external = 4
	return getLinkage(c) == external
}

// IsBitField reports whether a field has a width.
func (c Cursor) IsBitField() bool { return isBitField(c) != 0 }

// IsExplicit reports whether a constructor or conversion is explicit.
func (c Cursor) IsExplicit() bool { return isExplicit(c) != 0 }
