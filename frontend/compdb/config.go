package compdb

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// configOptions reads the configuration files of a command: the compiler's own,
// then those of --config. The compiler puts their flags before the command's.
func (t *translator) configOptions(x *responseExpander, options []option) ([]option, error) {
	var names []string
	useDefault := len(options) == 0 || options[0].name != "-cc1"
	for _, o := range options {
		switch {
		case o.name == "--config" && !o.incomplete:
			names = append(names, o.value)
		case o.name == "--config-user-dir", o.name == "--config-system-dir":
			x.configDirs = append(x.configDirs, resolve(t.directory, o.value))
		case o.name == "--no-default-config":
			useDefault = false
		}
	}
	family := compilerFamily(t.compiler)
	if len(names) == 0 && (!useDefault || !configuredCompilers.has(family)) {
		return nil, nil
	}
	if folder := compilerFolder(t.compiler); folder != "" {
		x.configDirs = append(x.configDirs, folder)
	}
	if useDefault && configuredCompilers.has(family) {
		// Intel's drivers take another file from $ICPXCFG or $ICXCFG.
		if path, err := x.findConfig(t.directory, cmp.Or(t.getenv(strings.ToUpper(family)+"CFG"), family+".cfg")); err == nil && isFile(path) {
			names = slices.Insert(names, 0, path)
		}
	}
	var arguments []string
	for _, name := range names {
		inner, err := x.expandConfig(t.directory, name)
		if err != nil {
			return nil, err
		}
		arguments = append(arguments, inner...)
	}
	return parseOptions(arguments), nil
}

// configuredCompilers read NAME.cfg from their own folder.
var configuredCompilers = wordSet{list: `icpx icx dpcpp clang clang++`}

func compilerFolder(compiler string) string {
	path, err := exec.LookPath(compiler)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return ""
	}
	return filepath.Dir(path)
}

// findConfig follows clang: a name with a slash is a path, and any other is searched for.
func (x *responseExpander) findConfig(directory, name string) (string, error) {
	if strings.Contains(name, "/") {
		return resolve(directory, name), nil
	}
	for _, folder := range x.configDirs {
		if path := filepath.Join(folder, name); isFile(path) {
			return path, nil
		}
	}
	return "", fmt.Errorf("cannot find the configuration file %s beside the compiler; for one in the command's folder, write ./%[1]s", name)
}

// expandConfig reads a configuration file. It differs from a response file in
// having comments and <CFGDIR>, and in naming other files from its own folder.
func (x *responseExpander) expandConfig(directory, name string) ([]string, error) {
	path, err := x.findConfig(directory, name)
	if err != nil {
		return nil, err
	}
	if !isFile(path) {
		return nil, fmt.Errorf("cannot read the configuration file %s: there is no such file", path)
	}
	return x.within(path, func(text string) ([]string, error) {
		var lines strings.Builder
		for line := range strings.Lines(text) {
			if !strings.HasPrefix(strings.TrimSpace(line), "#") {
				lines.WriteString(line)
			}
		}
		words, err := splitWords(strings.NewReplacer("\\\n", "", "\\\r\n", "").Replace(lines.String()), gnuQuoting)
		if err != nil {
			return nil, fmt.Errorf("configuration file %s: %w", path, err)
		}
		var arguments []string
		folder := filepath.Dir(path)
		for _, word := range words {
			word = strings.ReplaceAll(word, "<CFGDIR>", folder)
			inner := []string{word}
			if name, ok := strings.CutPrefix(word, "@"); ok {
				inner, err = x.expandConfig(folder, resolve(folder, name))
			} else if name, ok := strings.CutPrefix(word, "--config="); ok {
				inner, err = x.expandConfig(folder, name)
			} else if strings.HasPrefix(word, "$-") { // a flag for the link alone
				continue
			}
			if err != nil {
				return nil, err
			}
			arguments = append(arguments, inner...)
		}
		return arguments, nil
	})
}
