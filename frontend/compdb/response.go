package compdb

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

const (
	maxResponseDepth = 16
	// The next two bound all the response files of one command together,
	// because a few small files can name each other exponentially often.
	maxResponseFiles = 1000
	maxResponseSize  = 16 << 20
)

// responseExpander replaces each @file by the arguments in that file. As in
// GCC and clang, nested names too are relative to the compiler's folder.
type responseExpander struct {
	directory string
	open      []fs.FileInfo
	// paths are the files read so far, and size is that of all their text.
	paths []string
	size  int
	// configDirs are searched for a configuration file.
	configDirs []string
}

func (x *responseExpander) expand(arguments []string) ([]string, error) {
	expanded := make([]string, 0, len(arguments))
	for _, argument := range arguments {
		// Mach-O's linker paths, such as @rpath/x, only look like response files.
		if len(argument) < 2 || argument[0] != '@' || hasAnyPrefix(argument, "@rpath", "@loader_path", "@executable_path") {
			expanded = append(expanded, argument)
			continue
		}
		inner, err := x.expandFile(resolve(x.directory, argument[1:]))
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, inner...)
	}
	return expanded, nil
}

func (x *responseExpander) expandFile(path string) ([]string, error) {
	// CMake names a module map for each C++20 source, but writes it only
	// during the build. Nothing in it would be kept.
	if strings.HasSuffix(path, ".modmap") && !isFile(path) {
		return nil, nil
	}
	return x.within(path, func(text string) ([]string, error) {
		arguments, err := splitWords(text, gnuQuoting)
		if err != nil {
			return nil, fmt.Errorf("response file %s: %w", path, err)
		}
		return x.expand(arguments)
	})
}

// within calls expand with a file's text, while the file counts as open.
func (x *responseExpander) within(path string, expand func(text string) ([]string, error)) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read a response file: %w; build first (with Ninja: 'ninja -d keeprsp')", err)
	}
	if err := x.admit(path, info); err != nil {
		return nil, err
	}
	text, err := x.read(path)
	if err != nil {
		return nil, err
	}
	x.paths, x.open = append(x.paths, path), append(x.open, info)
	defer func() { x.open = x.open[:len(x.open)-1] }()
	return expand(text)
}

func (x *responseExpander) admit(path string, info fs.FileInfo) error {
	if !info.Mode().IsRegular() { // reading a pipe could block for ever
		return fmt.Errorf("response file %s is not a regular file", path)
	}
	for _, outer := range x.open {
		if os.SameFile(outer, info) {
			return fmt.Errorf("response file %s includes itself", path)
		}
	}
	if len(x.open) == maxResponseDepth {
		return fmt.Errorf("response file %s is nested deeper than the limit of %d", path, maxResponseDepth)
	}
	if len(x.paths) == maxResponseFiles {
		return fmt.Errorf("response file %s is past the limit of %d for one command", path, maxResponseFiles)
	}
	return nil
}

func (x *responseExpander) read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("cannot read a response file: %w", err)
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(decodeText(file), int64(maxResponseSize-x.size+1)))
	if err != nil {
		return "", fmt.Errorf("cannot read response file %s: %w", path, err)
	}
	if x.size += len(text); x.size > maxResponseSize {
		return "", fmt.Errorf("response file %s is past the limit of 16 MiB for one command", path)
	}
	return string(text), nil
}
