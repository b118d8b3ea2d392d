package policy

import "github.com/syclcheck/syclcheck/dialect"

const allowUndefinedKey = "allow-undefined-sycl-types"

// A document is the policy file as it is written. The tags are the only list
// of its keys: decoding and "did you mean" both read them.
type document struct {
	Layer     layerTable             `toml:",inline"`
	Exclude   []string               `toml:"exclude"`
	Libraries []string               `toml:"libraries"`
	SYCL      *string                `toml:"sycl"`
	Libclang  *string                `toml:"libclang"`
	Baseline  *string                `toml:"baseline"`
	Dialect   *dialect.Spec          `toml:"dialect"`
	Targets   map[string]targetTable `toml:"targets"`
	Compiler  compilerTable          `toml:"compiler"`
	Overrides []overrideTable        `toml:"overrides"`
}

// A layerTable holds the keys that the top level and an override share.
type layerTable struct {
	AllowUndefined *bool          `toml:"allow-undefined-sycl-types"`
	Preset         *string        `toml:"preset"`
	Allow          []string       `toml:"allow"`
	Target         oneOrMore      `toml:"target"`
	Rules          map[string]any `toml:"rules"`
}

// oneOrMore is a list of strings that may be written as a single string.
type oneOrMore []string

type overrideTable struct {
	Paths []string   `toml:"paths"`
	Layer layerTable `toml:",inline"`
}

type compilerTable struct {
	Add    []string `toml:"add"`
	Remove []string `toml:"remove"`
}
