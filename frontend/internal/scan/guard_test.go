package scan_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

func TestAHeaderIsReadOnceOnlyIfAllOfItIsGuarded(t *testing.T) {
	for text, want := range map[string]bool{
		"// a\n#pragma once\nint x;\n":                                          true,
		"#ifndef A\n#define A\nint x;\n#endif // A\n":                           true,
		"#if !defined(A)\n#include <b>\n#define A 1\n#endif\n":                  true,
		"#pragma GCC system_header\n#include <b>\n#ifndef A\n#define A\n#endif": true,
		"#if B\n#pragma once\n#endif\nint x;\n":                                 false,
		"int x;\n#ifndef A\n#define A\n#endif\n":                                false,
		"#ifndef A\n#define A\n#endif\nint x;\n":                                false,
		"#ifndef A\n#define A\n#endif\n#undef B\n":                              false,
		"#ifndef A\n#define A\n#else\nint x;\n#endif\n":                         false,
		"#ifndef A\n#if B\n#define A\n#endif\n#endif\n":                         false,
		"#ifndef A\n#define A\n#undef A\n#endif\n":                              false,
		"#if !defined A && !defined B\n#define A\n#endif\n":                     false,
		"int x;\n": false,
	} {
		assert.Equal(t, want, scan.IsReadOnce([]byte(text)), text)
	}
}

func TestSkippedTextIsBlankedButItsConditionsStay(t *testing.T) {
	const text = "kept /* gone */ \"// kept\"\n#if FIRST\ngone\n#if gone\n#else\n#endif\n#elif SECOND\n#define gone\n#else\nkept // gone\n#endif\n"
	stretch := [2]int{strings.Index(text, "#if FIRST"), strings.Index(text, "\nkept //")}
	assert.Equal(t, `kept "// kept" #if FIRST #elif SECOND #else kept #endif`, strings.Join(strings.Fields(string(scan.Without([]byte(text), [][2]int{stretch}))), " "))
}
