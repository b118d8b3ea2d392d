package compdb

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSplitAgreesWithTheShell(t *testing.T) {
	for _, line := range []string{
		"a  b\tc", `"a b" 'c d' e\ f`, `-DS=\"x\"`, `-DS="\"a b\""`, `'a\b' "c\d" "e\\f" "\$g"`,
		`"" a''b`, "a \\\n b\\\nc", `"it's" 'say "x"'`, `é\é`,
	} {
		output, err := exec.CommandContext(t.Context(), "sh", "-c", `printf '%s\0' `+line).Output()
		require.NoError(t, err)
		assert.Equal(t, strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00"), split(t, line), line)
	}
}

func TestGNUQuotingEscapesEverywhere(t *testing.T) {
	words, err := splitWords(`'it\'s' "a\b"`, gnuQuoting)
	require.NoError(t, err)
	assert.Equal(t, []string{"it's", "ab"}, words)
}

// quoteAll writes words so that both quoting styles read them back.
func quoteAll(words []string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	var line strings.Builder
	for _, word := range words {
		line.WriteString(` "` + escape.Replace(word) + `"`)
	}
	return line.String()
}

func FuzzSplitWords(f *testing.F) {
	f.Add(`icpx -DS=\"x\" 'a b' "c\\" \`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, style := range []quoting{shellQuoting, gnuQuoting} {
			words, err := splitWords(text, style)
			if err != nil {
				continue
			}
			again, err := splitWords(quoteAll(words), style)
			require.NoError(t, err)
			assert.Equal(t, words, again)
		}
	})
}
