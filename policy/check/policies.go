package check

import "github.com/syclcheck/syclcheck/policy"

// PolicyFor gives the policy in force for a file, or for the files in a folder.
func (o Options) PolicyFor(path string) (*policy.Policy, error) {
	o = o.withDefaults()
	return newPolicies(o).in(o.Snapshot.Abs(path))
}

// policies finds the policy of each folder, and loads each policy file once.
type policies struct {
	Options
	byDir  map[string]string
	byPath map[string]*policy.Policy
}

func newPolicies(o Options) *policies {
	return &policies{Options: o, byDir: map[string]string{}, byPath: map[string]*policy.Policy{}}
}

func (p *policies) in(dir string) (*policy.Policy, error) {
	path, known := p.byDir[dir]
	if !known {
		if p.Policy != "" {
			path = p.Snapshot.Abs(p.Policy)
		} else {
			path = policy.Find(dir)
		}
		p.byDir[dir] = path
	}
	if loaded := p.byPath[path]; loaded != nil {
		return loaded, nil
	}
	loaded := policy.Default()
	if path == "" {
		p.Discover("policy: the defaults, since no syclcheck.toml is in or above " + dir)
	} else {
		var err error
		if loaded, err = policy.Load(path); err != nil {
			return nil, err
		}
		p.Discover("policy: " + path)
	}
	loaded = loaded.With(p.Flags)
	// An unknown target is the user's mistake, not a fault of each file.
	if _, err := loaded.For().Targets(); err != nil {
		return nil, err
	}
	p.byPath[path] = loaded
	return loaded, nil
}
