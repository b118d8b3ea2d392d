package cxx

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string][]string{
		"a::b[&c]":                       {"a", "::", "b", "[", "&", "c", "]"},
		"1'000.5e-3f+.5-0x1p+2":          {"1'000.5e-3f", "+", ".5", "-", "0x1p+2"},
		"größe /* ] */ $x // ]\r\n y":    {"größe", "$x", "y"},
		"a // one \\\r\n two\r\nb \\\nc": {"a", "b", "c"},
		`"a\"] " '\'' ']'`:               {`"a\"] "`, `'\''`, `']'`},
		`R"x()" ])x" R`:                  {`R"x()" ])x"`, "R"},
		`a /* unfinished`:                {"a"},
		`"unfinished\`:                   {`"unfinished\`},
	} {
		assert.Equal(t, want, slices.Collect(tokens([]byte(text), 0, len(text))), text)
	}
}

func TestTokensStayWithinTheText(t *testing.T) {
	text := []byte("one two three")
	assert.Equal(t, []string{"two"}, slices.Collect(tokens(text, 4, 5)))
	assert.Empty(t, slices.Collect(tokens(text, 40, 50)))
}
