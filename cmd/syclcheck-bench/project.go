package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/compdb"
)

// commands gives the C++ commands of a database, for the files under -under.
func (b *bench) commands(entries []compdb.Entry) (chosen []compdb.Entry, commands []compdb.Command, err error) {
	for _, e := range entries {
		cmd, err := compdb.Translate(e, compdb.Edits{})
		if err != nil {
			return nil, nil, err
		}
		if cmd.Language == compdb.CXX && strings.HasPrefix(cmd.File, b.under+"/") {
			chosen, commands = append(chosen, e), append(commands, cmd)
		}
	}
	if len(chosen) == 0 {
		return nil, nil, fmt.Errorf("%s has no C++ entry under %s/", b.build, b.under)
	}
	return chosen, commands, nil
}

// writeDatabase writes entries into the scratch folder. With -header, they name a
// copy of -root instead, since that header is going to be edited.
func (b *bench) writeDatabase(entries []compdb.Entry) (build, header string, err error) {
	move := func(text string) string { return text }
	if b.header != "" {
		if !strings.HasPrefix(b.header, b.root+"/") || b.root == "" {
			return "", "", fmt.Errorf("pass -root with the project's folder that holds %s", b.header)
		}
		copied := filepath.Join(b.scratch, "project")
		if err := os.CopyFS(copied, os.DirFS(b.root)); err != nil {
			return "", "", err
		}
		move = func(text string) string {
			return strings.TrimSuffix(strings.ReplaceAll(text+"/", b.root+"/", copied+"/"), "/")
		}
	}
	var moved []map[string]any
	for _, e := range entries {
		arguments := make([]string, len(e.Arguments))
		for i, arg := range e.Arguments {
			arguments[i] = move(arg)
		}
		moved = append(moved, map[string]any{"directory": move(e.Directory), "file": move(e.File), "arguments": arguments})
	}
	database, err := json.Marshal(moved)
	if err != nil {
		return "", "", err
	}
	build = filepath.Join(b.scratch, "build.json")
	return build, move(b.header), os.WriteFile(build, database, 0o644)
}

// edit adds a declaration to a header. It may be repeated, as the header may have no guard.
func edit(header string) error {
	text, err := os.ReadFile(header)
	if err != nil {
		return err
	}
	return os.WriteFile(header, append(text, "\nextern int edited_header;\n"...), 0o644)
}
