// Package compdb reads compile_commands.json and turns a build's compile
// commands into arguments that are safe to hand to stock libclang.
package compdb

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	databaseName    = "compile_commands.json"
	maxDatabaseSize = 1 << 30
	maxEntrySize    = 16 << 20
)

// Entry is one compile command.
type Entry struct {
	// Directory is where the compiler runs, and File what it compiles.
	// Load makes both absolute and clean.
	Directory, File string
	// Arguments is the command as written, compiler first.
	Arguments []string
	// Output is the entry's optional "output" field, as written.
	Output string
	// PCHSources maps each precompiled header that the database builds to the file
	// that it is built from. All the entries of a database share it.
	PCHSources map[string]string
}

// Load reads the compile database at path, a JSON file or the build folder that
// holds compile_commands.json. Entries keep their order. It leaves out exact
// duplicates, steps that compile no source (such as links, phony edges and the
// building of a precompiled header), and -cc1 entries that repeat another entry.
// A database may have up to 1 GiB, and one entry up to 16 MiB.
func Load(path string) ([]Entry, error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		path = filepath.Join(path, databaseName)
		info, err = os.Stat(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missingDatabaseError(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the compile database: %w", err)
	}
	if info.Size() > maxDatabaseSize {
		return nil, fmt.Errorf("%s: %w", path, errDatabaseTooLarge)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("cannot locate %s: %w", path, err)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the compile database: %w", err)
	}
	defer func() { _ = file.Close() }()

	entries, err := decodeDatabase(file, filepath.Dir(absolute))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return translationUnits(entries), nil
}

// missingDatabaseError is the path of a database that does not exist.
type missingDatabaseError string

func (missingDatabaseError) Unwrap() error { return fs.ErrNotExist }

func (e missingDatabaseError) Error() string {
	return "no compile database at " + string(e) + ": make one with " +
		"'cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON', 'meson setup', 'ninja -t compdb' or 'bear -- make'"
}

// jsonEntry is an entry as the file spells it.
type jsonEntry struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Command   *string  `json:"command"`
	Arguments []string `json:"arguments"`
	Output    string   `json:"output"`
}

// decodeDatabase holds one entry's text at a time. Its errors begin with a line number.
func decodeDatabase(r io.Reader, base string) ([]Entry, error) {
	input := &meteredReader{source: bufio.NewReaderSize(decodeText(r), 64<<10)}
	decoder := json.NewDecoder(input)
	if token, err := decoder.Token(); err != nil || token != json.Delim('[') {
		if errors.Is(err, io.EOF) {
			return nil, errors.New("1: the compile database is empty; generate it again")
		}
		return nil, errors.New("1: a compile database is a JSON array of entries, and this file does not begin with '['")
	}

	set := newEntrySet()
	for number := 1; decoder.More(); number++ {
		input.advance(decoder.InputOffset())
		var raw jsonEntry
		if err := decoder.Decode(&raw); err != nil {
			return nil, fmt.Errorf("%d: entry %d: %w", input.faultLine(), number, explainJSON(err))
		}
		if raw.isPhony() {
			continue
		}
		entry, err := raw.entry(base)
		if err != nil {
			return nil, fmt.Errorf("%d: entry %d: %w", input.entryLine(), number, err)
		}
		set.add(entry)
	}
	input.advance(decoder.InputOffset())
	if _, err := decoder.Token(); err != nil {
		return nil, fmt.Errorf("%d: %w", input.entryLine(), explainJSON(err))
	}
	input.advance(decoder.InputOffset())
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%d: text follows the closing ']'; join databases with 'jq -s add'", input.entryLine())
	}
	return set.entries, nil
}

func explainJSON(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file ends too soon; generate it again")
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case mismatch.Field == "":
		return fmt.Errorf("want an object, found %s", mismatch.Value)
	case mismatch.Field == "arguments":
		return fmt.Errorf(`"arguments" must be an array of strings, found %s`, mismatch.Value)
	default:
		return fmt.Errorf("%q must be a string, found %s", mismatch.Field, mismatch.Value)
	}
}

// isPhony reports what 'ninja -t compdb' writes for a phony edge: an empty command,
// and an output. A source with neither is an entry that has lost its command.
func (j jsonEntry) isPhony() bool {
	return len(j.Arguments) == 0 && j.Command != nil && strings.TrimSpace(*j.Command) == "" && (j.Output != "" || !isSource(j.File))
}

// entry resolves a relative directory against base, the database's folder.
func (j jsonEntry) entry(base string) (Entry, error) {
	if j.Directory == "" {
		return Entry{}, errors.New(`"directory" is missing or empty`)
	}
	if j.File == "" {
		return Entry{}, errors.New(`"file" is missing or empty`)
	}
	arguments := j.Arguments
	if len(arguments) == 0 && j.Command != nil {
		var err error
		if arguments, err = splitWords(*j.Command, shellQuoting); err != nil {
			return Entry{}, fmt.Errorf(`"command": %w`, err)
		}
	}
	if len(arguments) == 0 && j.Command == nil {
		return Entry{}, errors.New(`it has neither "arguments" nor "command"`)
	}
	directory := resolve(base, j.Directory)
	return Entry{Directory: directory, File: resolve(directory, j.File), Arguments: arguments, Output: j.Output}, nil
}
