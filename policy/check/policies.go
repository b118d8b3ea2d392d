package check

import (
	"cmp"

	"github.com/syclcheck/syclcheck/policy"
)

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
	loaded, err := policy.Open(path, p.Flags)
	if err != nil {
		return nil, err
	}
	p.Discover("policy: " + cmp.Or(path, "the defaults, since no syclcheck.toml is in or above "+dir))
	p.byPath[path] = loaded
	return loaded, nil
}
