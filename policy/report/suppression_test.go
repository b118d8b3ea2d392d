package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/syclcheck/syclcheck/policy/report"
)

// coveredLines lists the lines on which the source silences "recursion".
func coveredLines(source string) []int {
	var lines []int
	suppressions := report.ParseSuppressions([]byte(source))
	for line := 1; line <= len(source); line++ {
		for _, s := range suppressions {
			if s.Covers("recursion", line) {
				lines = append(lines, line)
				break
			}
		}
	}
	return lines
}

func TestSuppressionsCover(t *testing.T) {
	for source, want := range map[string][]int{
		"f(); // NOLINT":                          {1},
		"f(); // NOLINT: bounded":                 {1},
		"/* NOLINTNEXTLINE */\nf();":              {2},
		"// NOLINT( misc-x , recursion )":         {1},
		"// NOLINT(syclcheck-recursion)":          {1},
		"// NOLINT(syclcheck-*)":                  {1},
		"// NOLINT(r*c*n)":                        {1},
		"/* NOLINT(recursion */":                  {1},
		"/*\n NOLINT\n*/":                         {2},
		"// a \\\n NOLINT":                        {2},
		"\uFEFF// caf\xe9\r\n\r// NOLINT":         {3},
		"n = 1'000; // NOLINT":                    {1},
		`c = '"'; s = "\\"; // NOLINT`:            {1},
		"c = u8'a'; // NOLINT":                    {1},
		"#error don't\nf(); // NOLINT":            {2},
		"R\"x()\"\n)x\"; // NOLINT":               {2},
		"FOOR\"(\"; // NOLINT":                    {1},
		"\n// NOLINTBEGIN\nf();\n// NOLINTEND\n;": {2, 3, 4},

		"// NOLINTBEGIN(a)\n// NOLINTBEGIN(recursion,b)\n// NOLINTEND(a)\n// NOLINTEND(b, recursion)": {2, 3, 4},

		"// NOLINT(misc-no-recursion)": nil,
		"// NOLINT(virtual-call":       nil,
		"// NOLINT(-recursion)":        nil,
		"// NOLINT()":                  nil,
		"// NOLINTED MY_NOLINT nolint": nil,
		"int NOLINT; /*/ */ NOLINT":    nil,
		`s = "\" // NOLINT";`:          nil,
		"s = \"a\\\r\n// NOLINT\";":    nil,
		"c = '// NOLINT';":             nil,
		"\uFEFFLR\"(\n// NOLINT\n)\";": nil,
		"// NOLINTBEGIN\nf();":         nil,
		"// NOLINTEND\n// NOLINTBEGIN": nil,
	} {
		assert.Equal(t, want, coveredLines(source), "%q", source)
	}
}

func TestUnmatchedBlocksAreProblems(t *testing.T) {
	assert.Equal(t, []report.Suppression{
		{Line: 1, Column: 6, Rules: []string{"recursion"}, Problem: "NOLINTBEGIN has no NOLINTEND with the same rules after it"},
		{Line: 2, Column: 4, Problem: "NOLINTEND has no NOLINTBEGIN with the same rules before it"},
	}, report.ParseSuppressions([]byte("  // NOLINTBEGIN(recursion)\n// NOLINTEND")))
}

func TestNames(t *testing.T) {
	for list, want := range map[string]bool{
		"(recursion)": true, "(a, syclcheck-recursion)": true,
		"": false, "(*)": false, "(syclcheck-*)": false, "(misc-no-recursion)": false,
	} {
		assert.Equal(t, want, report.ParseSuppressions([]byte("// NOLINT" + list))[0].Names("recursion"), list)
	}
}

func TestOnlyCommentsSuppress(t *testing.T) {
	code := rapid.SampledFrom([]string{
		`"// NOLINT"`, `"/* NOLINT \" */"`, `R"x(" // NOLINT )")x"`, `'"'`, `'\''`, `0xA'B`, `a / b`, `NOLINT`, "/* ' \" \xe9 */",
	})
	rapid.Check(t, func(t *rapid.T) {
		var source strings.Builder
		var want []int
		for line := range rapid.IntRange(0, 12).Draw(t, "lines") {
			source.WriteString(strings.Join(rapid.SliceOfN(code, 1, 4).Draw(t, "code"), " "))
			if rapid.Bool().Draw(t, "suppressed") {
				source.WriteString(" // it's NOLINT(recursion)")
				want = append(want, line+1)
			}
			source.WriteString(rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end"))
		}
		assert.Equal(t, want, coveredLines(source.String()))
	})
}

func FuzzParseSuppressions(f *testing.F) {
	for _, seed := range []string{"// NOLINT(a,*)", "/*NOLINTBEGIN(\xe9)*/\r//NOLINTEND(\xe9)", `R"x(NOLINT)x" '\`, "/*NOLINT(*/", "1'0//\\\nNOLINTNEXTLINE"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		found := report.ParseSuppressions([]byte(source))
		lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source), "\n")
		for _, s := range found {
			require.True(t, strings.HasPrefix(lines[s.Line-1][s.Column-1:], "NOLINT"))
			require.Equal(t, s.Problem == "", s.From > 0 && s.From <= s.To)
		}
		data, err := json.Marshal(found)
		require.NoError(t, err)
		var back []report.Suppression
		require.NoError(t, json.Unmarshal(data, &back))
		require.Equal(t, found, back)
	})
}
