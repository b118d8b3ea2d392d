package batch

import (
	"path/filepath"

	"github.com/syclcheck/syclcheck/policy"
)

// Policies finds the policy of each file, and loads each policy once.
type Policies struct {
	// File, if set, is the policy of every file.
	File  string
	Flags policy.Flags
	// Discover, if set, hears of each policy that is loaded.
	Discover func(message string)

	byDir  map[string]string
	byPath map[string]*policy.Policy
}

// In gives the policy of the files in a folder.
func (p *Policies) In(dir string) (*policy.Policy, error) {
	if p.byDir == nil {
		p.byDir, p.byPath = map[string]string{}, map[string]*policy.Policy{}
	}
	path, known := p.byDir[dir]
	if !known {
		if path = p.File; path == "" {
			path = policy.Find(dir)
		}
		p.byDir[dir] = path
	}
	if loaded := p.byPath[path]; loaded != nil {
		return loaded, nil
	}
	loaded := policy.Default()
	if path != "" {
		var err error
		if loaded, err = policy.Load(path); err != nil {
			return nil, err
		}
	}
	if p.Discover != nil && path != "" {
		p.Discover("policy: " + path)
	} else if p.Discover != nil {
		p.Discover("policy: the defaults, since no syclcheck.toml is in or above " + dir)
	}
	loaded = loaded.With(p.Flags)
	// An unknown target is the user's mistake, not a fault of each file.
	if _, err := loaded.For().Target(); err != nil {
		return nil, err
	}
	p.byPath[path] = loaded
	return loaded, nil
}

// Of gives the policy of a file, whose path is absolute.
func (p *Policies) Of(file string) (*policy.Policy, error) { return p.In(filepath.Dir(file)) }
