package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

func TestASourceAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	t.Parallel()
	const name = "mön dossier/größe 1.cpp"
	source := include + "#include \"en tête.h\"\n// note\nvoid f" + offender + "void g" + strings.Replace(offender, "\n", " // NOLINT(undefined-sycl-type)\n", 1)
	check := func(text string) clitest.Result {
		dir := t.TempDir()
		clitest.WriteFiles(t, dir, map[string]string{name: text, "mön dossier/en tête.h": "\ufeff#pragma once\r\n"})
		return clitest.Run(t, dir, nil, name)
	}
	want := check(source)
	require.Equal(t, 1, want.Status)
	require.Contains(t, want.Stdout, name+":4:")
	require.NotContains(t, want.Stdout, name+":5:")
	for variant, text := range map[string]string{
		"BOM":        "\ufeff" + source,
		"CRLF":       strings.ReplaceAll(source, "\n", "\r\n"),
		"Latin-1":    strings.Replace(source, "note", "caf\xe9", 1),
		"no newline": strings.TrimSuffix(source, "\n"),
	} {
		assert.Equal(t, want, check(text), variant)
	}
}
